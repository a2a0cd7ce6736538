"""Making a cell's HTML safe to put in a page: whole, inert, and readable in either theme."""

import base64
import mimetypes
import re
from collections.abc import Collection, Mapping
from html import escape
from pathlib import Path
from urllib.parse import SplitResult, unquote, urlsplit

from bs4 import BeautifulSoup, Tag

from wordgeom.workbook.outputs import data_url, missing

_COLOURED = re.compile(r"(?:^|[\s;{])(?:color|background[\w-]*)\s*:", re.IGNORECASE)


def contain(part: Tag, folder: Path, attachments: Mapping[str, Mapping[str, str]]) -> None:
    """Bring in what `part` shows from other files, and keep its styles and scripts to itself."""
    for frame in part(["iframe", "object", "embed"]):
        address = str(frame.get("src") or frame.get("data") or "")
        if (mimetypes.guess_type(address)[0] or "").startswith("image/"):
            frame.name, frame.attrs = "img", {"src": address, "alt": ""}
            frame.clear()
        else:
            _leave_out(frame, "A frame", address, "It shows only in Jupyter.")
    for media in part.select("img, video[src], audio[src], source[src]"):
        _embed(media, folder, attachments)
    for style in part("style"):
        # JupyterLab drops a text cell's. pandas's "scoped" one says what our own sheet says.
        if style.has_attr("scoped") or style.find_parent(class_="prose"):
            style.decompose()
        else:
            rules = re.sub(r":root\b", "&", style.get_text())
            style.string = f'[data-part="{part["data-part"]}"] {{ {rules} }}'
    _show_colours_on_white(part)
    for table in part("table"):
        _fit(table)


def disarm(page: Tag, folder: Path, siblings: Collection[Path]) -> None:
    """Take out all that could run or fetch, and point links to `siblings` at their pages."""
    for tag in page(["script", "link", "meta", "base", "title"]):
        if not (tag.name == "title" and tag.find_parent("svg")):
            tag.decompose()
    for tag in page(True):
        tag.attrs = {key: value for key, value in tag.attrs.items() if not key.startswith("on")}
    for link in page("a", href=True):
        address = _split(str(link["href"]))
        if address.scheme in ("http", "https", "mailto") or not (address.scheme or address.path):
            continue
        target = (folder / unquote(address.path)).resolve()
        if target in siblings:
            link["href"] = f"{target.stem}.html#{address.fragment}".removesuffix("#")
        else:  # a file that is not sent along
            link.unwrap()


def _embed(media: Tag, folder: Path, attachments: Mapping[str, Mapping[str, str]]) -> None:
    source = str(media.get("src", ""))
    address = _split(source)
    name = unquote(address.path)
    mime = mimetypes.guess_type(name)[0] or ""
    attached = attachments.get(address.path) or attachments.get(name)
    local = not address.netloc and mime.startswith(("image/", "audio/", "video/"))
    if address.scheme == "data":
        pass
    elif address.scheme == "attachment" and attached:
        media["src"] = data_url(*next(iter(attached.items())))
    elif local and (folder / name).is_file():
        media["src"] = data_url(mime, base64.b64encode((folder / name).read_bytes()).decode())
    else:
        what = "A picture" if media.name == "img" else "A recording"
        why = "Its file was not found." if local else "It is left out."
        _leave_out(media.find_parent(["video", "audio"]) or media, what, source, why)
        return
    if not media.has_attr("width") and str(media.get("height")).isdigit():
        media["style"] = (
            f"height: {media['height']}px; object-fit: contain; {media.get('style', '')}"
        )


def _leave_out(tag: Tag, what: str, address: str, why: str) -> None:
    label = tag.get("alt") or tag.get("title") or ("" if address.startswith("data:") else address)
    if _split(address).scheme in ("http", "https"):
        why = f'<a href="{escape(address)}">It is on the web.</a>'
    if tag.parent:  # a video with two missing sources is already gone
        note = missing(f"{what} ({label})" if label else what, why)
        tag.replace_with(BeautifulSoup(note, "html.parser"))


def _split(address: str) -> SplitResult:
    try:
        return urlsplit(address)
    except ValueError:
        return urlsplit("invalid:")


def _show_colours_on_white(part: Tag) -> None:
    """A block that chooses colours chose them for a white page, so it keeps one in the dark."""
    if part.select_one(".explorer, .scorecard"):
        return
    for tag in part(True):
        css = str(tag.string if tag.name == "style" else tag.get("style"))
        chosen = tag.name == "svg" or tag.has_attr("color") or tag.has_attr("bgcolor")
        chosen |= "color" in str(tag.get("data-tex"))
        if (chosen or _COLOURED.search(css)) and not tag.find_parent("samp"):
            blocks = [block for block in (tag, *tag.parents) if block.parent is part]
            sheet = blocks[0] if "prose" in part["class"] else part
            sheet["data-light"] = ""


def _fit(table: Tag) -> None:
    """Let a table scroll, set its columns of words to the left, and measure it for printing."""
    frame = table.wrap(Tag(name="div", attrs={"class": "table", "tabindex": "0"}))
    rows = [row(["td", "th"], recursive=False) for row in table("tr")]
    plain = len({len(row) for row in rows}) == 1
    full = [row for row in rows if len(row) == max(map(len, rows))]
    widths = []
    for column in zip(*full, strict=True):
        texts = [cell.get_text().strip() for cell in column]
        worded = any(text.lstrip("([")[:1].isalpha() and text != "NaN" for text in texts[1:])
        if plain and worded:
            for cell in column:
                kind = "sentence" if max(map(len, texts[1:])) > 24 else "word"
                cell["class"] = " ".join([*cell.get_attribute_list("class"), kind])
        widths.append(2 + max(map(len, " ".join(texts).split()), default=0))
    frame["style"] = f"--characters: {sum(widths)}; --widest: {min(max(widths, default=0), 24)}ch"
    if sum(widths) > 170:  # too many for a sheet, even in small type
        frame["class"] = "table wide"
