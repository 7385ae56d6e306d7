"""Results as one self-contained HTML page."""

import base64
from collections.abc import Mapping
from html import escape
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from string import Template

import polars as pl

from evaluator.analysis import paired_differences, seen_and_unseen
from evaluator.plot import draw
from evaluator.results import Results
from kgfood import __version__
from kgfood.files.write import replacing


def write_report(
    results: Results, path: str | Path, paper_tables: Mapping[str, pl.DataFrame] | None = None
) -> None:
    """Write the curves, the tables, paired intervals, seen and unseen pairs, and the provenance."""
    sections = [
        *(
            (title, "" if "note" in table else "Ours, with the paper's in brackets.", table)
            for title, table in (paper_tables or {}).items()
        ),
        (
            "Results",
            "Each metric's mean over the runs, ± its standard deviation. Ties count in random order.",
            results.summary(),
        ),
        (
            "Paired differences",
            "The difference in MRR between two set-ups on the same examples, with a 95% confidence interval "
            "over recipes and runs. An interval that holds 0 shows no difference. Each stands alone: "
            "there is no correction for comparing many. It takes at least two set-ups.",
            paired_differences(results),
        ),
        (
            "Seen and unseen pairs",
            "An example is seen if its source and target had been taught together by then. "
            "The share is the per cent of examples in that group.",
            seen_and_unseen(results),
        ),
        ("Provenance", f"kgfood {__version__}, seed {results.seed}.", _provenance(results)),
    ]
    picture = BytesIO()
    draw(results).savefig(picture, format="svg", metadata={"Date": None})
    page = Template((files("evaluator") / "report.html").read_text("utf-8")).substitute(
        context=escape(results.context()),
        curves=f"data:image/svg+xml;base64,{base64.b64encode(picture.getvalue()).decode()}",
        sections="\n".join(
            f"<h2>{escape(title)}</h2>\n<p>{escape(text)}</p>\n{_table(table)}"
            for title, text, table in sections
        ),
    )
    with replacing(path) as draft:
        draft.write_text(page, "utf-8")


def _provenance(results: Results) -> pl.DataFrame:
    return pl.DataFrame(
        {"step": step}
        | {
            part: "\n".join(f"{key}: {value}" for key, value in values.items())
            for part, values in (
                ("settings", record.choices),
                ("counts", record.counts),
                ("inputs", record.inputs),
            )
        }
        for step, record in results.provenance.items()
    )


def _table(frame: pl.DataFrame) -> str:
    def row(tag: str, values: tuple[object, ...]) -> str:
        cells = (
            f"<{tag}{' class=number' if kind.is_numeric() else ''}>{_text(value)}</{tag}>"
            for value, kind in zip(values, frame.dtypes, strict=True)
        )
        return f"<tr>{''.join(cells)}</tr>\n"

    if frame.is_empty():
        return ""
    body = "".join(row("td", values) for values in frame.iter_rows())
    return f'<div class="scroll" tabindex="0"><table>\n{row("th", tuple(frame.columns))}{body}</table></div>'


def _text(value: object) -> str:
    return escape(f"{value:.2f}" if isinstance(value, float) else "" if value is None else str(value))
