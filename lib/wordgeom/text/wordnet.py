"""What WordNet knows of a word: its forms, its senses, what they imply and what they deny."""

import gzip
import json
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from operator import methodcaller
from typing import NamedTuple

RECIPE = 5  # raise this when the same files would give other tables
PARTS = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
SENSES = 10  # of each part of speech; WordNet lists the commonest first
RARE = 0.1  # a sense is rare if it was seen less than this share as often as the word's commonest
PLACE, PERSON = "15", "18"  # two of the topics that WordNet files its nouns under
_ENDINGS = {
    "n": "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y",
    "v": "s: ses:s xes:x zes:z ches:ch shes:sh oes:o ies:y ed:e ed: ing:e ing:",
    "a": "er:e er: est:e est:",
}
ENDINGS = {part: [rule.split(":") for rule in rules.split()] for part, rules in _ENDINGS.items()}


class Sense(NamedTuple):
    lemma: str  # the word as a dictionary lists it: "mouse" for "mice"
    meaning: str  # a part of speech (or "p", a person) and a number; synonyms share it
    common: bool
    seen: int  # how often, in the texts whose senses WordNet's makers marked


class WordNet:
    """Tables of strings, which load quickly and are split only where a word is looked up."""

    def __init__(self, tables: dict[str, dict[str, str]]) -> None:
        self._tables = tables

    def senses(self, word: str) -> list[Sense]:
        """The senses of a word in any of its forms. A phrase is written as take_over."""
        word += "." * ("." in word)  # u.s is listed as u.s.
        found = []
        for part in PARTS.values():
            rules = ENDINGS.get(part, ())
            regular = [word[: -len(end)] + base for end, base in rules if word.endswith(end)]
            bases = self.linked("irregular", [part + word]) or regular
            # "hoped" could be of hope or of hop: take the commoner.
            inflected = max([self._counted(part + base) for base in bases], default=[])
            found += self._counted(part + word) + inflected
        most = max(found, default=[0])[0]
        first = {lemma: m for _, lemma, m in reversed(found)}
        return [
            # A person is a figure of speech, unless that is the first sense: a pig, an old boy.
            Sense(
                lemma, m, seen + 1 >= RARE * (most + 1) and (m[0] != "p" or m == first[lemma]), seen
            )
            for seen, lemma, m in found
        ]

    def linked(self, table: str, keys: Iterable[str]) -> list[str]:
        """One step along a table: "implies", "similar", "opposite", "derived" or "phrases"."""
        links = self._tables[table]
        return [target for key in keys for target in links.get(key, "").split()]

    def implied(self, meanings: Iterable[str]) -> set[str]:
        """These meanings and all that follow from them: giraffe, ruminant, mammal, animal, …"""
        found, new = set(), set(meanings)
        while new:
            found |= new
            new = set(self.linked("implies", new)) - found
        return found

    def to_bytes(self) -> bytes:
        return gzip.compress(json.dumps(self._tables).encode(), 6, mtime=0)

    @classmethod
    def from_bytes(cls, data: bytes) -> "WordNet":
        return cls(json.loads(gzip.decompress(data)))

    def _counted(self, key: str) -> list[tuple[int, str, str]]:
        listed = map(methodcaller("split", ":"), self._tables["senses"].get(key, "").split())
        return [(int(seen or 0), key[1:], meaning) for meaning, seen in listed]


@cache
def wordnet() -> WordNet:
    """WordNet 3.0, from the files that the default corpus also uses. Read once, then cached."""
    from wordgeom.files import atomic_write, cache_folder

    path = cache_folder() / "models" / f"wordnet-{RECIPE}.json.gz"
    with suppress(OSError, ValueError, EOFError):
        return WordNet.from_bytes(path.read_bytes())
    found = WordNet(_read_tables())
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with atomic_write(path) as file:
            file.write(found.to_bytes())
    return found


def _read_tables() -> dict[str, dict[str, str]]:
    """The files' layout is that of WordNet's manual pages wndb(5) and senseidx(5)."""
    from wordgeom.text.nltk_data import contents

    files = dict(contents("wordnet", r"data\.\w+|\w+\.exc|index\.sense"))
    tables: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))

    def lines(name: str) -> Iterable[list[str]]:
        text = files[name].decode().lower()  # the licence at the top is indented
        return (line.partition("|")[0].split() for line in text.splitlines() if line[0] != " ")

    entries = {p + line[0]: line for name, p in PARTS.items() for line in lines(f"data.{name}")}
    short = {
        key: f"{'p' if line[1] == PERSON else key[0]}#{i:x}"
        for i, (key, line) in enumerate(entries.items())
    }
    for key, (_, topic, kind, words, *rest) in entries.items():
        pointers = rest[2 * int(words, 16) :]
        for i in range(1, 4 * int(pointers[0]), 4):
            sign, offset, part, which = pointers[i : i + 4]
            target = part.replace("s", "a") + offset
            # A kind or an instance; to snore is to sleep; huge is big; Paris is in France.
            if (
                sign in ("@", "@i", "*")
                or (sign, kind) == ("&", "s")
                or (sign, topic) == ("#p", PLACE)
            ):
                tables["implies"][short[key]].append(short[target])
            elif sign in ("&", "^") and kind == "a":
                tables["similar"][short[key]].append(short[target])
            elif sign == "!":
                tables["opposite"][short[key]].append(short[target])
            elif sign in ("+", "\\") and which != "0000":
                word, other = (
                    rest[2 * int(which[:2], 16) - 2],
                    entries[target][2 + 2 * int(which[2:], 16)],
                )
                word, other = word.partition("(")[0], other.partition("(")[0]
                tables["derived"][word + short[key]].append(other)
                tables["derived"][other + short[target]].append(word)

    for key, offset, rank, seen in sorted(lines("index.sense"), key=lambda line: int(line[2])):
        lemma, _, kind = key.partition("%")
        part = " nvara"[int(kind[0])]
        if int(rank) <= SENSES and lemma.count("_") < 2:
            tables["senses"][part + lemma].append(f"{short[part + offset]}:{int(seen) or ''}")
            if "_" in lemma:
                tables["phrases"][lemma.partition("_")[0]].append(lemma.partition("_")[2])
    for name, part in PARTS.items():
        for word, *bases in lines(f"{name}.exc"):
            tables["irregular"][part + word] += bases
    tables["irregular"]["npeople"].append("person")  # the one common plural that the lists lack
    return {
        name: {key: " ".join(dict.fromkeys(values)) for key, values in table.items()}
        for name, table in tables.items()
    }
