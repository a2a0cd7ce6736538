import gzip
import textwrap
import tracemalloc

import docx
import pandas as pd
import pytest

from wordgeom import read_corpus
from wordgeom.text.corpus import join_short, sourced
from wordgeom.text.lines import MAX_LINE_LENGTH

ONE, TWO = "The tide came in, slowly.", "Gulls followed the boat home."


@pytest.fixture
def write(tmp_path):
    def to_file(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        data = content.encode()
        path.write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
        return path

    return to_file


@pytest.mark.parametrize("packed", ["", ".gz"])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("lines.txt", f"{ONE}\n{TWO}\n\n"),
        ("paragraphs.txt", f"\nThe tide came\r\nin, slowly.\r\n \r\n\r\n{TWO}"),
        ("named.csv", f'Sea stories\n\nid;Text\n1;{ONE}\n2;\n3;"{TWO}"\n'),
        ("alone.csv", f'text\n{ONE}\n"{TWO}"\n'),
        ("obvious.tsv", f"id\tauthor\tstory\n1\tA B\t{ONE}\n2\tC\t{TWO}\n"),
        ("typed.tsv", f"kind\tstory\nnote\t{ONE}\narticle\t{TWO}\n"),
        ("numbered.tsv", f"document\tstory\nd1\t{ONE}\nd2\t{TWO}\n"),
        ("array.json", f'[\n {{"body": "{ONE}"}},\n {{"body": "{TWO}"}}\n]'),
        ("wrapped.json", f'{{"n": 2, "data": [{{"body": "{ONE}"}}, {{"body": "{TWO}"}}]}}'),
        ("titled.csv", f'Sea stories\n\nid,story\n1,"{ONE}"\n2,{TWO}\n'),
        ("one_column.csv", f"story\n{ONE}\n{TWO}\n"),
        ("bare.csv", f"{ONE}\n{TWO}\n"),
        ("bare.tsv", f"1\t{ONE}\n2\t{TWO}\n"),
        (
            "page.html",
            "<title>Sea</title><style>p{}</style><nav>Home</nav><!-- note --><div id=a>The ti<b>de"
            f"</b> came<br>in&#44;&nbsp;slowly.<p>{TWO}<script>var x</script>",
        ),
        (
            "book.xml",
            '<!DOCTYPE d SYSTEM "d.dtd"><d><s><para id="fs-1">The <term>tide</term>\n came<br/>in,'
            f"&nbsp;slowly.</para></s><para><![CDATA[{TWO}]]></para></d>",
        ),
        ("records.jsonl", f'{{"id": 1, "body": "{ONE}"}}\n{{"body": null}}\n{{"body": "{TWO}"}}'),
    ],
)
def test_each_format_by_default_and_twice(write, name, content, packed):
    corpus = read_corpus(write(name + packed, content))
    assert list(corpus) == list(corpus) == [ONE, TWO]
    assert corpus.name == name + packed


def test_a_stray_blank_line_does_not_make_paragraphs(write):
    path = write("lines.txt", f"{ONE}\n" * 20 + "\n" + f"{TWO}\n" * 20)
    assert len(list(read_corpus(path))) == 40
    assert len(list(read_corpus(path, split="paragraphs"))) == 2
    assert len(list(read_corpus(path, split="files"))) == 1


def test_a_column_that_is_not_obvious_must_be_named(write):
    path = write("two.tsv", f"question\tanswer\n{ONE}\t{TWO}\nNA\t007 is a number here\n")
    with pytest.raises(ValueError, match="Its columns are: question, answer"):
        list(read_corpus(path, "absent"))
    assert list(read_corpus(path, "Question")) == [ONE, "NA"]
    with pytest.raises(ValueError, match="no single obvious text column"):
        list(read_corpus(write("two.tsv", f"question\tanswer\n{ONE}\t{TWO}\n")))


@pytest.mark.parametrize(
    "texts",
    [[ONE, "", ""], ["今天下雨了", "船回来了"], ["Great!", "Too blunt"], [""] * 150 + [ONE]],
)
def test_a_column_named_as_text_does_not_lose_to_product_names(write, texts):
    rows = "".join(f"Big oak garden bench kit\t{text}\n" for text in texts)
    corpus = read_corpus(write("reviews.tsv", f"product\tContent\n{rows}"))
    assert list(corpus) == [*filter(None, texts)]
    assert corpus.describe() == "Documents: the cells of the column 'Content'."


def test_a_column_by_position_and_a_doubtful_header(write):
    path = write("words.csv", "red fox,hen\ngrey wolf,sheep\n")
    with pytest.warns(UserWarning, match="first row of words.csv was taken for names"):
        assert list(read_corpus(path, 2)) == ["sheep"]
    assert list(read_corpus(path, "2", header=False)) == ["hen", "sheep"]


@pytest.mark.parametrize(("indent", "margin"), [("    ", ""), ("\t", ""), ("      ", "   ")])
def test_indents_mark_wrapped_paragraphs(write, indent, margin):
    paragraphs = [f"{ONE} {TWO} {ONE}", "Short.", f"{TWO} {TWO} {TWO}", f"{ONE} {ONE} {TWO}"]
    wrap = textwrap.TextWrapper(42, initial_indent=indent, subsequent_indent=margin)
    corpus = read_corpus(write("book.txt", "\n".join(map(wrap.fill, paragraphs))))
    assert list(corpus) == paragraphs
    assert corpus.describe() == "Documents: paragraphs at indents."


def test_a_stray_indent_does_not_make_paragraphs(write):
    assert len(list(read_corpus(write("a.txt", f"  {ONE}\n{TWO}\n{ONE}\n" * 3)))) == 9


def test_word_and_parquet(tmp_path):
    document = docx.Document()
    document.add_paragraph("The tide came in, ").add_run("slowly.").bold = True
    document.add_table(1, 1).cell(0, 0).text = TWO
    document.save(tmp_path / "a.docx")
    pd.DataFrame({"n": [1, 2, 3], "story": [ONE, None, TWO]}).to_parquet(tmp_path / "a.parquet")
    for name in ("a.docx", "a.parquet"):
        assert list(read_corpus(tmp_path / name)) == [ONE, TWO]
        (tmp_path / name).write_text(ONE)
        with pytest.raises(ValueError, match="damaged"):
            list(read_corpus(tmp_path / name))


def test_texts_and_passages_know_their_sources(write, tmp_path):
    write("essays/a.txt", f"{ONE}\n\n{TWO}")
    write("essays/b/c.txt", "The tide came in,\nslowly, and gulls\nfollowed.\n")
    wrapped = "The tide came in, slowly, and gulls followed."
    essays = read_corpus(tmp_path / "essays")
    assert list(sourced(essays, "text")) == [("a.txt", f"{ONE}\n\n{TWO}"), ("b/c.txt", wrapped)]
    assert list(sourced(essays, "passage")) == [
        ("a.txt", ONE),
        ("a.txt", TWO),
        ("b/c.txt", wrapped),
    ]
    table = read_corpus(write("t.tsv", f"text\n\n{ONE}"))
    assert list(sourced(table, "text")) == [("t.tsv, line 3", ONE)]
    assert list(sourced([ONE])) == [("1", ONE)]
    assert list(sourced(pd.Series({"mine": ONE}))) == [("mine", ONE)]


def test_a_corpus_sees_a_file_that_was_added_later(write, tmp_path):
    write("a.txt", ONE)
    corpus = read_corpus(tmp_path)
    before = corpus.fingerprint()
    write("b.txt", TWO)
    assert list(corpus) == [ONE, TWO]
    assert corpus.fingerprint() != before


def test_a_folder_gives_paragraph_sized_documents(write, tmp_path):
    write("b/long.md.gz", f"{'word ' * 130}\n\n" * 3)
    write("a.txt", f"Title\n\n{ONE}")
    write(".git/config", "hidden")
    assert [len(text.split()) for text in read_corpus(tmp_path)] == [6, 130, 130, 130]
    assert len(list(read_corpus(tmp_path, split="files"))) == 2
    assert len(list(read_corpus(tmp_path, split="paragraphs"))) == 5


def test_files_that_are_left_out_are_named(write, tmp_path):
    write("report.pdf", "")
    with pytest.raises(ValueError, match="holds no text or table files"):
        read_corpus(tmp_path)
    write("a.txt", ONE)
    write("b.log", TWO)
    with pytest.warns(UserWarning, match="Skipped 2 of the files .* such as b.log"):
        assert list(read_corpus(tmp_path)) == [ONE]
    assert list(read_corpus(tmp_path, pattern="*.log")) == [TWO]


def test_a_folder_of_tables(write, tmp_path):
    write("a.csv", f"text\n{ONE}")
    write("b.jsonl", f'{{"text": "{TWO}"}}')
    write("README.md", "About these tables")
    with pytest.warns(UserWarning, match="README.md"):
        assert list(read_corpus(tmp_path)) == [ONE, TWO]


def test_the_fingerprint_follows_files_and_options(write, tmp_path):
    write("a.txt", ONE)
    seen = [read_corpus(tmp_path).fingerprint()]
    assert read_corpus(tmp_path).fingerprint() == seen[0]
    seen.append(read_corpus(tmp_path, split="lines").fingerprint())
    for name in ["a.txt", "b.txt"]:
        write(name, TWO)
        seen.append(read_corpus(tmp_path).fingerprint())
    assert len(set(seen)) == 4


@pytest.mark.parametrize("name", ["big.txt", "big.csv"])
def test_a_file_is_streamed(write, name):
    path = write(name, "text\n" + f"{TWO * 20}\n" * 10_000)
    tracemalloc.start()
    count = sum(1 for _ in read_corpus(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count >= 10_000
    assert peak < path.stat().st_size / 4


def test_refusals(write, tmp_path):
    with pytest.raises(FileNotFoundError):
        read_corpus(tmp_path / "absent.txt")
    with pytest.raises(ValueError, match="split must be one of"):
        read_corpus(tmp_path, split="words")
    with pytest.raises(ValueError, match="A document in .* longer than the limit"):
        list(read_corpus(write("a.txt", f"{'a' * (MAX_LINE_LENGTH // 2)}\n" * 3), split="files"))


def test_join_short_loses_no_word():
    assert list(join_short(["a b", "c", "d e f g", "h"], words=3)) == ["a b c", "d e f g", "h"]
