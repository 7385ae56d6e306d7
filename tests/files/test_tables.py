import csv
import gzip
import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import polars as pl
import pytest
import xlsxwriter
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kgfood.errors import KgfoodError
from kgfood.files import header, text
from kgfood.files.tables import ROW, read_list, read_table, read_text

COLUMNS = {"source": ["from"], "target": ["substitute"]}
HEADER = ["source", "target", "note"]
ROWS = [["crème fraîche", "nan", "007"], ["NA", "milk, whole", ""], ["1% milk", '9" crust', "a; b"]]
quick = settings(max_examples=60, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))


def as_csv(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return out.getvalue()


def as_xlsx(**sheets):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            if name == "hidden":
                sheet.hide()
            for index, row in enumerate(rows):
                sheet.write_row(index, 0, row)
    return out.getvalue()


def as_parquet(frame):
    out = io.BytesIO()
    frame.write_parquet(out)
    return out.getvalue()


@pytest.fixture
def save(tmp_path):
    def write(content, name="table.csv"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


CLEAN = as_csv([HEADER, *ROWS])
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
FORMS = {
    "clean": CLEAN,
    "in a Markdown fence": f"```csv\n{CLEAN}```\n",
    "semicolons": as_csv([HEADER, *ROWS], delimiter=";"),
    "tabs": as_csv([HEADER, *ROWS], delimiter="\t"),
    "pipes": as_csv([HEADER, *ROWS], delimiter="|"),
    "all quoted": as_csv([HEADER, *ROWS], quoting=csv.QUOTE_ALL),
    "sep line": "sep=~\n" + as_csv([HEADER, *ROWS], delimiter="~"),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "header case and aliases": as_csv([[" FROM ", "Substitute:", "note"], *ROWS]),
    "empty rows": "\n" + as_csv([HEADER, [], ROWS[0], ["", "", ""], *ROWS[1:], []]),
    "title": as_csv([["Swaps, by us; v2"], [], ["Source", "the kitchen"], HEADER, *ROWS]),
    "comments": "# set: x\n" * 50 + as_csv([HEADER, ROWS[0], ["# checked"], *ROWS[1:]]),
    "repeated header": as_csv([HEADER, ROWS[0], HEADER, *ROWS[1:]]),
    "empty columns": as_csv([["", *row, ""] for row in [HEADER, *ROWS]]),
    "row ends early": as_csv([HEADER, ROWS[0], ROWS[1][:2], ROWS[2]]),
    "spaces around quotes": CLEAN.replace(',"milk, whole"', ', "milk, whole" '),
    "gzip": gzip.compress(CLEAN.encode()),
    "xlsx": as_xlsx(a=[HEADER, *ROWS]),
    "xlsx with more": as_xlsx(a=[["Read me"]], b=[[], ["Swaps"], HEADER, [], *ROWS], hidden=[HEADER], c=[]),
    "parquet": as_parquet(pl.DataFrame(RECORDS)),
    "json lines": "\n\n".join(map(json.dumps, RECORDS)),
    "json array": json.dumps(RECORDS, indent=2),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_clean_table(save, form):
    assert read_table(save(FORMS[form]), COLUMNS).to_dicts() == RECORDS


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "it is empty"),
        ("source,result\na,b\n", r"no column 'target' \(or substitute\) among 'source', 'result'"),
        ("source,target\na,b\n\nmilk, whole,c\n", "row 4: the header has 2 cells and this row 3. Quote"),
        ("source,target\na\n", "row 2: the header has 2 cells and this row 1"),
        ('source,target\na,"b\nb"\nc,"d\ne,f\n', "row 4: a quote is broken"),
        ('source,target\na,"b\nc,"d"\n', "row 2: a quote is broken"),
        ("source,target,Source\na,b,c\n", "two columns are named 'source'"),
        ('{"source": "a", "target": "b"}\n{"source": \n', "row 2: it is not valid JSON"),
        ('{"source": "a", "target": "b"}\n3\n', "row 2: it is not a JSON object"),
        ('{"source": "a", "target": "b", "source": "c"}\n', "row 1: two fields are named 'source'"),
        ('{"source": "\\ud83d", "target": "b"}\n', "half a character"),
        ('{"source": ' + "[" * 100_000, "nested too deeply"),
        (as_xlsx(one=[HEADER], two=[HEADER]), "any of the sheets 'one', 'two'"),
        (FORMS["xlsx"][:-30], "damaged workbook"),
        (FORMS["parquet"][:-30], "Parquet file is damaged"),
        (FORMS["gzip"][:-9], "gzip file is damaged"),
        (CLEAN.encode("utf-16-le"), "Save it as UTF-8"),
        ("<!DOCTYPE html><html>", "a web page"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else repr(value)[:30],
)
def test_a_bad_file_is_refused_with_its_cause(save, content, message):
    with pytest.raises(KgfoodError, match=f"table.csv.*{message}"):
        read_table(save(content), COLUMNS)


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    for path in (tmp_path / "absent.csv", tmp_path):
        with pytest.raises(KgfoodError, match="cannot read it"):
            read_table(path)


@pytest.mark.parametrize(
    "content",
    [
        "Title\n\nsource,target\na,b\n\nc,d\n",
        'source,target\n\n\n"a\na",b\nc,d\n',
        as_xlsx(a=[[], [], ["source", "target"], ["a", "b"], [], ["c", "d"]]),
        '\n\n\n{"source": "a", "target": "b"}\n\n{"Source": "c", "target": "d"}',
    ],
    ids=["plain", "quoted", "xlsx", "json"],
)
def test_rows_have_the_numbers_that_the_user_sees(save, content):
    assert read_table(save(content), COLUMNS, numbered=True)[ROW].to_list() == [4, 6]


@pytest.mark.parametrize(
    ("content", "names"),
    [
        ("Cheese, cottage, lowfat\nMilk, whole, dry\n", ["Cheese, cottage, lowfat", "Milk, whole, dry"]),
        ("Name\nCheese, cottage, lowfat\n007\n", ["Cheese, cottage, lowfat", "007"]),
        ("CHEESE,COTTAGE\nSALT\nMILK,DRY,WHOLE\n", ["CHEESE,COTTAGE", "SALT", "MILK,DRY,WHOLE"]),
        ("My list\n\ningredient\nsalt\n", ["salt"]),
        (
            'name\nsalt\n\n""\n"a, ""b"""\n9" crust\n"Best" jam',
            ["salt", "", 'a, "b"', '9" crust', '"Best" jam'],
        ),
        ("id,name\n1,salt\n2,\n\n3,nan\n", ["salt", "", "nan"]),
        ("a\nb\nc\nd\nfood\n", ["a", "b", "c", "d", "food"]),
        ("Babyfood, apple\nSnacks, food, dry\n", ["Babyfood, apple", "Snacks, food, dry"]),
        ("#10 can tomatoes\nsalt\n", ["#10 can tomatoes", "salt"]),
        ("salt,\nflour,\n", ["salt", "flour"]),
        ("name\n", []),
        ('["salt", "rice"]', ["salt", "rice"]),
        ('{"name": ["salt", "rice"]}\n{"name": null}', ["salt", "rice", ""]),
        (as_xlsx(a=[["salt"], [7]]), ["salt", "7"]),
        (as_parquet(pl.DataFrame({"Zutat": ["salt", None]})), ["salt", ""]),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else repr(value)[:30],
)
def test_lists(save, content, names):
    assert read_list(save(content))["name"].to_list() == names


def test_a_table_with_no_known_heading_is_not_taken_for_a_list(save):
    path = save("id,Zutat,name\n1,Salz,Ada\n")
    assert read_list(path, column="zutat").to_dicts() == [{"id": "1", "name": "Salz", "name_3": "Ada"}]
    with pytest.raises(KgfoodError, match="no column 'Zutta'"):
        read_list(path, column="Zutta")
    with pytest.raises(KgfoodError, match=r"among 'id', 'Zutat'. Choose one with --column"):
        read_list(save("id,Zutat\n1,Salz\n"))


def test_optional_and_odd_columns(save):
    table = read_table(save("a,Fold,a,,*,^x$\n1,2,3,4,5,6\n"), optional={"split": ["fold"], "id": []})
    assert table.columns == ["a", "split", "a_3", "column_4", "column_5", "x$"]


def test_nested_values_pass_through_as_json(save):
    assert read_table(save('{"a": [{"text": "x"}], "b": {"c": true}}')).rows() == [
        (['{"text": "x"}'], '{"c": true}')
    ]


def test_a_stray_cell_in_a_far_corner_is_refused(save):
    sheet = [HEADER, *[[]] * 1_000_000, [None] * 16_000 + ["x"]]
    with pytest.raises(KgfoodError, match="pass the limit"):
        read_table(save(as_xlsx(a=sheet)))


def test_list_cells_stay_lists(save):
    rows = [{"id": 1, "items": ["a ", "b"]}, {"id": None, "items": None}]
    for content in (as_parquet(pl.DataFrame(rows)), "\n".join(map(json.dumps, rows))):
        assert read_table(save(content)).rows() == [("1", ["a", "b"]), ("", [])]


@pytest.mark.parametrize(
    "content",
    [
        "name,v0,v1\n007,0.5,-1e-2\n008,2,\n",
        "name;v0;v1\n007;0,5;-0,01\n008;2;\n",
        as_parquet(pl.DataFrame({"name": ["007", "008"], "v0": [0.5, 2], "v1": [-0.01, None]})),
    ],
    ids=["points", "commas", "parquet"],
)
def test_numbers(save, content):
    table = read_table(save(content), {"name": []}, numbers=True)
    assert table.rows() == [("007", 0.5, -0.01), ("008", 2.0, None)]


def test_vectors_with_no_header_keep_their_first_row(save):
    assert read_table(save("salt,0.5,1\nrice,2,3\n"), numbers=True).rows() == [
        ("salt", 0.5, 1),
        ("rice", 2, 3),
    ]


def test_the_guard_against_formulas_is_undone(save):
    assert read_list(save("name\n'=A1\n'-x\n'nduja\n"))["name"].to_list() == ["=A1", "-x", "'nduja"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("content", ["é", "piña", "½ ¼ ¾ ° ® ™", "œuf – 5 €", "charset=latin1 crème"])
def test_short_texts_are_not_misread(save, content, encoding):
    assert read_text(save(content.encode(encoding))) == content


def test_limits_hold_after_unpacking(save, monkeypatch):
    monkeypatch.setattr(text, "MAX_BYTES", 50_000)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", "a" * 60_000)
    for content in (b"a" * 60_000, gzip.compress(b"a" * 60_000), packed.getvalue()):
        with pytest.raises(KgfoodError, match="more than the limit"):
            read_table(save(content))
    monkeypatch.setattr(header, "MAX_CELLS", 5)
    for form in ("clean", "xlsx", "parquet", "json lines"):
        with pytest.raises(KgfoodError, match="pass the limit"):
            read_table(save(FORMS[form]))


def test_standard_input():
    code = "from kgfood.files.tables import read_list; print(*read_list('-')['name'])"
    result = subprocess.run(
        [sys.executable, "-c", code], input=b"salt\nrice\n", capture_output=True, check=True
    )
    assert result.stdout.strip() == b"salt rice"


cells = st.text(st.sampled_from('ab é,;|"\n\t#0'), max_size=8).map(str.strip)


@quick
@given(st.lists(st.tuples(cells.filter(bool), cells)), st.sampled_from(",;\t|"))
def test_what_a_csv_writer_saves_is_read_back(save, rows, separator):
    assert (
        read_table(save(as_csv([("source", "target"), *rows], delimiter=separator)), COLUMNS).rows() == rows
    )


@quick
@given(st.sampled_from(sorted(FORMS)), st.integers(0, 10_000), st.integers(0, 5), st.binary(max_size=4))
def test_a_damaged_file_gives_a_table_or_a_message(save, form, place, cut, noise):
    data = save(FORMS[form]).read_bytes()
    place %= len(data)
    try:
        table = read_table(save(data[:place] + noise + data[place + cut :]), COLUMNS)
    except KgfoodError as error:
        assert "table.csv" in str(error)
    else:
        assert {"source", "target"} <= set(table.columns)


@pytest.mark.parametrize("name", ["panics.parquet", "aborts.parquet"])
def test_parquet_that_brings_polars_down_gets_one_message(name, capfd):
    """Each is a small table that Polars wrote, with one byte changed."""
    with pytest.raises(KgfoodError, match="Parquet file is damaged"):
        read_table(Path(__file__).with_name("samples") / name)
    assert capfd.readouterr().err == ""
