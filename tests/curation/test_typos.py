from pathlib import Path

import pytest

from kgfood import KgfoodError, accept, import_verdicts, query


def test_a_mistyped_class_in_a_sheet_overturns_no_verdict(store):
    right = accept(store, "butter")
    Path("sheet.csv").write_text("name,class_id,verdict\nbutter,buter,accept\n")
    with pytest.raises(KgfoodError, match=r"row 2.*'buter'"):
        import_verdicts(store, "sheet.csv")
    Path("sheet.csv").write_text("name,class_id,verdict\nbutter,STARTER:9999999,accept\n")
    import_verdicts(store, "sheet.csv")
    assert (
        query(store, "select class_id from named_links where ingredient = 'butter' and curated").item()
        == right
    )
