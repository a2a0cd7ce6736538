import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordgeom.text.lines import MAX_LINE_LENGTH, read_lines

pytestmark = pytest.mark.filterwarnings("ignore:.*is not UTF-8")

WESTERN = ["café", "Zoë’s", "“so”", "£5", "—", "½", "85 °C", "É", "à", "€", "…", "Größe", "cat"]


def read(tmp_path, data, encoding=None):
    (tmp_path / "file.txt").write_bytes(data)
    return "".join(read_lines(tmp_path / "file.txt", encoding))


@given(
    words=st.lists(st.sampled_from(WESTERN), min_size=1, max_size=4),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_short_unicode_files_are_never_misread(tmp_path_factory, words, encoding):
    text = " ".join(words)
    assert read(tmp_path_factory.mktemp("lines"), text.encode(encoding)) == text


@given(st.text(st.characters(exclude_categories=["C"]), min_size=1))
def test_valid_utf8_is_always_read_as_utf8(tmp_path_factory, text):
    assert read(tmp_path_factory.mktemp("lines"), text.encode()) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "mac-roman", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_an_accent_far_into_a_file(tmp_path, encoding, pack):
    text = "plain words\n" * 30_000 + "Zoë’s café isn’t open\n"
    mark = "\ufeff" if encoding == "utf-16-be" else ""
    assert read(tmp_path, pack((mark + text).encode(encoding))) == text


def test_every_line_end(tmp_path):
    assert read(tmp_path, b"a\r\nb\rc\nd") == "a\nb\nc\nd"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Müller’s crème brûlée costs £5.", "cp1252"),
        ("The fiancée didn’t say “yes”.", "mac-roman"),
        ("Pociąg z Gdańska przyjechał późno.", "cp1250"),
        ("Příští vlak přijede později.", "cp1250"),
        ("Кошка спит на ковре.", "cp1251"),
        ("Η γάτα κοιμάται στο χαλί.", "cp1253"),
        ("猫が畳の上で寝ている。", "cp932"),
    ],
)
def test_a_code_page_is_found_among_plain_lines_and_named(tmp_path, text, encoding):
    text = "The ferry left at noon.\n" * 500 + text
    with pytest.warns(UserWarning, match="was read as .*, which gives"):
        assert read(tmp_path, text.encode(encoding)) == text


def test_a_named_encoding_is_obeyed(tmp_path):
    assert read(tmp_path, "naïve".encode("cp1252"), "cp1252") == "naïve"
    assert read(tmp_path, "naïve".encode("cp1252"), "cp1250") == "naďve"


def test_utf16_needs_no_mark(tmp_path):
    assert read(tmp_path, "no mark\nat all\n".encode("utf-16-le")) == "no mark\nat all\n"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("café".encode() + b" \xff", "not plain text"),
        ("isn’t\n".encode() * 300 + "isn’t".encode("cp1252"), "mixes encodings"),
        (bytes(range(256)), "not plain text"),
        (gzip.compress(b"some words\n" * 100)[:-12], "incomplete gzip"),
    ],
    ids=["damaged", "mixed", "binary", "truncated"],
)
def test_what_is_not_text_is_refused(tmp_path, data, message):
    with pytest.raises(ValueError, match=message):
        read(tmp_path, data)


def test_an_unknown_encoding(tmp_path):
    with pytest.raises(ValueError, match="no text encoding 'klingon'"):
        read(tmp_path, b"a", "klingon")


def test_the_limit_on_a_line(tmp_path):
    assert len(read(tmp_path, b"a" * MAX_LINE_LENGTH + b"\n")) == MAX_LINE_LENGTH + 1
    with pytest.raises(ValueError, match="line 2, is longer than the limit of 10,000,000"):
        read(tmp_path, b"short\n" + b"a" * (MAX_LINE_LENGTH + 1))
