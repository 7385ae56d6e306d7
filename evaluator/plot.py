"""Learning curves as a picture."""

from pathlib import Path
from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator, StrMethodFormatter

from evaluator.results import Results
from kgfood.files.write import replacing

_PANELS = {"mrr": "MRR", "hit_at_1": "Hit@1", "hit_at_10": "Hit@10"}
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#333333")  # colour-blind safe
_DASHES = ("-", "--", ":", "-.")
_STYLE: dict[Any, Any] = {
    "text.parse_math": False,
    "svg.hashsalt": "kgfood",
    "axes.spines.top": False,
    "axes.spines.right": False,
}


def draw(results: Results) -> Figure:
    """Each set-up's mean over the runs, with a band of one standard deviation, on a log axis."""
    legend_rows = -(-len(results.curves) // 3)
    with rc_context(_STYLE):
        figure = Figure(figsize=(12, 3.9 + 0.22 * legend_rows), layout="constrained")
        panels = figure.subplots(1, len(_PANELS))
        tables = results.table().partition_by("learner", "tutor", "features")
        for axes, (metric, title) in zip(panels, _PANELS.items(), strict=True):
            for i, (curve, rows) in enumerate(zip(results.curves, tables, strict=True)):
                colour, dash = _COLOURS[i % len(_COLOURS)], _DASHES[i // len(_COLOURS) % len(_DASHES)]
                x, mean, spread = rows["examples"], rows[metric], rows[f"{metric}_std"]
                axes.plot(x, mean, dash, color=colour, marker="o", markersize=3, label=results.title(curve))
                axes.fill_between(x, mean - spread, mean + spread, color=colour, alpha=0.18, linewidth=0)
            counts = sorted({count for curve in results.curves for count in curve.checkpoints})
            if counts[0] == 0:  # a log axis has no place for it, so the first stretch is linear
                axes.set_xscale("symlog", linthresh=10, linscale=0.5)
                axes.set_xlim(left=-1)
            else:
                axes.set_xscale("log")
            if counts[-1] <= 10 * counts[0]:
                axes.set_xticks(counts)
            axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
            axes.xaxis.set_minor_locator(NullLocator())
            axes.set(title=title, xlabel="examples taught", ylim=(0, None))
            axes.grid(alpha=0.25)
        figure.suptitle(results.context(), fontsize=10)
        figure.legend(
            *panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=3, frameon=False
        )
    return figure


def write_plot(results: Results, path: str | Path) -> None:
    """Draw the curves into a PNG, SVG or PDF file."""
    with replacing(path) as draft, rc_context(_STYLE):
        draw(results).savefig(draft, dpi=130)
