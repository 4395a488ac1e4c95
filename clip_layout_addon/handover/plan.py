"""A plan to scale, with its dimensions, title and scale bar, as PDF, SVG or PNG."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import shapely
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from shapely import LineString

from ..buildings.drawings.fabric import OUTDOORS, fabric_of, plan_of
from ..domain.errors import ClipLayoutError
from ..domain.files import atomic
from ..domain.limits import PLAN_ROOMS
from ..domain.room import Room
from ..rules.outline import check_outlines
from .captions import caption, number
from .drafting import draft
from .files import MARK, check_plan
from .measures import IMPERIAL, METRIC, Measures
from .naming import caption_of, title_of
from .pen import Pen, house_style
from .sheets import ADVICE, Sheet, sheets_of, squared

MARGIN, FOOTER, DIMENSIONS = 10.0, 26.0, 10.0  # millimetres
DPI = 200
KEY_LINES, GAP = 3, "    "
DISCLAIMER = "Sizes are measured between the walls. Furniture is shown for illustration."

Bounds = tuple[float, float, float, float]


def write_plan(
    path: Path, rooms: Sequence[Room], feet: bool = False, title: str = "", overwrite: bool = False
) -> list[Path]:
    """A PDF has a page for each sheet. In the other formats the second is NAME-2, and so on."""
    check_plan(path, overwrite)
    if not rooms:
        raise ClipLayoutError("A plan needs a room")
    PLAN_ROOMS.check("The plan", len(rooms), ADVICE)
    check_outlines(list(rooms))
    sheets = sheets_of(rooms)
    storeys = len({round(sheet.level) for sheet in sheets}) > 1
    figures = (_draw(sheet, IMPERIAL if feet else METRIC, title, storeys) for sheet in sheets)
    if (suffix := path.suffix.lower()[1:]) == "pdf":
        with house_style(), atomic(path) as partial, PdfPages(partial, metadata={"Creator": MARK}) as pages:
            for figure in figures:
                pages.savefig(figure)
        return [path]
    paths = [path, *(path.with_stem(f"{path.stem}-{n + 1}") for n in range(1, len(sheets)))]
    for each in paths:
        check_plan(each, overwrite)
    with house_style(), ExitStack() as written:
        for each, figure in zip(paths, figures, strict=True):
            figure.savefig(written.enter_context(atomic(each)), format=suffix, dpi=DPI, metadata={"Creator": MARK})
    return paths


def thumbnail(room: Room, width: int, height: int) -> np.ndarray:
    """RGBA pixels of one room, without any text."""
    fabric = fabric_of(rooms := squared([room]))
    left, near, right, far = fabric.footprint.bounds
    paper = width * 25.4 / DPI, height * 25.4 / DPI
    mm = 1.05 * max((right - left) / paper[0], (far - near) / paper[1])
    with house_style():
        pen = Pen(paper, 1000 * mm, ((left + right - paper[0] * mm) / 2, (near + far - paper[1] * mm) / 2))
        draft(pen, rooms, fabric)
        (figure := pen.finish()).set_dpi(DPI)
        (canvas := FigureCanvasAgg(figure)).draw()
        return np.array(canvas.buffer_rgba())


def _draw(sheet: Sheet, measures: Measures, title: str, storeys: bool) -> Figure:
    rooms, fabric = sheet.rooms, fabric_of(sheet.rooms)
    outward = [h.plan.buffer(0.9) for h in fabric.holes if h.beyond is None and h.opening.extra.get("swing") == "out"]
    bounds = tuple(shapely.total_bounds([fabric.footprint, *outward]))
    pen, paper, scale = _paper_for(bounds, measures)
    taken, key = draft(pen, rooms, fabric), list[str]()
    tree = shapely.STRtree([shape for shape, _ in taken])
    for room in rooms:
        plan, name = plan_of(room), caption_of(room)
        own = [taken[n] for n in tree.query(plan)]
        if not caption(pen, plan, name, own, measures) and number(pen, plan, str(len(key) + 1), own):
            key.append(f"{len(key) + 1} {name}, {measures.area(plan.area)}")
    inside = [plan_of(room) for room in rooms if not room.extra.get(OUTDOORS)]
    _dimensions(pen, shapely.total_bounds(inside or [fabric.footprint]), bounds, measures)
    heading = title or (title_of(rooms[0]) if len(rooms) == 1 else "Floor plan")
    facts = [f"Floor area {measures.area(sum(plan.area for plan in inside))}"] if inside else []
    if outside := sum(plan_of(room).area for room in rooms if room.extra.get(OUTDOORS)):
        facts.append(f"Outdoors {measures.area(outside)}")
    if storeys:
        facts.append(f"Level {'−' if sheet.level < -0.005 else '+'}{measures.length(abs(sheet.level))}")
    _footer(pen, heading, facts, key, f"Scale 1:{scale} on {paper}", measures)
    return pen.finish()


def _paper_for(bounds: Bounds, measures: Measures) -> tuple[Pen, str, int]:
    """The largest usual scale on the smaller paper, either way up, unless that is too small to read."""
    left, near, right, far = bounds
    options = []
    for n, (name, sides) in enumerate(measures.papers.items()):
        for width, height in (sides, sides[::-1]):
            free = width - 2 * MARGIN - DIMENSIONS, height - 2 * MARGIN - DIMENSIONS - FOOTER
            least = 1000 * max((right - left) / free[0], (far - near) / free[1])
            scale = next((scale for scale in measures.scales if scale >= least), 1000 * int(least / 1000 + 1))
            options.append(((max(scale, measures.legible), n, scale, least), name, (width, height)))
    (_, _, scale, _), name, (width, height) = min(options)
    mm = scale / 1000
    corner = (left + right - (width + DIMENSIONS) * mm) / 2, (near + far - (height + FOOTER - DIMENSIONS) * mm) / 2
    return Pen((width, height), scale, corner), name, scale


def _dimensions(pen: Pen, inside: Sequence[float], drawn: Bounds, measures: Measures) -> None:
    """Over all rooms, from wall to wall. The outer walls' own thickness is not known."""
    left, near, right, far = inside
    x, y, mm = drawn[0] - 6 * pen.mm, drawn[3] + 6 * pen.mm, pen.mm
    for a, b, out, turn in (((left, y), (right, y), (0, mm), 0), ((x, near), (x, far), (-mm, 0), 90)):
        ends, step = np.array([a, b]), np.array(out)
        pen.draw(LineString(ends), "thin")
        for end in ends:
            pen.draw(LineString([end + 1.5 * step, end - 4.5 * step]), "thin")
            pen.draw(LineString([end - 0.9 * mm, end + 0.9 * mm]), "line")
        length = measures.length(float(np.linalg.norm(ends[1] - ends[0])))
        pen.write(length, tuple(ends.mean(axis=0) + 2.2 * step), 7.5, turn=turn)


def _small_print(pen: Pen, entries: list[str], y: float) -> None:
    """In up to three lines. It says how many entries found no place."""
    room = (pen.paper[0] - 2 * MARGIN) * pen.mm
    size = 6 if pen.width(GAP.join(entries), 6) < room else 4.5
    lines, used = [list[str]()], 0.0
    for entry in (pen.fitted(entry, size, room / 2) for entry in entries):
        if (used := used + pen.width(entry + GAP, size)) > room and size < 6:
            lines, used = [*lines, []], pen.width(entry + GAP, size)
        lines[-1].append(entry)
    if left_out := sum(map(len, lines[KEY_LINES:])):
        lines[KEY_LINES - 1][-1] = f"and {left_out + 1} more"
    for n, line in enumerate(lines[:KEY_LINES]):
        pen.write(GAP.join(line), pen.at(MARGIN, y - 2.2 * n), size, align="left")


def _footer(pen: Pen, heading: str, facts: list[str], key: list[str], scale: str, measures: Measures) -> None:
    right, top = pen.paper[0] - MARGIN, MARGIN + FOOTER - 6
    pen.draw(LineString([pen.at(MARGIN, top), pen.at(right, top)]), "line")
    room = (right - MARGIN - 80) * pen.mm
    pen.write(pen.fitted(heading, 13, room, bold=True), pen.at(MARGIN, top - 6), 13, bold=True, align="left")
    pen.write(pen.fitted("   ·   ".join(facts), 8.5, room), pen.at(MARGIN, top - 12), 8.5, align="left")
    _small_print(pen, key or [DISCLAIMER], top - 18)
    steps = (0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500)
    step = max((step for step in steps if 5 * step * measures.unit / pen.mm <= 68), default=steps[0])
    part = step * measures.unit / pen.mm
    start = right - 5 - 5 * part
    for n in range(6):
        x = start + n * part
        pen.write(f"{n * step:g}" + (f" {measures.symbol}" if n == 5 else ""), pen.at(x, top - 4.5), 6)
        if n < 5:
            bar = shapely.box(*pen.at(x, top - 8), *pen.at(x + part, top - 6.6))
            pen.draw(bar, "frame")
            pen.draw(bar, "line" if n % 2 else "wall")
    pen.write(scale, pen.at(right - 5, top - 12), 7, align="right")
