from pathlib import Path

import polars as pl
import pytest

from kgfood.files.tables import read_table
from kgfood.files.write import csv_text, replacing, write_table


def test_text_stays_text_in_a_spreadsheet_and_numbers_stay_numbers():
    frame = pl.DataFrame({"=name": ["=1+1", "@x", "-y", "a-b", None], "n": [-1, 2, 3, 4, 5]})
    assert csv_text(frame).splitlines() == ["'=name,n", "'=1+1,-1", "'@x,2", "'-y,3", "a-b,4", ",5"]


def test_guarded_text_reads_back_as_it_was():
    names = ["=1+1", "'=1+1", "''-2", "'tis", "@home"]
    write_table(pl.DataFrame({"name": names, "n": range(5)}), Path("names.csv"))
    assert read_table(Path("names.csv"))["name"].to_list() == names


def test_lists_become_json():
    assert csv_text(pl.DataFrame({"v": [[1, 2], None], "n": [1, 2]})).splitlines() == [
        "v,n",
        '"[1,2]",1',
        ",2",
    ]


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    path = Path("kept.txt")
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
