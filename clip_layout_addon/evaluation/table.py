"""The figures as a Markdown table."""

from collections.abc import Mapping
from statistics import mean, stdev

Figures = dict[str, list[float]]  # a value for each seed
DECIMALS = {"FID": 1, "CLIP-FID": 2, "Category KL": 3, "Pieces in a room": 1}  # all others are shares


def _cell(name: str, values: list[float]) -> str:
    if not values:
        return ""
    scale, unit, decimals = (1, "", DECIMALS[name]) if name in DECIMALS else (100, "%", 1)
    spread = f" ± {scale * stdev(values):.{decimals}f}" if len(values) > 1 else ""
    return f"{scale * mean(values):.{decimals}f}{unit}{spread}"


def table(results: Mapping[str, Figures]) -> str:
    names = dict.fromkeys(name for figures in results.values() for name in figures)
    rows = [["", *(model.replace("|", r"\|") for model in results)]]
    rows += [[name, *(_cell(name, figures.get(name, [])) for figures in results.values())] for name in names]
    widths = [max(3, *map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(c.ljust(w) for c, w in zip(row, widths, strict=True))} |" for row in rows)
