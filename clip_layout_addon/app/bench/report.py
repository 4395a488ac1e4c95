"""A measured figure, and the line that shows it."""

from dataclasses import dataclass

NAME_WIDTH = 66


@dataclass(frozen=True)
class Figure:
    name: str
    value: float | None  # None where it cannot be measured on this computer
    unit: str = ""
    most: float | None = None  # its target, on two cores
    least: float | None = None

    @property
    def met(self) -> bool | None:
        if self.value is None or (self.most is None and self.least is None):
            return None
        return (self.most is None or self.value <= self.most) and (self.least is None or self.value >= self.least)

    def __str__(self) -> str:
        if self.value is None:
            return f"{self.name:{NAME_WIDTH}} not measured"
        digits = ".0f" if self.value >= 100 else ".3g"
        line = f"{self.name:{NAME_WIDTH}} {self.value:8{digits}} {self.unit:3}"
        if self.met is None:
            return line.rstrip()
        target = f"at least {self.least:g}" if self.most is None else f"at most {self.most:g}"
        return f"{line} {target}: {'met' if self.met else 'MISSED'}"


def rounded(value: float | None) -> str:
    """To two digits, which is all that repeats between runs."""
    if value is None:
        return ""
    return f"{value:,.0f}" if value >= 9.95 else f"{value:.1f}" if value >= 0.995 else f"{value:.2f}"


def markdown_row(*cells: str) -> str:
    return "| " + " | ".join(cells) + " |"


def markdown_head(*titles: str) -> str:
    return markdown_row(*titles) + "\n|" + "---|" * len(titles)
