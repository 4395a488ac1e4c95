"""Doors and windows."""

from mathutils import Vector

from ....domain.room import Opening
from .solids import Solid
from .walls import THICKNESS, Span, Wall

FRAME = 0.06
SASH = 0.035


def joinery(wall: Wall, opening: Opening, span: Span, proud: float) -> Solid:
    """`proud` is how far the frame stands out. Frames that overlap would render black if it were the same for both."""
    solid = Solid()
    (left, right), bottom, top = span, opening.bottom, opening.top
    depth, between = (-THICKNESS - proud, proud), (left + FRAME, right - FRAME)
    solid.board("Trim", wall, (left - 0.001, left + FRAME), depth, (bottom, top + 0.001), upright=True)
    solid.board("Trim", wall, (right - FRAME, right + 0.001), depth, (bottom, top + 0.001), upright=True)
    solid.board("Trim", wall, between, depth, (top - FRAME, top + 0.001))
    leaves = max(1, round((right - left) / (0.95 if opening.kind == "door" else 0.7)))
    width = (between[1] - between[0]) / leaves
    a_is_right = wall.direction.dot(Vector(opening.a) - Vector(opening.b)) > 0
    hinged_right = leaves == 1 and opening.extra.get("hinge") == ("a" if a_is_right else "b")
    if opening.kind == "window":
        solid.board("Trim", wall, between, depth, (bottom, bottom + FRAME / 2))
    for n in range(leaves):
        leaf = (between[0] + n * width + 0.002, between[0] + (n + 1) * width - 0.002)
        if opening.kind == "door":
            _door(solid, wall, leaf, (bottom + 0.006, top - FRAME - 0.003), handle_left=n % 2 == 1 or hinged_right)
        else:
            _framed(solid, wall, leaf, (-0.085, -0.045), (bottom + FRAME / 2, top - FRAME), SASH)
            solid.board("Glass", wall, leaf, (-0.066, -0.064), (bottom + FRAME, top - FRAME - 0.01))
    return solid


def _framed(solid: Solid, wall: Wall, along: Span, depth: Span, z: Span, width: float) -> None:
    for stile in ((along[0], along[0] + width), (along[1] - width, along[1])):
        solid.board("Trim", wall, stile, depth, z, upright=True)
    for rail in ((z[0], z[0] + width), (z[1] - width, z[1])):
        solid.board("Trim", wall, (along[0] + width, along[1] - width), depth, rail)


def _door(solid: Solid, wall: Wall, along: Span, z: Span, handle_left: bool) -> None:
    lock = z[0] + 0.42 * (z[1] - z[0])
    for panel in ((z[0], lock), (lock, z[1])):
        _framed(solid, wall, along, (-0.07, -0.03), panel, 0.1)
    infill = (along[0] + 0.01, along[1] - 0.01)
    solid.board("Trim", wall, infill, (-0.056, -0.044), (z[0] + 0.01, z[1] - 0.01), upright=True)
    spindle, lever = (along[0] + 0.055, 0.12) if handle_left else (along[1] - 0.055, -0.12)
    solid.board("Handle", wall, (spindle - 0.018, spindle + 0.018), (-0.03, -0.022), (0.93, 1.09))
    low, high = sorted((spindle, spindle + lever))
    solid.board("Handle", wall, (low, high), (-0.021, 0.002), (1.035, 1.055))
