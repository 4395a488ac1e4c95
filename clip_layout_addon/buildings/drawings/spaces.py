"""From the lines of each role to the plans of rooms, and the gaps between them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import shapely
from shapely import Geometry, Polygon

from ...domain.limits import DRAWING_CROSSINGS, DRAWING_WALLS
from ...domain.room import MAX_SIDE
from ..plans import grown, is_wide, sides
from .cells import find_cells
from .gaps import MASSIVE, THICKEST, Gap, Jambs, distinct, drawn_along, hinged_doors
from .lines import Stroke, crossings, filled, linework, segments
from .outlines import follow_the_walls, of_single_rooms, outlines_by_layer, without_overlaps
from .stamps import Stamp, is_outdoors, parted, within
from .swings import LEAVES, Swing, find_swings
from .unlayered import walls_among

LARGEST_SYMBOL = 3.5  # a larger block may hold walls
LARGEST_SHAFT = 4.0  # m²
ADVICE = ". Say which layers hold the walls, and which to ignore"


@dataclass(frozen=True)
class Spaces:
    plans: list[Polygon]
    gaps: list[Gap]
    walls: list[Geometry]  # lines and areas
    outlined: list[str]  # the layers whose outlines were used
    too_long: int  # spaces that were left out for their length


def find_spaces(drawn: Mapping[str, Sequence[Stroke]], stamps: Sequence[Stamp]) -> Spaces:
    """Layers with the name of walls may hold only some of them, so the mixed ones are tried too."""
    solid = {role: [stroke for stroke in drawn[role] if not stroke.dashed] for role in ("walls", "mixed")}
    swings = _swings(drawn)
    walls, mixed = (_without(solid[role], swings) for role in ("walls", "mixed"))
    _check_limits(walls)
    hatched = [area for area in filled(walls) if not is_wide(area, 3 * THICKEST)]
    found = _within(drawn, stamps, swings, [*linework(walls), *hatched], np.empty((0, 2, 2)))
    named = sum(bool(within(plan, stamps)) for plan in found.plans)
    is_whole = found.plans and 2 * named >= sum(bool(stamp.room_type) for stamp in stamps)
    if is_whole or not (mixed := _without_symbols(mixed)):
        return found
    _check_limits(mixed)
    lines = [*walls, *mixed]
    jambs = Jambs(segments(lines))
    doorways = [door.plug(0.15) for door in hinged_doors(swings, jambs, jambs, _thresholds(drawn))]
    areas, panes = walls_among(lines, doorways)
    between = _within(drawn, stamps, swings, [*areas, *found.walls], panes)
    if between.plans or found.plans:
        return max(found, between, key=lambda spaces: len(spaces.plans))
    return _within(drawn, stamps, swings, list(linework(lines)), panes)  # each wall is one line


def _check_limits(strokes: Sequence[Stroke]) -> None:
    DRAWING_WALLS.check("The drawing", len(pairs := segments(strokes)), ADVICE)
    DRAWING_CROSSINGS.check("The drawing", crossings(pairs, DRAWING_CROSSINGS.most), ADVICE)


def _swings(drawn: Mapping[str, Sequence[Stroke]]) -> list[Swing]:
    """Away from the doors' own layers, an arc without a leaf is a rounded corner or a basin."""
    others = [swing for swing in find_swings([*drawn["mixed"], *drawn["walls"]]) if any(swing.leaves)]
    glazed = [swing for swing in find_swings(drawn["windows"]) if swing.radius > 0.7 and not drawn["doors"]]
    return [s for s in (*find_swings(drawn["doors"]), *others, *glazed) if LEAVES[0] < s.radius < LEAVES[1]]


def _thresholds(drawn: Mapping[str, Sequence[Stroke]]) -> Jambs:
    boxes = (s for s in drawn["mixed"] if len(s.points) == 5 and np.ptp(s.points, axis=0).max() < LEAVES[1])
    return Jambs(segments([*drawn["doors"], *boxes]))


def _without(strokes: Sequence[Stroke], swings: Sequence[Swing]) -> list[Stroke]:
    """Without the arcs and leaves of doors."""
    leaves = (shapely.LineString([swing.hinge, end]) for swing in swings for end in swing.ends[list(swing.leaves)])
    near = shapely.STRtree([leaf.buffer(0.05, cap_style="square") for leaf in leaves])
    arcs = {swing.stroke for swing in swings}
    touched, kept = set(near.query(linework(strokes), "intersects")[0].tolist()), []
    for n, stroke in enumerate(strokes):
        if n not in touched or stroke.fill or len(stroke.points) > 6:
            kept += [] if stroke in arcs else [stroke]
        else:
            pairs = (pair for pair in segments([stroke]) if not len(near.query(shapely.LineString(pair), "within")))
            kept += [replace(stroke, points=pair) for pair in pairs]
    return kept


def _without_symbols(strokes: Sequence[Stroke]) -> list[Stroke]:
    """Blocks of furniture. A window's is long and thin, and stays."""
    blocks: dict[tuple[str, ...], float] = {}
    for stroke in (stroke for stroke in strokes if stroke.blocks):
        box = shapely.linestrings(stroke.points).buffer(0.001, quad_segs=1)
        across, along = sides(box)
        worth = 2 if along > LARGEST_SYMBOL else 1 if across > THICKEST - 0.2 else 0
        blocks[stroke.blocks] = max(blocks.get(stroke.blocks, 0), worth)
    return [stroke for stroke in strokes if blocks.get(stroke.blocks) != 1]


def _within(
    drawn: Mapping[str, Sequence[Stroke]],
    stamps: Sequence[Stamp],
    swings: Sequence[Swing],
    walls: list[Geometry],
    panes: np.ndarray,
) -> Spaces:
    named, unnamed = outlines_by_layer(drawn["rooms"]), outlines_by_layer(drawn["mixed"], share=0.5)
    glazing = np.concatenate([segments(_without(drawn["windows"], swings)), panes])
    faces = _edges(walls or [outline for outlines in named.values() for outline in outlines])
    jambs = Jambs(faces)
    windows = list(drawn_along("window", glazing, jambs))
    doors = hinged_doors(swings, jambs, Jambs(_edges([gap.plan for gap in windows])), _thresholds(drawn))
    sectors = shapely.STRtree([grown(shapely.multipoints([s.hinge, *s.ends]).convex_hull, 0.12) for s in swings])
    leaves = segments(_without(drawn["doors"], swings))
    leaves = np.delete(leaves, sectors.query(shapely.linestrings(leaves), "within")[0], axis=0)
    gaps = distinct([*doors, *drawn_along("door", leaves, jambs), *windows])
    cells, bare = find_cells([*walls, *linework(drawn["railings"])], gaps) if walls else ([], [])
    symbols = shapely.STRtree(shapely.linestrings(segments(drawn["doors"], 0.3)))
    gaps += [replace(gap, bare=not len(symbols.query(gap.plan, "dwithin", 0.08))) for gap in bare]
    layers = {layer: of_single_rooms(outlines, cells, gaps) for layer, outlines in (named | unnamed).items()}
    layers = {k: v for k, v in layers.items() if v and (k in named or _are_rooms(v, cells, stamps, bool(walls)))}
    plans = without_overlaps([outline for outlines in layers.values() for outline in outlines])
    taken = shapely.union_all(plans)
    rest = [part for cell in cells if (cell & taken).area < 0.3 * cell.area for part in parted(cell, stamps)]
    doorways = shapely.STRtree([gap.plug(-0.4 * gap.width) for gap in gaps if gap.kind == "door"])
    reached = shapely.STRtree([gap.plan for gap in gaps])

    def is_a_room(cell: Polygon) -> bool:
        """Not a shaft, the inside of a massive wall, nor the frame round the drawing."""
        ways_in = reached if cell.area > LARGEST_SHAFT and is_wide(cell, MASSIVE) else doorways
        is_used = not gaps or len(ways_in.query(cell, "dwithin", 0.1)) or within(cell, stamps)
        return bool(is_used) and not any(Polygon(ring).contains(other) for ring in cell.interiors for other in rest)

    plans += [max(shapely.get_parts(p.difference(taken)), key=shapely.area) for p in rest if is_a_room(p)]
    gaps = _with_sliding_doors(gaps, plans, stamps) if len(panes) else gaps
    fitting = [plan for plan in plans if sides(plan)[1] < MAX_SIDE]
    return Spaces(fitting, gaps, walls, list(layers), too_long=len(plans) - len(fitting))


def _with_sliding_doors(gaps: Sequence[Gap], plans: Sequence[Polygon], stamps: Sequence[Stamp]) -> list[Gap]:
    """Without layers they look like windows, but have a room on both sides."""
    indoors = shapely.STRtree([p for p in plans if not any(is_outdoors(stamp.name) for stamp in within(p, stamps))])
    between = (gap.width < LEAVES[1] and len(indoors.query(gap.plan, "dwithin", 0.05)) > 1 for gap in gaps)
    return [replace(gap, kind="door") if inner else gap for gap, inner in zip(gaps, between, strict=True)]


def _are_rooms(outlines: Sequence[Polygon], cells: Sequence[Polygon], stamps: Sequence[Stamp], walled: bool) -> bool:
    """On a layer whose name does not say so. Without walls, each has a name of its own and lies in no other."""
    if walled:
        return follow_the_walls(outlines, cells)
    apart = shapely.union_all(outlines).area > 0.9 * sum(outline.area for outline in outlines)
    named = sum(len(within(outline, stamps)) == 1 for outline in outlines)
    return apart and named > max(1, 0.7 * len(outlines)) and 2 * named > len(stamps)


def _edges(shapes: Sequence[Geometry]) -> np.ndarray:
    lines = [ring for shape in shapes for ring in (shapely.get_rings(shape) if shape.area else [shape])]
    return segments(Stroke(shapely.get_coordinates(line), "") for line in lines)
