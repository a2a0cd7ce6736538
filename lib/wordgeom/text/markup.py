"""The paragraphs of HTML, XML and Word files, without their markup."""

import re
import warnings
from collections.abc import Iterator
from html.entities import entitydefs
from pathlib import Path
from typing import Any

from .lines import open_text, suffix

HTML = (".html", ".htm", ".xhtml")
XML = (".xml", ".cnxml", ".nxml", ".tei")
MARKUP = (*HTML, *XML, ".docx")

_HIDDEN = ["title", "script", "style", "template", "noscript", "nav", "svg"]
_INLINE = set(
    """a abbr b bdi bdo big br cite code data del dfn em font i img ins kbd label mark q s samp
    small span strong sub sup time tt u var wbr""".split()  # noqa: SIM905
)


def markup_paragraphs(path: Path, encoding: str | None) -> Iterator[str]:
    if suffix(path) in HTML:
        found = _html(path, encoding)
    elif suffix(path) in XML:
        found = _xml(parse_xml(read_xml(path, encoding), path))
    else:
        found = _word(path)
    yield from filter(None, (" ".join(paragraph.split()) for paragraph in found))


def read_xml(path: Path, encoding: str | None) -> str:
    """An XML file's text, in the code page that it names. A claim of Unicode is left to check."""
    with open_text(path, "latin_1") as file:
        named = re.match(r"""<\?xml[^>]*encoding=["'](?!utf)([\w.-]+)""", file.read(200), re.I)
    with open_text(path, encoding or (named[1] if named else None)) as file:
        return file.read().lstrip("\ufeff \t\n")


def parse_xml(xml: str | bytes, source: object) -> Any:
    """The root element. No DTD is fetched, but HTML's entities, such as &nbsp;, work."""
    from defusedxml import DefusedXmlException, ElementTree

    parser = ElementTree.XMLParser()
    parser.entity.update(entitydefs)
    try:
        parser.feed(xml)
        return parser.close()
    except DefusedXmlException as error:
        raise ValueError(
            f"{source} declares XML entities, which are never expanded. Write them out as text."
        ) from error
    except ElementTree.ParseError as error:
        raise ValueError(f"{source} is not well-formed XML: {error}.") from error


def _html(path: Path, encoding: str | None) -> Iterator[str]:
    from bs4 import BeautifulSoup, UnusualUsageWarning

    with open_text(path, encoding) as file, warnings.catch_warnings():
        warnings.simplefilter("ignore", UnusualUsageWarning)
        page = BeautifulSoup(file.read().removeprefix("\ufeff"), "lxml")
    for tag in page.find_all(_HIDDEN):
        tag.extract()
    for formula in page.find_all("math"):
        formula.replace_with(formula.get_text(" "))
    for tag in page.find_all(True):
        if tag.name == "br":
            tag.append(" ")
        elif tag.name not in _INLINE:
            tag.insert(0, "\0")  # which no parsed page can hold
            tag.append("\0")
    yield from page.get_text().split("\0")


def _xml(root: Any) -> Iterator[str]:
    """Whatever the vocabulary, an element with words of its own is a paragraph."""
    waiting = [root]
    while waiting:
        element = waiting.pop()
        if element.tag.rpartition("}")[2] in ("script", "style", "metadata", "teiHeader"):
            continue
        if any(text and text.strip() for text in [element.text, *(part.tail for part in element)]):
            for part in element.iter():
                if not part.tail or not part.text:  # a line break, or one cell beside another
                    part.tail = f" {part.tail or ''}"
            yield "".join(element.itertext())
        else:
            waiting += reversed(element)


def _word(path: Path) -> Iterator[str]:
    import docx

    try:
        body = docx.Document(str(path)).element.body
    except Exception as error:  # a damaged zip of XML can fail in a dozen ways
        raise ValueError(
            f"{path} is empty, damaged or not a Word file. Save it again as .docx or plain text."
        ) from error
    # Runs, and not a paragraph's .text, which leaves out tracked insertions.
    for paragraph in body.xpath(".//w:p[not(ancestor::w:p)]"):
        yield "".join(run.text for run in paragraph.xpath(".//w:r[not(ancestor::w:r)]"))
