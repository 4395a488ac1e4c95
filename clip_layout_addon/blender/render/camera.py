"""What a picture is taken with, and from where."""

from dataclasses import dataclass, replace
from random import Random

from mathutils import Matrix

SENSOR = 36.0  # mm, across the picture's width
USUAL_ASPECT = 4 / 3
RANDOM_LENS, RANDOM_HEIGHT, RANDOM_PITCH = (18.0, 35.0), (0.9, 1.7), (-22.0, 2.0)


@dataclass(frozen=True)
class Camera:
    """What is None is chosen to suit the room."""

    width: int = 1200
    height: int | None = None
    lens: float | None = None  # mm
    eye_height: float | None = None
    pitch: float | None = None  # degrees upwards. Without one, the camera is level and its lens is shifted

    @property
    def resolution(self) -> tuple[int, int]:
        return self.width, self.height or round(self.width / USUAL_ASPECT)

    @property
    def aspect(self) -> float:
        return self.width / self.resolution[1]

    def drawn(self, rng: Random) -> "Camera":
        """For a data set's view at eye level: what is not given is random."""
        lens, height, pitch = (round(rng.uniform(*span), 2) for span in (RANDOM_LENS, RANDOM_HEIGHT, RANDOM_PITCH))
        pitch = pitch if self.pitch is None else self.pitch
        return replace(self, lens=self.lens or lens, eye_height=self.eye_height or height, pitch=pitch)


@dataclass(frozen=True)
class Framing:
    pose: Matrix
    lens: float
    shift: float = 0.0  # upwards, as a share of the picture's width
