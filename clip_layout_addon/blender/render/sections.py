"""What a view from outside keeps of a building, and the solid cores that show where its walls are cut."""

from collections.abc import Collection as Several
from collections.abc import Iterator, Mapping
from itertools import chain, pairwise

import bpy
from mathutils import Vector

from ...domain.room import Point
from ..build.shell import SLAB, Shell
from ..build.shell.joinery import REVEAL
from ..build.shell.walls import PRISM, Span, Wall, within
from .clipping import Prism
from .masonry import Masonry, spans_in

STUMP = 0.1  # the height that is left of a wall that is cut away
BEYOND, BEFORE = 0.04, 0.1  # what is kept behind a wall, and what goes with one that is cut away: sills and handles
WITHIN, LID = 0.004, 0.01  # how far inside its wall's faces a core lies, and its thickness

Corners = dict[Wall, tuple[Vector, Vector]]


def _rings(shell: Shell) -> Iterator[list[Wall]]:
    first = 0
    for ring in shell.rings:
        yield shell.walls[first : (first := first + len(ring))]


def moved_out(shell: Shell, depths: Mapping[Wall, float]) -> Corners:
    """The ends of each wall's line, when each is moved out of the room by its depth."""
    moved: Corners = {}
    for ring in _rings(shell):
        corners = []
        for before, wall in pairwise([ring[-1], *ring]):
            if abs(turn := before.direction.cross(wall.direction)) > 0.3:
                shift = (before.direction * depths[wall] - wall.direction * depths[before]) / turn
            else:
                shift = -(before.inward + wall.inward).normalized() * max(depths[before], depths[wall])
            corners.append(wall.start + shift)
        moved |= dict(zip(ring, pairwise([*corners, corners[0]]), strict=True))
    return moved


def outline(shell: Shell, depths: Mapping[Wall, float]) -> list[Point]:
    corners = moved_out(shell, depths)
    return [corners[wall][0][:] for wall in next(_rings(shell))]


def kept_of(shell: Shell, masonry: Masonry, cut: Several[Wall], top: float) -> list[Prism]:
    """The room with its walls, of which those that are `cut` are stumps."""
    backs = {wall: faces[1] + BEYOND if faces else 0.0 for wall, faces in masonry.faces.items()}
    backs |= dict.fromkeys(masonry.missing, REVEAL + WITHIN)  # the windows of a shell stand out behind it
    above = backs | dict.fromkeys(cut, -BEFORE)
    return [Prism(outline(shell, backs), -SLAB - 0.001, STUMP), Prism(outline(shell, above), STUMP, top)]


def cores(shell: Shell, masonry: Masonry, cut: Several[Wall], top: float, lift: float = 0.0) -> bpy.types.Mesh:
    """Lids and ends for the hollow walls. Tops at exactly one height would render black, so a room's have a `lift`."""
    faces = {wall: (span[0] + WITHIN, span[1] - WITHIN) if span else (0.0, 0.0) for wall, span in masonry.faces.items()}
    above = faces | dict.fromkeys(cut, (-BEFORE - 0.001,) * 2)
    ends = [end for wall in cut for end in (wall.start, wall.end)]
    points: list[tuple[float, ...]] = []
    for depths, bottom, level in ((faces, -SLAB, STUMP), (above, STUMP, top)):
        front, back = (moved_out(shell, {wall: span[side] for wall, span in depths.items()}) for side in (0, 1))
        for n, wall in enumerate(wall for wall in shell.walls if depths[wall][0] != depths[wall][1]):
            lid, end = level + 5e-4 + lift + n % 3 * 1e-4, min(BEFORE + LID, wall.length / 2)
            parts = [((0.0, wall.length), (bottom if depths is faces else level - LID, lid))]
            if depths is above:
                spans = ((wall.start, (0.0, end)), (wall.end, (wall.length - end, wall.length)))
                parts += [(along, (bottom, level - LID)) for corner, along in spans if corner in ends]
            for along, heights in (block for part in parts for block in _blocks(shell, wall, *part)):
                plan = [
                    corners[wall][at > 0] if at in (0.0, wall.length) else wall.at(at, -depth)
                    for corners, depth, order in ((back, depths[wall][1], 1), (front, depths[wall][0], -1))
                    for at in along[::order]
                ]
                points += [(*corner, z) for z in heights for corner in plan]
    mesh = bpy.data.meshes.new("Section")
    mesh.from_pydata(points, [], [[n + k for k in face] for n in range(0, len(points), 8) for face in PRISM])
    return mesh


def _blocks(shell: Shell, wall: Wall, along: Span, z: Span) -> Iterator[tuple[Span, Span]]:
    """That part of the wall, round its openings."""
    holes = [(*span, o) for o, (a, b) in spans_in(shell, wall) for span in within([(a - WITHIN, b + WITHIN)], along)]
    for left, right in pairwise(sorted({*along, *chain.from_iterable(hole[:2] for hole in holes)})):
        gaps = sorted((o.bottom - 0.015, o.top + WITHIN) for a, b, o in holes if a <= left and right <= b)
        bottom = z[0]
        for gap_bottom, gap_top in [*gaps, (z[1], z[1])]:
            if bottom < (top := min(gap_bottom, z[1])):
                yield (left, right), (bottom, top)
            bottom = max(bottom, gap_top)
