"""What counts as a word."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from itertools import chain

MAX_TEXT_LENGTH = 1_000_000  # characters in a text that is scored

# Function words only. Negations, directions, quantifiers and numbers can decide an entailment,
# so they stay; so do "us", "may" and "who", which lower case merges with names.
STOP_WORDS = frozenset(
    """
    a an the this that these those
    i me my mine myself we our ours ourselves you your yours yourself yourselves
    he him his himself she her hers herself it its itself they them their theirs themselves
    whom whose which what when where why how there here
    am is are was were be been being have has had having do does did doing
    will would shall should can could might must
    of to in on at by for with from as into onto upon about
    and or but if then than so because while also very such just
    """.split()  # noqa: SIM905
)

# `re` knows no Unicode classes, so the pattern reads a text in which every character beyond ASCII
# has given way to a stand-in: x a letter, 0 a digit, # another numeral, ~ a combining mark, and
# in the scripts that have no spaces, @ a letter, & a numeral and * any other sign.
_WORD = re.compile(
    r"""
      [@&*]                                                       # one sign, one word
    | ^(?:-\.?|\.)\d+(?:[.,]\d+)*                                 # -5 and .5, not the end of 3-5
    | \d+(?:[.,]\d+)+                                             # 37.80 and 1,000
    | [A-Za-z@](?:\.[A-Za-z@])+(?:\.'s)?(?![A-Za-z@\d\#&])        # u.s and a.m
    | [A-Za-z\d\#](?:[A-Za-z\d\#~]+|'(?=[A-Za-z@]))*
    """,
    re.VERBOSE,
)
_HAN_OR_HIRAGANA = [
    *[(0x2E80, 0x2FD5), (0x3005, 0x3005), (0x3007, 0x3007), (0x3021, 0x3029), (0x3038, 0x303B)],
    *[(0x3041, 0x3096), (0x309D, 0x309F), (0x3400, 0x4DBF), (0x4E00, 0x9FFF), (0xF900, 0xFAD9)],
    *[(0x16FE2, 0x16FE3), (0x16FF0, 0x16FF6), (0x1B001, 0x1B11F), (0x1B132, 0x1B132)],
    *[(0x1B150, 0x1B152), (0x20000, 0x33479)],
]
_CLITIC = re.compile(r"(?:\.?'(?:s|d|m|ll|re|ve))+$", re.IGNORECASE)
_NEGATED = {"can't": "can", "cannot": "can", "won't": "will", "shan't": "shall", "ain't": "is"}
_THOUSANDS = re.compile(r"-?\d{1,3}(?:,\d{3})+(?:\.\d+)?")
_TYPOGRAPHY = [
    (re.compile("[\u00ad\u200c\u200d\ufeff]"), ""),  # soft hyphens and joiners are invisible
    (re.compile("[\u2018\u2019\u02bc\u00b4]"), "'"),
    (re.compile("\u2212"), "-"),
    (re.compile("[™¹²³⁴-⁹⁰¼-¾⅐-⅞]"), r" \g<0>"),  # or NFKC would make 10² into 102
]
# Marks that can be part of a token, or decide what it is, stay for the pattern to judge.
_SEPARATORS = bytes(
    byte if byte > 127 or chr(byte).isalnum() or byte in b".,'`-%" else ord(" ")
    for byte in range(256)
).replace(b"`", b"'")


def tokenize(text: str, *, lower: bool = True) -> list[str]:
    """Split a text into words and numbers.

    >>> tokenize("Zoë’s café didn't charge $37.80")
    ['zoë', 'café', 'did', 'not', 'charge', '37.80']
    """
    if not isinstance(text, str):
        raise ValueError(f"A text must be a str, not {type(text).__name__}.")
    cut = _cut(text, lower)
    if lower and b"cannot" not in cut and cut.translate(None, b" ").isalnum():
        return cut.decode().split()  # plain words, with nothing for the pattern to judge
    return [*chain.from_iterable(map(_recent_piece_tokens, cut.decode().split()))]


def pieces(text: str) -> list[str]:
    """The quick first cut, at white space and at punctuation that no token can hold."""
    return _cut(text, lower=True).decode().split()


def _cut(text: str, lower: bool) -> bytes:
    if not text.isascii():
        for pattern, plain in _TYPOGRAPHY:
            text = pattern.sub(plain, text)
        text = unicodedata.normalize("NFKC", text)
    raw = (text.lower() if lower else text).encode(errors="replace").translate(_SEPARATORS)
    return raw.replace(b", ", b"  ").replace(b". ", b"  ").rstrip(b".")


def piece_tokens(piece: str) -> list[str]:
    """The tokens in one of the `pieces` of a text."""
    if piece.isalnum() and piece.isascii() and piece.lower() != "cannot":
        return [piece]  # nearly every piece, and far quicker than the pattern
    tokens: list[str] = []
    for match in _WORD.finditer(piece if piece.isascii() else "".join(map(_stand_in, piece))):
        word = piece[match.start() : match.end()]
        word = _CLITIC.sub("", word) if "'" in word else word
        plain = word.lower()
        if plain in _NEGATED or plain.endswith("n't"):
            tokens += filter(None, [_NEGATED.get(plain, word[:-3]), "not"])
        elif "," in word and _THOUSANDS.fullmatch(word):
            tokens.append(word.replace(",", ""))
        else:
            tokens.append(word.replace(".", "0.", 1) if word.lstrip("-")[0] == "." else word)
    return tokens


_recent_piece_tokens = lru_cache(maxsize=2**16)(piece_tokens)


@cache
def _stand_in(character: str) -> str:
    if character.isascii():
        return character
    category = unicodedata.category(character)
    if any(first <= ord(character) <= last for first, last in _HAN_OR_HIRAGANA):
        return {"L": "@", "C": "@", "N": "&"}.get(category[0], "*")  # C: newer than this Python
    return "0" if category == "Nd" else {"L": "x", "N": "#", "M": "~"}.get(category[0], " ")


def many_texts(texts: Iterable[str], name: str) -> Iterable[str]:
    """`texts`, unless iterating over it would give something else, such as a table's headings."""
    if hasattr(texts, "columns"):
        raise ValueError(f'{name} is a table. Pass its column of texts, as in table["text"].')
    if isinstance(texts, Mapping):
        raise ValueError(f"{name} is a dictionary. Pass its .values(), or its .keys().")
    if isinstance(texts, str | bytes) or not isinstance(texts, Iterable):
        raise ValueError(f"{name} must be many texts. For a file, pass wg.read_corpus(path).")
    return texts


def stop_list(words: Iterable[str] | None) -> frozenset[str]:
    """A reader's stop words, in the form that `tokenize` gives them."""
    if isinstance(words, str) or not isinstance(words, Iterable | None):
        raise ValueError("stop_words must be a list of words, or None for no stop list.")
    # A contraction stands for two tokens, and listing "don't" should not remove every "not".
    tokenized = (tokenize(word) for word in (() if words is None else words))
    return frozenset(tokens[0] for tokens in tokenized if len(tokens) == 1)
