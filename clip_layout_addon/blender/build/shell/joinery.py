"""Doors and windows."""

from itertools import product

from mathutils import Vector

from ....domain.room import Opening
from ....domain.sills import SHELL_SILL
from ..starter.shapes import around, divide, inset, middle
from .solids import Solid
from .walls import THICKNESS, Span, Wall

FRAME, SASH, BAR, STILE = 0.06, 0.04, 0.022, 0.1  # widths
ARCHITRAVE, BACK_BAND = 0.065, 0.02
SILL = SHELL_SILL + 0.005  # to the frame, before which the catches stand
SILL_BOARD, NOSE = 0.03, 0.04  # its thickness, and how far it stands out where it can
FLUSH = 0.0025  # a frame that something is fitted against stands out only past the tiles
REVEAL = SILL + 0.06  # deeper than a wall is thick, so a window stands out on the far side
PANE = 0.42


def door(
    wall: Wall,
    opening: Opening,
    span: Span,
    proud: float,
    period: bool,
    thickness: float = THICKNESS,
    ajar: bool = False,
) -> Solid:
    """`proud` is how far the frame stands out. Frames that overlap would render black if it were the same for both.

    One that is `ajar` stands wide open, into the room.
    """
    solid, bottom, top = Solid(), opening.bottom, opening.top
    between, depth = inset(span, FRAME), (-thickness - proud, proud)
    _surround(solid, wall, between, inset(depth, 0.005), (bottom, top - FRAME), FRAME - 0.002)
    _surround(solid, wall, inset(span, 0.002), depth, (bottom, top - 0.002), BACK_BAND)
    if not ajar:  # within the leaves, this closes the gaps round them, through which the sky would show
        solid.board("Trim", wall, inset(between, -0.005), (-0.052, -0.048), (bottom - 0.005, top - FRAME + 0.005))
    leaves = divide(inset(between, 0.002), max(1, round((span[1] - span[0]) / 0.95)), 0.004)
    for n, leaf in enumerate(leaves):
        handle_left = n % 2 == 1 or (len(leaves) == 1 and is_hinged_right(wall, opening))
        plane = wall
        if ajar:
            hinge = wall.at(leaf[1] - 0.074 if handle_left else leaf[0] - 0.026, proud)
            plane = Wall(hinge, hinge + wall.inward, wall.outer_ends, 0.0)
            leaf, handle_left = (0.0, leaf[1] - leaf[0]), False
        _leaf(solid, plane, leaf, (bottom + 0.006, top - FRAME - 0.003), period)
        _door_furniture(solid, plane, leaf if handle_left else (leaf[1], leaf[0]), bottom, top)
    return solid


def is_hinged_right(wall: Wall, opening: Opening) -> bool:
    a_is_right = wall.direction.dot(Vector(opening.a) - Vector(opening.b)) > 0
    return opening.extra.get("hinge") == ("a" if a_is_right else "b")


def window(wall: Wall, opening: Opening, span: Span, proud: float, period: bool, nose: bool) -> Solid:
    """Set back behind a sill whose top is the opening's bottom. With a `nose` that stands out into the room."""
    solid, z = Solid(), (opening.bottom, opening.top)
    lined, under = inset(span, 0.0005), (z[0] - SILL_BOARD, z[0])
    lining = (-REVEAL, max(proud - 0.005, 0.9 * FLUSH))
    _surround(solid, wall, lined, lining, (z[0], z[1] - 0.0005), ARCHITRAVE - BACK_BAND)
    outer = inset(lined, BACK_BAND - ARCHITRAVE)
    _surround(solid, wall, outer, (-0.001, proud), (z[0], z[1] - 0.0005 + ARCHITRAVE - BACK_BAND), BACK_BAND)
    if z[0] < SILL_BOARD:  # a threshold, just clear of the floor
        solid.board("Trim", wall, span, (-REVEAL, -0.001), under)
    else:
        solid.board("Trim", wall, inset(span, -ARCHITRAVE - 0.01), (-REVEAL, NOSE if nose else proud + 0.001), under)
    depth, rebate = (-SILL - 0.045, -SILL - 0.008), (-SILL - 0.04, -SILL - 0.03)  # that closes the sashes' gaps
    _framed(solid, wall, lined, (-REVEAL + 0.002, -SILL), z, 0.025)
    _framed(solid, wall, inset(span, 0.01), rebate, inset(z, 0.01), 0.025)
    for n, leaf in enumerate(divide(inset(span, 0.027), max(1, round((span[1] - span[0]) / 0.7)), 0.004)):
        glass, high = inset(leaf, SASH), inset(z, 0.027 + SASH)
        _framed(solid, wall, leaf, depth, inset(z, 0.027), SASH)
        solid.board("Glass", wall, inset(glass, -0.01), around(middle(depth), 0.002), inset(high, -0.01))
        if n:
            solid.board("Trim", wall, around(leaf[0], 0.02), rebate, inset(z, 0.035), upright=True)
        rows = divide(high, max(1, round((high[1] - high[0]) / PANE)))
        for _, level in rows[:-1] if period else rows[-2:-1]:
            solid.board("Trim", wall, glass, inset(depth, 0.006), around(level, BAR if period else SASH))
        if period and glass[1] - glass[0] > PANE:
            solid.board("Trim", wall, around(middle(glass), BAR), inset(depth, 0.007), high, upright=True)
        catch = around(inset(leaf, SASH / 2)[1 - n % 2], 0.016)
        solid.board("Handle", wall, catch, (depth[1], -SILL + 0.004), around(middle(z) - 0.06, 0.12))
    return solid


def _surround(solid: Solid, wall: Wall, along: Span, depth: Span, z: Span, width: float) -> None:
    """Outside a hole, at its sides and over it."""
    for jamb in ((along[0] - width, along[0]), (along[1], along[1] + width)):
        solid.board("Trim", wall, jamb, depth, (z[0], z[1] + width), upright=True)
    solid.board("Trim", wall, along, depth, (z[1], z[1] + width))


def _framed(solid: Solid, wall: Wall, along: Span, depth: Span, z: Span, width: float) -> None:
    _surround(solid, wall, inset(along, width), depth, (z[0], z[1] - width), width)
    solid.board("Trim", wall, inset(along, width), depth, (z[0], z[0] + width))


def _leaf(solid: Solid, wall: Wall, along: Span, z: Span, period: bool) -> None:
    """Four panels with raised fields, or three plain ones."""
    depth, inside, high = (-0.074, -0.026), inset(along, STILE), (z[0] + 2 * STILE, z[1] - STILE)
    _surround(solid, wall, inside, depth, (z[0], high[1]), STILE)
    lock = z[0] + 0.42 * (z[1] - z[0])
    rows = [(high[0], lock - 0.08), (lock + 0.08, high[1])] if period else divide(high, 3, STILE)
    for rail in zip((z[0], *(top for _, top in rows)), (bottom for bottom, _ in rows), strict=False):
        solid.board("Trim", wall, inside, depth, rail)
    solid.board("Trim", wall, inset(along, 0.01), (-0.054, -0.046), inset(z, 0.01), upright=True)
    if period and inside[1] - inside[0] > 3 * STILE:
        for row in rows:
            solid.board("Trim", wall, around(middle(along), STILE), depth, row, upright=True)
        for column, row in product(divide(inside, 2, STILE), rows):
            solid.board("Trim", wall, inset(column, 0.03), inset(depth, 0.007), inset(row, 0.03), upright=True)


def _door_furniture(solid: Solid, wall: Wall, edges: Span, bottom: float, top: float) -> None:
    """Levers on both faces at the first edge, and hinges at the other."""
    inwards, z = 1 if edges[1] > edges[0] else -1, bottom + min(1.02, (top - bottom) / 2)
    spindle = edges[0] + 0.055 * inwards
    solid.board("Handle", wall, around(spindle, 0.04), (-0.079, -0.021), (z - 0.11, z + 0.06))
    solid.board("Handle", wall, around(spindle, 0.016), (-0.1, 0.0), around(z, 0.016))
    for face in ((-0.112, -0.098), (-0.002, 0.012)):
        solid.board("Handle", wall, around(spindle + 0.055 * inwards, 0.13), face, around(z, 0.02))
    for hinge in (bottom + 0.25, top - 0.3):
        solid.board("Handle", wall, around(edges[1], 0.016), (-0.03, -0.016), around(hinge, 0.09))
