"""The outlines that the architect has drawn round rooms, as against those of storeys, flats and beds."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import shapely
from shapely import Geometry, Polygon

from ..plans import grown, polygons, share_along
from ..storeys import roomy
from .gaps import Gap
from .lines import Stroke, enclosed, filled

ALONG_THE_WALLS = 0.7


def outlines_by_layer(strokes: Sequence[Stroke], share: float = 0.0) -> dict[str, list[Polygon]]:
    """Of the layers where they are at least this share of all that is drawn."""
    layers = defaultdict(list)
    for stroke in strokes:
        layers[stroke.layer].append(stroke)
    found = {}
    for layer, own in layers.items():
        areas = [*(enclosed(s) for s in own if s.is_closed and not s.fill), *filled([s for s in own if s.fill])]
        if len(areas) >= share * len(own):
            found[layer] = [part.simplify(0.002) for area in areas for part in roomy(area)]
    return {layer: outlines for layer, outlines in found.items() if len(outlines) >= share * len(layers[layer])}


def of_single_rooms(outlines: Sequence[Polygon], cells: Sequence[Polygon], gaps: Sequence[Gap]) -> list[Polygon]:
    """The outline of a flat or a storey takes in several spaces, and the doors between them."""
    spaces = shapely.STRtree([cell.representative_point() for cell in cells])
    doors = shapely.STRtree([gap.plan.centroid for gap in gaps if gap.kind == "door" and not gap.bare])

    def is_single(outline: Polygon) -> bool:
        count = len(spaces.query(outline, "contains"))
        return count < 2 or (count < 4 and not len(doors.query(grown(outline, -0.2), "contains")))

    return list(filter(is_single, outlines))


def follow_the_walls(outlines: Sequence[Polygon], cells: Sequence[Polygon]) -> bool:
    tree = shapely.STRtree(cells)

    def share(outline: Polygon) -> float:
        edges: Geometry = shapely.union_all(shapely.boundary(tree.geometries[tree.query(outline)]))
        return share_along(outline.exterior, edges.buffer(0.05, quad_segs=1))

    return bool(outlines) and float(np.median([*map(share, outlines)])) > ALONG_THE_WALLS


def without_overlaps(outlines: Sequence[Polygon]) -> list[Polygon]:
    """The first of each that is drawn twice. One that others tile is left out, and a room is cut out of a larger."""
    tree, areas = shapely.STRtree(outlines), shapely.area(outlines)
    kept: dict[int, Polygon] = {}
    for n in np.argsort(np.round(areas, 1), kind="stable"):
        if not (smaller := [kept[m] for m in tree.query(outlines[n], "intersects") if m in kept]):
            kept[n] = outlines[n]
        elif (rest := polygons(outlines[n].difference(shapely.union_all(smaller)))) and rest[0].area > 0.5 * areas[n]:
            kept |= {n: rest[0]} if roomy(rest[0]) else {}
    return [kept[n] for n in sorted(kept)]
