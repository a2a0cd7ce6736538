import csv
import gzip
import io
import json

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordgeom import read_pairs
from wordgeom.text.tokens import MAX_TEXT_LENGTH

HEADER = ["id", "text", "hypothesis", "label"]
ROWS = [
    ["001", 'Zoë’s café, "The Pier"; open\nlate', "A café is open", "yes"],
    ["002", "NA", "null", "no"],
    ["003", "007", "=1+1", "yes"],
]


@pytest.fixture
def read(tmp_path):
    def write_and_read(content, name="pairs.csv", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_pairs(tmp_path / name, **options)

    return write_and_read


def delimited(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
            for cell in sheet[sheet.max_row]:
                cell.data_type = "s" if cell.data_type == "f" else cell.data_type
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def assert_is_the_sample(pairs):
    assert list(pairs.columns[:3]) == ["text", "hypothesis", "entails"]
    assert pairs[["text", "hypothesis"]].to_numpy().tolist() == [row[1:3] for row in ROWS]
    assert pairs["entails"].dtype == bool
    assert pairs["entails"].tolist() == [True, False, True]
    assert pairs["id"].tolist() == ["001", "002", "003"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_as_spreadsheets_save_it(read, encoding, delimiter, quoting):
    rows = [["My pairs, text and all"], [], ["id", "Text ", "HYPOTHESIS", "Label"], ROWS[0]]
    rows += [[], ["", "", "", ""], *ROWS[1:]]
    assert_is_the_sample(
        read(delimited(rows, delimiter=delimiter, quoting=quoting).encode(encoding))
    )


def test_gzip_json_lines_and_xlsx(read):
    lines = "".join(json.dumps(dict(zip(HEADER, row, strict=True))) + "\n\n" for row in ROWS)
    assert_is_the_sample(read(lines, "pairs.jsonl"))
    assert_is_the_sample(read(gzip.compress(lines.encode()), "pairs.JSONL.gz"))
    book = workbook(notes=[["Read me"]], pairs=[["A title"], [], HEADER, *ROWS])
    assert_is_the_sample(read(book, "pairs.xlsx"))


def test_two_sheets_of_pairs_need_a_choice(read):
    book = workbook(train=[HEADER, ROWS[0]], test=[HEADER, *ROWS])
    with pytest.raises(ValueError, match="several sheets: train, test"):
        read(book, "pairs.xlsx")
    assert_is_the_sample(read(book, "pairs.xlsx", sheet="test"))
    with pytest.raises(ValueError, match="no sheet 'dev'"):
        read(book, "pairs.xlsx", sheet="dev")


cell = st.text('ab ,;"\n', min_size=1, max_size=8).map(lambda text: f"{text}x".strip())


@given(st.lists(st.tuples(cell, cell), min_size=1, max_size=5), st.sampled_from(",;\t"))
def test_whatever_the_csv_module_writes_comes_back(tmp_path_factory, rows, delimiter):
    path = tmp_path_factory.mktemp("pairs") / "pairs.csv"
    path.write_text(delimited([("text", "hypothesis"), *rows], delimiter=delimiter))
    assert list(read_pairs(path)[["text", "hypothesis"]].itertuples(False, None)) == rows


@pytest.mark.parametrize(
    "texts",
    [
        ['"Never closed', "b", "c", "d"],
        ['"Opened here', "b", 'closed here"', "d"],
        ["a", '"Opened last', "c", 'closed last"'],
        ['"Opened', 'closed in the next cell"', "c", "d"],
        ['"Go," she said', 'a 5" nail', "c", '"'],
    ],
)
def test_stray_quotes_in_a_glue_file_merge_no_rows(read, texts):
    pairs = read("index\tsentence1\tsentence2\n0\t{}\t{}\n1\t{}\t{}\n".format(*texts), "test.tsv")
    assert pairs[["text", "hypothesis"]].to_numpy().ravel().tolist() == texts


def test_snli_keeps_its_unlabelled_row(read):
    rows = [
        {"annotator_labels": ["neutral"], "gold_label": label, "sentence1": "a", "sentence2": "b"}
        for label in ["entailment", "-", "neutral", "contradiction"]
    ]
    pairs = read("\n".join(map(json.dumps, rows)), "snli.jsonl")
    assert pairs["entails"].dtype == "boolean"
    assert pairs["entails"].tolist() == [True, pd.NA, False, False]
    assert pairs["gold_label"].tolist() == ["entailment", "-", "neutral", "contradiction"]


def test_sick(read):
    header = "pair_ID\tsentence_A\tsentence_B\trelatedness_score\tentailment_judgment\n"
    pairs = read(header + "1\ta\tb\t4.5\tENTAILMENT\n2\tc\td\t3\tNEUTRAL\n", "SICK.txt")
    assert pairs["entails"].tolist() == [True, False]


def test_no_labels(read):
    assert read("premise,hypothesis\na,b\n")["entails"].isna().all()


def test_numbers_as_labels_need_a_meaning(read):
    table = "text,hypothesis,label\na,b,0\nc,d,1.0\ne,f,2\ng,h,-1\n"
    with pytest.raises(ValueError, match="0 as in GLUE"):
        read(table)
    assert read(table, entailment=0)["entails"].tolist() == [True, False, False, pd.NA]
    assert read(table, entailment=1)["entails"].tolist() == [False, True, False, pd.NA]


def test_unusual_columns_can_be_named_and_none_is_lost(read):
    table = "text,source,claim,ok,entails\nnote,a,b,yes,maybe\n"
    pairs = read(table, text="Source", hypothesis="claim", label="ok")
    assert pairs.iloc[0].to_dict() == {
        **{"text": "a", "hypothesis": "b", "entails": True},
        **{"input_text": "note", "ok": "yes", "input_entails": "maybe"},
    }


def test_a_totals_row_is_kept_and_named(read):
    with pytest.warns(UserWarning, match="line 3, has no text and no hypothesis"):
        assert len(read("id,text,hypothesis\n1,a,b\nTotal,,\n")) == 2


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("p.csv", "text,hypothesis,label\na,b,yes\n\nc,d,entialment\n", "line 4: 'entialment'"),
        ("p.csv", "text,claim\na,b\n", "no hypothesis column.*It has: text, claim"),
        ("p.csv", "text,premise,hypothesis\na,b,c\n", "more than one column"),
        ("p.csv", "text,hypothesis\nwell, then,b\n", "line 2, has more cells"),
        ("p.csv", 'text,hypothesis\n"well, then,b\n', "line 2, has a quote that is not closed"),
        ("p.csv", "text,hypothesis\n", "holds no pairs"),
        ("p.csv", "", "holds no pairs"),
        (
            "p.csv",
            f"text,hypothesis\n{'a' * (MAX_TEXT_LENGTH + 1)},b\n",
            "line 2: the text is longer",
        ),
        ("p.jsonl", '[{"text": "a"}]', "line 1, is not a JSON object"),
        ("p.jsonl", '{"text": ["a"], "hypothesis": "b"}', "line 1: found a list"),
        ("p.xlsx", "text,hypothesis\n", "not an Excel workbook"),
        ("p.xml", "<corpus><pair>", "not well-formed"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_files_are_refused_with_the_cause(read, name, content, message):
    with pytest.raises(ValueError, match=message):
        read(content, name)


@pytest.mark.parametrize("encoding", ["UTF-8", "UTF-16", "ISO-8859-2"])
def test_rte_xml(read, encoding):
    xml = f"""<?xml version="1.0" encoding="{encoding}"?>
    <!DOCTYPE entailment-corpus SYSTEM "absent.dtd"><entailment-corpus>
    <pair id="1" value="TRUE"><t>Łódź &amp; <b>its</b> mills</t><h>Mills</h></pair>
    <pair id="2" value="FALSE"><t>NA</t><h>007</h></pair></entailment-corpus>"""
    pairs = read(xml.encode(encoding), "pairs.xml")
    assert pairs[["text", "hypothesis", "entails", "id"]].to_numpy().tolist() == [
        ["Łódź & its mills", "Mills", True, "1"],
        ["NA", "007", False, "2"],
    ]


def test_xml_entities_are_never_expanded_or_fetched(read, tmp_path):
    (tmp_path / "private.txt").write_text("private")
    (tmp_path / "outside.dtd").write_text('<!ENTITY e "private">')
    body = "<c><pair><t>&e;</t><h>b</h></pair></c>"
    for entity in ['"words"', f'SYSTEM "{(tmp_path / "private.txt").as_uri()}"']:
        with pytest.raises(ValueError, match="never expanded"):
            read(f"<!DOCTYPE c [<!ENTITY e {entity}>]>{body}", "pairs.xml")
    with pytest.raises(ValueError, match="undefined entity"):
        read(f'<!DOCTYPE c SYSTEM "{(tmp_path / "outside.dtd").as_uri()}">{body}', "pairs.xml")
