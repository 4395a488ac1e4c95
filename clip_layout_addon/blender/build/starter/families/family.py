"""The parts that a family has to supply, and plain versions of those that it may."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import product

import numpy as np
from mathutils import Matrix

from .. import cushions
from ..shapes import Assembly, Span, around, inset, pose, rounded

BOARD = 0.022
FRONT_THICKNESS = 0.018
HANDLE_DEPTH = 0.024
DESK_HALF_DEPTH = 0.39  # at most: a deeper table is for dining
LOW_TABLE = 0.5
SEAT_FRAME = 0.3  # the top of what a sofa's cushions lie on

Profile = tuple[Span, ...]  # (radius, height) points from the bottom, both from 0 to 1

_CUBE = np.array(list(product((0, 1), (-0.5, 0.5), (-0.5, 0.5))))
_CUBE_FACES = np.array([0, 1, 3, 2, 4, 6, 7, 5, 0, 4, 5, 1, 2, 3, 7, 6, 0, 2, 6, 4, 1, 5, 7, 3]), np.full(6, 4)


def brace(
    parts: Assembly,
    finish: str,
    start: Sequence[float],
    end: Sequence[float],
    across: Sequence[float],
    through: Sequence[float],
) -> None:
    """A slanting bar with its grain along it. The vectors `across` and `through` are the edges of its cut ends."""
    edges = np.array([np.subtract(end, start), across, through])
    edges[2] *= np.sign(np.linalg.det(edges))  # a mirrored bar would be inside out
    size, matrix = np.linalg.norm(edges, axis=1), np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = edges.T / size, start
    parts.add(finish, _CUBE * size, _CUBE_FACES, False, Matrix(matrix.tolist()))


def slats(parts: Assembly, finish: str, xs: Sequence[Span], ys: Sequence[Span], zs: Sequence[Span]) -> None:
    """A plain box for every choice of one span in each axis. They make one part, which is quick."""
    boxes = np.array(list(product(xs, ys, zs)))
    vertices = boxes[:, None, :, 0] + (_CUBE + np.array([0, 0.5, 0.5])) * np.diff(boxes)[:, None, :, 0]
    corners = (_CUBE_FACES[0] + 8 * np.arange(len(boxes))[:, None]).ravel()
    uvs = (vertices - boxes[:, None, :, 0])[..., np.argsort(-np.diff(boxes[0]).ravel())]
    uvs = np.stack([uvs[..., 0], uvs[..., 1] + uvs[..., 2]], axis=-1) + 0.37 * np.arange(len(boxes))[:, None, None]
    faces = corners, np.full(6 * len(boxes), 4)
    parts.add(finish, vertices.reshape(-1, 3), faces, False, uvs=uvs.reshape(-1, 2))


def trestles(x: Span, y: Span) -> tuple[Span, Span]:
    """Where a high table's two end supports stand, and their span in Y: clear of chairs drawn up on any side."""
    return inset(x, 0.2 if y[1] > DESK_HALF_DEPTH else 0.13), around(0, y[1] * 1.4)


class Family(ABC):
    clearance: float  # under a cabinet
    arm_width: float
    shade: Profile
    shade_finish = "shade"
    pleat = 0.0  # of shades and vases
    vase: Profile
    pot: Profile
    rug: str  # motifs of `patterns`
    art: str
    picture_frame: tuple[str, float]  # its finish and width
    top_thickness = 0.03
    top_corner = 0.01
    overhang = 0.0  # of a cabinet's top
    plumpness = 5.5  # the squareness of seat cushions
    seat_drop = 0.0  # how much lower than usual a sofa's seat is
    arm_stretch = (0.33, 0.45)  # the heights between which an arm or a back grows when it is made higher
    mattress_drop = 0.0
    bed_ledge = 0.0  # how far a bed's frame stands out round its bedding
    quilting = (0.0, 0.0)  # between a duvet's seams, across the bed and along it
    fringed = False  # its rugs
    tie_backs = False  # on its curtains

    @abstractmethod
    def leg(self, parts: Assembly, x: float, y: float, height: float, outward: Span) -> None: ...

    @abstractmethod
    def handle(self, parts: Assembly, x: float, y: float, z: float, upright: bool) -> None: ...

    @abstractmethod
    def arm(self, parts: Assembly, x: Span, y: Span, outward: int) -> None:
        """One arm of a sofa or armchair."""

    @abstractmethod
    def chair(self, parts: Assembly, x: Span, y: Span, height: float) -> None: ...

    @abstractmethod
    def bed_frame(self, parts: Assembly, x: Span, y: Span, height: float) -> None: ...

    @abstractmethod
    def lamp_stand(self, parts: Assembly, radius: float, height: float) -> None:
        """What carries the shade of a floor or table lamp."""

    def legs(self, parts: Assembly, x: Span, y: Span, height: float) -> None:
        for (leg_x, out_x), (leg_y, out_y) in product(zip(x, (-1, 1), strict=True), zip(y, (-1, 1), strict=True)):
            self.leg(parts, leg_x, leg_y, height, (out_x, out_y))

    def base(self, parts: Assembly, x: Span, y: Span) -> None:
        """What a cabinet or sofa stands on."""
        self.legs(parts, inset(x, 0.06), inset(y, 0.06), self.clearance + 0.005)

    def carcass(self, parts: Assembly, x: Span, y: Span, z: Span, open_shelves: bool) -> None:
        """A box that is open at the front, with walls a board thick."""
        under = z[1] - BOARD
        parts.box("top", inset(x, -self.overhang), (y[0] - self.overhang, y[1]), (under, z[1]), radius=0.006)
        parts.box("body", (x[0], x[0] + BOARD), y, (z[0], under))
        parts.box("body", (x[1] - BOARD, x[1]), y, (z[0], under))
        parts.box("body", inset(x, BOARD), y, (z[0], z[0] + BOARD))
        back = "front" if open_shelves else "body"
        parts.box(back, inset(x, BOARD), (y[1] - 0.01, y[1]), (z[0] + BOARD, under), radius=0)

    def front(self, parts: Assembly, x: Span, y: float, z: Span) -> None:
        """A door or drawer front whose outer face is at `y`."""
        parts.box("front", x, (y, y + FRONT_THICKNESS), z)

    def table_top(self, parts: Assembly, x: Span, y: Span, z: Span) -> None:
        parts.slab("top", rounded(x, y, self.top_corner), 2, z, radius=0.008)

    def table_frame(self, parts: Assembly, x: Span, y: Span, height: float) -> None:
        x, y = inset(x, 0.07), inset(y, 0.07)
        parts.box("frame", inset(x, -0.012), inset(y, -0.012), (height * 0.91, height))
        self.legs(parts, x, y, height)

    def pedestal(self, parts: Assembly, radius: float, height: float) -> None:
        """What a round top stands on."""
        self.legs(parts, around(0, radius * 1.05), around(0, radius * 1.05), height + 0.002)
        parts.rod("frame", (0, 0, height - 0.04), (0, 0, height), (radius * 0.8, radius * 0.8))

    def sofa_frame(self, parts: Assembly, x: Span, y: Span, arm: float) -> None:
        """A sofa's base, its arms of that width, and what the seat cushions lie on."""
        self.base(parts, inset(x, 0.03), inset(y, 0.04))
        self.arm(parts, (x[0], x[0] + arm), y, -1)
        self.arm(parts, (x[1] - arm, x[1]), y, 1)
        deck = inset(inset(x, arm - 0.012), -0.02)
        parts.box("upholstery", deck, inset(y, 0.03), (self.clearance, SEAT_FRAME + 0.01), radius=0.025)

    def ottoman(self, parts: Assembly, x: Span, y: Span) -> None:
        """A sofa's frame without its arms."""
        self.base(parts, inset(x, 0.03), inset(y, 0.04))
        parts.box("upholstery", inset(x, 0.008), inset(y, 0.02), (self.clearance, SEAT_FRAME + 0.01), radius=0.025)

    def sofa_back(self, parts: Assembly, x: Span, y: float, height: float) -> None:
        """Behind the back cushions. `y` is its rear face."""
        parts.box("upholstery", x, (y - 0.13, y), (self.clearance + 0.02, height - 0.09), radius=0.045)

    def back_cushion(self, parts: Assembly, x: Span, y: Span, z: Span) -> None:
        cushions.back(parts, x, y, z, self.plumpness - 1.5)

    def pendant(self, parts: Assembly, radius: float, height: float) -> None:
        """What hangs from the cord, from 0 up to `height`."""
        self.lampshade(parts, radius, (0, height))

    def lampshade(self, parts: Assembly, radius: float, z: Span) -> None:
        profile = [(r * radius, z[0] + share * (z[1] - z[0])) for r, share in self.shade]
        parts.lathe(self.shade_finish, profile, sides=64 if self.pleat else 32, pleat=self.pleat)
        if self.shade_finish == "shade":
            parts.lathe("glaze", [(profile[0][0] + 0.002, z[0] - 0.002), (profile[0][0] + 0.002, z[0] + 0.01)])
        else:
            parts.lathe("shade", [(r * 0.96, z[0] + (at - z[0]) * 0.96) for r, at in profile[::-1]])
        hub = profile[-1][0]
        parts.rod("metal", (-hub, 0, z[1] - 0.005), (hub, 0, z[1] - 0.005), (0.004, 0.004))

    def vessel(self, parts: Assembly, finish: str, foot: tuple[float, ...], radius: float, height: float) -> None:
        profile = [(r * radius, z * height) for r, z in self.vase]
        lip = [(profile[-1][0] * 0.8, height), (0, height * 0.85)]
        parts.lathe(finish, [(0, 0), *profile, *lip], pose(foot), sides=32 if self.pleat else 20, pleat=self.pleat)
