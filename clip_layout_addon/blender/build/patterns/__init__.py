"""Pictures and prints, as rows × columns × 3 arrays of sRGB. The first row is the lowest."""

import numpy as np

from ....domain.colours import from_lab, to_lab, to_srgb
from ....domain.finish import Finish
from .art import ART
from .canvas import Canvas, Colour, noise
from .prints import REPEATS
from .rugs import RUGS
from .scenes import SCENES

PAINTERS = {**ART, **SCENES, **RUGS, **REPEATS}
# For a finish that lacks inks: how far the ink that it then gets is from the ground in lightness, and how much of
# its last ink each missing one has. A picture needs tones to tell its shapes apart, and a print does not.
PICTURE_TONES, PRINT_TONES = (32, (1, 0.72, 0.5, 0.25)), (14, (1, 1, 1, 0.35))


def draw(finish: Finish, aspect: float, variant: int) -> np.ndarray:
    """A print is a seamless square, whatever the aspect."""
    seamless = finish.pattern in REPEATS
    colours = _colours(finish, *(PRINT_TONES if seamless else PICTURE_TONES))
    canvas = Canvas(colours, 1.0 if seamless else aspect, variant, seamless)
    PAINTERS[str(finish.pattern)](canvas)
    if not seamless:
        canvas.channels *= 1 + 0.018 * noise(canvas.size, 150, 150)
    return np.dstack(list(canvas.channels))


def _colours(finish: Finish, contrast: float, shares: tuple[float, ...]) -> list[Colour]:
    lightness, a, b = to_lab(finish.colour)
    given = finish.inks or (from_lab((lightness + (contrast if lightness < 45 else -contrast), a, b)),)
    ground, *inks = (np.array(to_srgb(colour)) for colour in (finish.colour, *given[:4]))
    return [*inks, *(ground + share * (inks[-1] - ground) for share in shares[len(inks) :]), ground]
