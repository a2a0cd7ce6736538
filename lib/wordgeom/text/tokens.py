"""What counts as a word."""

import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import chain

import regex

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

_WORD = regex.compile(
    r"""
      [\p{Han}\p{Hiragana}]                          # no spaces in these scripts: one sign each
    | ^(?:-\.?|\.)\d+(?:[.,]\d+)*                    # -5 and .5, but not the end of 3-5
    | \d+(?:[.,]\d+)+                                # 37.80 and 1,000
    | \p{L}(?:\.\p{L})+(?:\.'s)?(?![\p{L}\p{N}])     # u.s and a.m
    | [[\p{L}\p{N}]--[\p{Han}\p{Hiragana}]]
      (?:[[\p{L}\p{M}\p{N}]--[\p{Han}\p{Hiragana}]]|'(?=\p{L}))*
    """,
    regex.VERBOSE | regex.VERSION1,
)
_CLITIC = regex.compile(r"(?:\.?'(?:s|d|m|ll|re|ve))+$", regex.IGNORECASE)
_NEGATED = {"can't": "can", "cannot": "can", "won't": "will", "shan't": "shall", "ain't": "is"}
_THOUSANDS = regex.compile(r"-?\d{1,3}(?:,\d{3})+(?:\.\d+)?")
_TYPOGRAPHY = [
    (regex.compile("[\u00ad\u200c\u200d\ufeff]"), ""),  # soft hyphens and joiners are invisible
    (regex.compile("[\u2018\u2019\u02bc\u00b4]"), "'"),
    (regex.compile("\u2212"), "-"),
    (regex.compile("(?=[™¹²³⁴-⁹⁰¼-¾⅐-⅞])"), " "),  # or NFKC would make 10² into 102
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
    return [*chain.from_iterable(map(_recent_piece_tokens, pieces(text, lower=lower)))]


def pieces(text: str, *, lower: bool = True) -> list[str]:
    """The quick first cut, at white space and at punctuation that no token can hold."""
    if not text.isascii():
        for pattern, plain in _TYPOGRAPHY:
            text = pattern.sub(plain, text)
        text = unicodedata.normalize("NFKC", text)
    raw = (text.lower() if lower else text).encode(errors="replace").translate(_SEPARATORS)
    return raw.replace(b", ", b"  ").replace(b". ", b"  ").decode().split()


def piece_tokens(piece: str) -> list[str]:
    """The tokens in one of the `pieces` of a text."""
    if piece.isalnum() and piece.isascii() and piece.lower() != "cannot":
        return [piece]  # nearly every piece, and far quicker than the pattern
    tokens: list[str] = []
    for word in _WORD.findall(piece):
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
