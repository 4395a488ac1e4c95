"""What a layer holds whose name does not say, by the shapes on it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
import shapely

from ..plans import grown
from .gaps import NARROWEST, Jambs, drawn_along
from .lines import Stroke, crossings, lengths, linework, segments
from .swings import LEAVES, find_swings
from .unlayered import strips_among

LEAST_WALLS = 12.0  # metres of line
MOST_LINES, MOST_CROSSINGS = 20_000, 3000


def roles_by_contents(drawn: Mapping[str, Sequence[Stroke]]) -> dict[str, str]:
    """Of mixed layers, for the roles that no layer is named for. A layer must hold little else."""
    layers = defaultdict(list)
    for stroke in drawn["mixed"]:
        layers[stroke.layer].append(stroke)
    tried = {name: own for name, own in layers.items() if len(layers) > 1 and _is_sparse(segments(own))}
    roles = {name: "doors" for name, own in tried.items() if not drawn["doors"] and _are_doors(own)}
    if not drawn["walls"]:
        roles |= {name: "walls" for name, own in tried.items() if name not in roles and _are_walls(own)}
    walls = [*drawn["walls"], *(stroke for name, role in roles.items() if role == "walls" for stroke in layers[name])]
    if walls and not drawn["windows"]:
        jambs = Jambs(segments(walls))
        roles |= {name: "windows" for name, own in tried.items() if name not in roles and _are_windows(own, jambs)}
    return roles


def _is_sparse(pairs: np.ndarray) -> bool:
    """Unlike tiles or hatching that are drawn line by line."""
    return len(pairs) < MOST_LINES and crossings(pairs, MOST_CROSSINGS) <= MOST_CROSSINGS


def _are_doors(strokes: Sequence[Stroke]) -> bool:
    radii = [s.radius for s in find_swings(strokes) if any(s.leaves) and LEAVES[0] < s.radius < LEAVES[1]]
    return 12 * sum(radii) > lengths(segments(strokes)).sum()  # a door has an arc, a leaf, a frame and a threshold


def _are_walls(strokes: Sequence[Stroke]) -> bool:
    """Its lines run along thin strips, and those lie all round a space that is much larger than they are."""
    lines = shapely.union_all(linework(strokes))
    if lines.length < LEAST_WALLS:
        return False
    strips, panes = strips_among(strokes)
    along = (lines & grown(strips, 0.02)).length > 0.7 * lines.length
    glazed = shapely.area(panes).sum() > 0.5 * strips.area
    return along and not glazed and 0.005 < strips.area / strips.convex_hull.area < 0.4 and _is_long(strips)


def _is_long(strips: shapely.Geometry) -> bool:
    """As against worktops and the rims of baths, which are strips too."""
    return strips.length > 1.2 * strips.convex_hull.length and shapely.length(shapely.get_parts(strips)).max() > 7


def _are_windows(strokes: Sequence[Stroke], jambs: Jambs) -> bool:
    """Its lines lie in the thickness of the walls, and not just on their faces as the outlines of rooms do."""
    pairs = segments([stroke for stroke in strokes if not stroke.fill])
    gaps = [gap for gap in drawn_along("window", pairs, jambs) if gap.width < 6 and jambs.thickness(gap)]
    held = shapely.STRtree([grown(gap.plan, 0.1) for gap in gaps]).query(shapely.linestrings(pairs), "within")[0]
    if not gaps or lengths(pairs[np.unique(held)]).sum() < 0.8 * lengths(pairs).sum():
        return False
    long = pairs[lengths(pairs) > NARROWEST["window"]]
    return sum(jambs.distance(pair.mean(axis=0)) > 0.02 for pair in long) > 0.7 * len(gaps)
