import csv
import gzip
import io
import json
import sys
import tracemalloc

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordgeom import read_pairs
from wordgeom.text.pairs import other_column, pair_batches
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


@pytest.mark.filterwarnings("ignore:.*is not UTF-8")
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


@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_array(read, indent):
    rows = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
    assert_is_the_sample(read(json.dumps(rows, indent=indent), "pairs.json"))
    assert_is_the_sample(read(json.dumps({"version": 1, "data": rows}, indent=indent), "p.json"))


def test_parquet(read, monkeypatch):
    data = pd.DataFrame(ROWS, columns=HEADER).to_parquet()
    assert_is_the_sample(read(data, "pairs.parquet"))
    with monkeypatch.context() as patch, pytest.raises(ValueError, match="pip install pyarrow"):
        patch.setitem(sys.modules, "pyarrow", None)
        read(data, "pairs.parquet")


@pytest.mark.parametrize("delimiter", [",", ";", "\t", None])
def test_no_header_row(read, delimiter):
    rows = [
        ["7", "Well, yes,\nit rained.", "It rained", "entails"],
        ["8", "A, b.", "C d", "neutral"],
    ]
    content = delimited(rows, delimiter=delimiter) if delimiter else workbook(pairs=rows)
    with pytest.warns(UserWarning, match="column 2 is the text, column 3 is the hypothesis"):
        pairs = read(content, "pairs.csv" if delimiter else "pairs.xlsx")
    assert pairs[["column 1", "text", "hypothesis", "column 4"]].to_numpy().tolist() == rows
    assert pairs["entails"].tolist() == [True, False]


@pytest.mark.filterwarnings("ignore:.*no header row")
def test_a_title_above_rows_with_no_header(read):
    pairs = read("Week one\n\nIt poured.\tIt rained.\tyes\nIt was dry.\tIt rained.\tNo.\n")
    assert pairs["entails"].tolist() == [True, False]


def test_columns_by_position(read):
    table = "Week one\n\n,claim,source,mark\n1,It rained.,It poured all day.,5\n"
    pairs = read(table, text=3, hypothesis="2")
    assert pairs[["text", "hypothesis"]].to_numpy().tolist() == [
        ["It poured all day.", "It rained."]
    ]
    assert other_column(pairs, 4) == other_column(pairs, "Mark") == "mark"
    with pytest.raises(ValueError, match="no text column 0.*counted from 1"):
        read(table, text=0, hypothesis=1)


@pytest.mark.parametrize(
    ("header", "labels"),
    [
        ("context,hypothesis,label", "e n c"),
        ("premise,hypo,label", "entailment neutral contradictory"),
        ("t,h,entailment", "ENTAILMENT NONENTAILMENT UNKNOWN"),
    ],
)
def test_the_names_and_labels_of_public_sets(read, header, labels):
    pairs = read("\n".join([header, *(f"a,b,{label}" for label in labels.split())]))
    assert pairs["entails"].tolist() == [True, False, False]


def test_a_premise_goes_before_a_context(read):
    assert read("context,premise,hypothesis\na,b,c\n")["text"].tolist() == ["b"]


def test_labels_can_be_ignored(read):
    pairs = read("text,hypothesis,label\na,b,sport\n", label=False)
    assert (pairs["entails"].isna().all(), pairs["label"].tolist()) == (True, ["sport"])


def test_batches_are_the_whole_file_in_one_shape(tmp_path):
    rows = [{"text": "a", "hypothesis": "b"}] * 4 + [{"text": "c", "label": "no", "n": 1}]
    (path := tmp_path / "pairs.jsonl").write_text("\n".join(map(json.dumps, rows)))
    batches = list(pair_batches(path, 2))
    assert [batch.dtypes.equals(batches[0].dtypes) for batch in batches] == [True] * 3
    pd.testing.assert_frame_equal(pd.concat(batches), read_pairs(path), check_dtype=False)
    path.write_text(path.read_text() + '\n{"text": "d", "label": "maybe"}')
    with pytest.raises(ValueError, match="line 6"):
        next(pair_batches(path, 2))


def test_batches_are_streamed(tmp_path):
    (path := tmp_path / "pairs.csv").write_text("text,hypothesis\n" + f"{'word ' * 200},b\n" * 5000)
    tracemalloc.start()
    assert sum(map(len, pair_batches(path, 100))) == 5000
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < path.stat().st_size / 4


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
    with pytest.raises(ValueError, match=r"0 \(line 2\): 'a' → 'b'\n  1 \(line 3\): 'c' → 'd'"):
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
        ("p.jsonl", '{"text": "a"}\n[1]', "line 2, is not a JSON object"),
        ("p.json", '[{"text": "a"},', "neither JSON nor JSON Lines"),
        ("p.csv", "The cat sat.,A cat sat.,It was a cat.\n", "which column is which"),
        ("p.xls", "", "files cannot be read"),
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
