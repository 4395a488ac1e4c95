"""Where a photographer would stand: every spot, heading, lens and shift is scored, and the best are taken."""

import math
from collections.abc import Sequence

import numpy as np
from mathutils import Matrix

from ...domain.kinds import kinds_with, mounted
from ...domain.room import Room, signed_area
from .camera import SENSOR, Camera, Framing
from .panorama import AZIMUTHS, LEVEL, SLOPES, STEP, Panoramas, in_frame_of, segments
from .subjects import SEEN_FROM_ANY_SIDE, Subject, free_spots, subjects_of

SEATED, OVER_WORKTOPS, UNDER_CEILING = 1.15, 1.3, 0.3
# Each choice with what it costs. Headings are in degrees from square on to a wall, and rises are slopes.
TURNS = {0: 0.0, 21: 0.1, 30: 0.02, 39: 0.0, 51: 0.0, 60: 0.02, 69: 0.1}
LENSES, CRAMPED_LENSES = {35: 0.14, 28: 0.04, 24: 0.0}, {20: 0.35, 17: 0.7, 14: 1.2}
RISES, CRAMPED_RISES = {0.0: 0.02, -0.07: 0.0, -0.14: 0.0, -0.22: 0.1}, {-0.32: 0.4, -0.5: 1.0}
CRAMPED = 2.9  # a room narrower than this may have the wider lenses and lower frames
HEADINGS = np.radians([quarter + turn for quarter in range(0, 360, 90) for turn in TURNS])
SUBJECT, PEERS = 1.1, 0.7  # the worth of showing some of the main piece, and of each that has this share of its worth
# The worth of a frame that is full of things, of a subject in its middle, of symmetry, and of looking far.
FILLED, CENTRED, SYMMETRIC, DEEP = 0.75, 0.3, 0.1, 0.55
# The cost of things that the frame cuts, of a cut ceiling lamp, of what is too close, and of light from behind.
HALF_CUT, CUT_LAMP, CROWDED, FRONT_LIT = 0.55, 1.0, 5.0, 0.35
TOO_CLOSE, TOO_CLOSE_BEHIND = 1.7, 2.3  # the second is for the back of a seat
LOOKED_OVER = 0.3  # what is so far below the camera may be closer
WIDEST = 0.6  # the share of the frame's angle above which a piece leaves too little room round it
FOOT = 0.3  # the share of a piece that may be lost at the foot of the frame
SPANNED, FAR = 5.4, 5.0  # a piece is small in a frame that spans more metres where it stands
SEEN_BEFORE = 0.6  # the share of its worth that a piece loses with each view of it
ALIKE_WITHIN, ALIKE_TURN, ALIKE = 1.6, math.radians(50), 1.5  # metres and angle between like views, and their cost


def framings(room: Room, cameras: Sequence[Camera]) -> list[Framing]:
    """In the room's coordinates: the best view, and then each time the best that is unlike those before it."""
    subjects = subjects_of(room)
    worths = np.array([subject.worth for subject in subjects], np.float32)
    worths /= max(worths[:5].sum(), 1.0)
    views, taken, found = None, list[tuple[np.ndarray, float]](), []
    for camera in cameras:
        views = views if views and views.camera == camera else _Views(room, subjects, camera)
        merit = views.merit + np.einsum("p,sphlr->shlr", worths, views.shown)
        if len(worths):
            merit += (
                SUBJECT * worths.max() ** 0.5 * np.sqrt(views.shown[:, worths >= PEERS * worths.max()]).mean(axis=1)
            )
        for place, heading in taken:
            moved = np.linalg.norm(views.spots - place, axis=1)[:, None] / ALIKE_WITHIN
            alike = np.exp(-(moved**2) - (np.arccos(np.cos(HEADINGS - heading)) / ALIKE_TURN) ** 2)
            merit -= np.where(alike > 0.999, 1e3, ALIKE * alike)[..., None, None]
        spot, turn, lens, rise = np.unravel_index(merit.argmax(), merit.shape)
        found.append(views.framing(int(spot), int(turn), int(lens), int(rise)))
        taken.append((views.spots[spot], HEADINGS[turn]))
        worths *= 1 - SEEN_BEFORE * views.shown[spot, :, turn, lens, rise]
    return found


class _Views:
    """Arrays are by spot, piece, heading, lens and rise, or by some of these in that order."""

    def __init__(self, room: Room, subjects: list[Subject], camera: Camera) -> None:
        self.room, self.camera, self.boxes = room, camera, [subject.box for subject in subjects]
        self._worths = np.array([subject.worth for subject in subjects], np.float32)
        walls = np.diff(segments(room), axis=1)[:, 0]
        lengths = np.linalg.norm(walls, axis=1)
        self._width = 4 * abs(signed_area(room.floor)) / lengths.sum()
        # The narrower a room, the less a wide lens, a low frame and a cut piece count against a view.
        self._space = min(1.0, self._width / CRAMPED) ** 2
        self._turn = math.atan2(*walls[lengths.argmax(), ::-1])
        height = camera.eye_height or (OVER_WORKTOPS if self._are(kinds_with("unit", "sanitary")).any() else SEATED)
        self.spots, self._height = free_spots(room, subjects, min(height, room.ceiling_height - UNDER_CEILING))
        lenses = {camera.lens: 0.0} if camera.lens else LENSES | (CRAMPED_LENSES if self._width < CRAMPED else {})
        rises = RISES | (CRAMPED_RISES if self._width < CRAMPED else {})
        rises = rises if camera.pitch is None else {math.tan(math.radians(camera.pitch)): 0.0}
        self._lenses, self._rises = np.array(list(lenses), np.float32), np.array(list(rises), np.float32)
        self._half_width = SENSOR / 2 / self._lenses
        half_height = (self._half_width / camera.aspect)[:, None]
        self._bottom, self._top = self._rises - half_height, self._rises + half_height
        self._all_round = Panoramas(room, self.boxes, self.spots, self._height, self._turn)
        # Where each spot lies in each piece's own frame.
        self._from = np.reshape([in_frame_of(box, self.spots) for box in self.boxes], (-1, len(self.spots), 2))
        self._from = self._from.transpose(1, 0, 2).astype(np.float32)
        optics = self._space * np.add.outer([*lenses.values()], [*rises.values()])
        choices = np.add.outer([*TURNS.values()] * 4, optics)
        self.shown, composition = self._pieces()
        self.merit = composition + self._frames() + self._outlook()[..., None, None] - choices

    def framing(self, spot: int, turn: int, lens: int, rise: int) -> Framing:
        heading = Matrix.Rotation(self._turn + HEADINGS[turn] - math.pi / 2, 4, "Z")
        tilt = Matrix.Rotation(math.radians(90 + (self.camera.pitch or 0)), 4, "X")
        length = round(float(self._lenses[lens]), 3)
        shift = float(self._rises[rise]) * length / SENSOR if self.camera.pitch is None else 0.0
        return Framing(Matrix.Translation((*self.spots[spot], self._height)) @ heading @ tilt, length, shift)

    def _are(self, kinds: Sequence[str] | set[str]) -> np.ndarray:
        return np.array([box.kind in kinds for box in self.boxes], bool)

    def _pieces(self) -> tuple[np.ndarray, np.ndarray]:
        """How well each piece is shown, and the worth of how they sit in the frame."""
        view, aside = self._all_round, AZIMUTHS - HEADINGS[:, None]
        in_width = (np.cos(aside)[:, None] > np.cos(np.arctan(self._half_width))[:, None]).astype(np.float32)
        seen = view.seen.sum(axis=-1)
        across = np.tensordot(view.seen, in_width, (2, 2)) / seen.clip(1)[..., None, None]
        bearing = np.arctan2(view.seen @ np.sin(AZIMUTHS), view.seen @ np.cos(AZIMUTHS))[..., None] - HEADINGS
        ahead = np.cos(bearing).clip(0.55).astype(np.float32)[..., None, None]
        ends = (
            np.where(view.seen > 0, view.lowest, 9).min(axis=-1),
            np.where(view.seen > 0, view.highest, -9).max(axis=-1),
        )
        lowest, highest = (slopes.astype(np.float32)[..., None, None, None] / ahead for slopes in ends)
        below, above = (
            part.clip(0) / (highest - lowest).clip(1e-3) for part in (self._bottom - lowest, highest - self._top)
        )
        across, upright = across[..., None], (1 - below - above).clip(0)
        inside, enough = across * upright, across * (1 - (below - FOOT).clip(0) / (1 - FOOT) - above).clip(0)

        far = np.linalg.norm(self._from, axis=-1).clip(0.1)
        facing = np.where(self._are(SEEN_FROM_ANY_SIDE), 1, (0.5 - 0.7 * self._from[..., 1] / far).clip(0, 1))
        clear = seen / view.covered.sum(axis=-1).clip(1)
        large = (SPANNED / (2 * far[..., None] * self._half_width)).clip(0, 1)
        spanned = (view.seen > 0).sum(axis=-1)[..., None] * math.radians(STEP) / (2 * np.arctan(self._half_width))
        large *= (1 + WIDEST - spanned).clip(0.4, 1)
        shown = ((clear * facing)[..., None] * large)[:, :, None, :, None] * enough**1.5

        size = np.sqrt(seen[..., None] * math.radians(STEP) ** 2 / 3 / self._half_width**2).clip(0, 0.6)
        size = (size * (self._worths > 0)[:, None])[:, :, None, :, None]
        cut = (size * (4 * across * (1 - across) * upright + 3.5 * upright**0.5 * (1 - upright) * across)).sum(axis=1)
        lamps = inside[:, self._are(mounted("ceiling"))]
        off_centre = (np.abs(np.sin(bearing))[..., None] / self._half_width).astype(np.float32)[..., None]
        main = shown[:, :3] * (self._worths[:3] / self._worths.max(initial=1e-3))[:, None, None, None]
        square = (np.arange(len(HEADINGS)) % len(TURNS) == 0)[:, None, None]
        placed = CENTRED * (1 - off_centre[:, :3]).clip(0) + SYMMETRIC * (square & (off_centre[:, :3] < 0.06))
        cut_lamps = ((lamps > 0.01) & (lamps < 0.99)).any(axis=1)
        return shown, (main * placed).max(axis=1, initial=0) - HALF_CUT * self._space * cut - CUT_LAMP * cut_lamps

    def _frames(self) -> np.ndarray:
        """The worth of what fills each frame, ray by ray."""
        view = self._all_round
        # Two more at the end, which the negative numbers of walls and of the floor and ceiling pick.
        interest = [
            0.15 if box.kind == "door" else 1.0 if w else 0.5 for box, w in zip(self.boxes, self._worths, strict=True)
        ]
        limits = np.full((len(self.spots), len(self.boxes) + 2), min(TOO_CLOSE, 0.6 * self._width), np.float32)
        limits[:, :-2][:, [box.top < self._height - LOOKED_OVER for box in self.boxes]] *= 0.65
        limits[:, :-2][self._are(kinds_with("seat")) & (self._from[..., 1] > 0)] = TOO_CLOSE_BEHIND
        limits[:, LEVEL] = 1e-3
        limit = limits[np.arange(len(self.spots))[:, None, None], view.met]
        crowding = (1 - view.distance / limit).clip(0) * np.where(SLOPES > -0.3, 1.6, 1).astype(np.float32)
        worth = FILLED * np.array([*interest, 0, 0], np.float32)[view.met] * (crowding == 0) - CROWDED * crowding

        reach = np.arange(-27, 28)  # steps to either side of a heading
        aside = np.radians(reach * STEP)[:, None]
        rise = SLOPES / np.cos(aside)
        framed = np.abs(np.tan(aside)) < np.maximum(self._half_width, 0.03)[:, None, None, None]
        framed = framed & (self._bottom[..., None, None] < rise) & (rise < self._top[..., None, None])
        pixels = framed * (1 + SLOPES**2) / np.cos(aside) ** 3
        pixels = (pixels / pixels.sum(axis=(2, 3), keepdims=True).clip(1e-6)).astype(np.float32)
        columns = (np.degrees(HEADINGS).round().astype(int)[:, None] // STEP + reach) % len(AZIMUTHS)
        return np.tensordot(worth[:, columns], pixels, ((2, 3), (2, 3)))

    def _outlook(self) -> np.ndarray:
        """The worth of seeing far, and of having the windows to one side or ahead, which gives things their shape."""
        columns = (np.degrees(HEADINGS).round().astype(int)[:, None] // STEP + np.arange(-4, 5)) % len(AZIMUTHS)
        depth = self._all_round.to_wall[:, columns].clip(0, FAR).mean(axis=-1) / FAR
        daylight = self._all_round.covered[:, self._are({"window"})].sum(axis=1)
        behind = -np.cos(AZIMUTHS[:, None] - HEADINGS).clip(max=0)
        return DEEP * depth - FRONT_LIT * daylight @ behind / daylight.sum(axis=1, keepdims=True).clip(1)
