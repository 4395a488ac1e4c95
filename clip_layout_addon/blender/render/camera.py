"""What a picture is taken with."""

import math
from dataclasses import dataclass

SENSOR = 36.0  # mm, across the picture's width
USUAL_ASPECT = 4 / 3
EYE_HEIGHT = 1.4
FROM_INSIDE, FROM_OUTSIDE = math.radians(78), math.radians(36)  # the usual fields of view


@dataclass(frozen=True)
class Camera:
    width: int = 1200
    height: int | None = None
    lens: float | None = None  # mm
    eye_height: float = EYE_HEIGHT

    @property
    def resolution(self) -> tuple[int, int]:
        return self.width, self.height or round(self.width / USUAL_ASPECT)

    @property
    def aspect(self) -> float:
        return self.width / self.resolution[1]

    def field_of_view(self, inside: bool) -> float:
        """From left to right."""
        return 2 * math.atan(SENSOR / 2 / self.lens) if self.lens else FROM_INSIDE if inside else FROM_OUTSIDE
