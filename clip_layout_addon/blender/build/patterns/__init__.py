"""Pictures and prints, as rows × columns × 3 arrays of sRGB. The first row is the lowest."""

import numpy as np

from ....domain.colours import from_lab, to_lab, to_srgb
from ....domain.finish import Finish
from ....domain.materials import MATERIALS
from ....finishes.pictures import SUBJECTS
from .art import ART
from .canvas import ACCENT, MAIN, PICTURE_SIZE, PRINT_SIZE, Canvas, Colour, noise
from .photographs import PHOTOGRAPHS
from .posters import POSTERS
from .prints import REPEATS
from .rugs import RUGS
from .scenes import SCENES

PAINTERS = {**ART, **SCENES, **PHOTOGRAPHS, **POSTERS, **RUGS, **REPEATS}
# For a finish that lacks inks: how far the ink that it then gets is from the ground in lightness, and how much of
# its last ink each missing one has. A picture needs tones to tell its shapes apart, and a print does not.
PICTURE_TONES, PRINT_TONES = (32, (1, 0.72, 0.5, 0.25)), (14, (1, 1, 1, 0.35))


def draw(finish: Finish, aspect: float, variant: int, size: int = PICTURE_SIZE) -> np.ndarray:
    """A print is a seamless square, whatever the aspect and size."""
    seamless = finish.pattern in REPEATS
    colours = _colours(finish, *(PRINT_TONES if seamless else PICTURE_TONES))
    if finish.variant is not None:
        # The finish decides the subject, and only the panels of a triptych go on to the next ones.
        variant = finish.variant + (variant if variant < 3 else SUBJECTS * variant)
        if variant // SUBJECTS % 2:  # or all the pictures of a room would lead with one colour
            colours[MAIN], colours[ACCENT] = colours[ACCENT], colours[MAIN]
    canvas = (
        Canvas(colours, 1.0, variant, True, PRINT_SIZE) if seamless else Canvas(colours, aspect, variant, False, size)
    )
    PAINTERS[str(finish.pattern)](canvas)
    if not seamless:
        canvas.channels *= 1 + 0.018 * noise(canvas.size, 150, 150)
    if MATERIALS[finish.material].texture == "pile" and not seamless:  # it is darker where it has been brushed
        canvas.channels *= 0.98 + 0.025 * noise(canvas.size, 70, 50) + 0.015 * noise(canvas.size, 7, 5)
    return np.dstack(list(canvas.channels))


def _colours(finish: Finish, contrast: float, shares: tuple[float, ...]) -> list[Colour]:
    lightness, a, b = to_lab(finish.colour)
    given = finish.inks or (from_lab((lightness + (contrast if lightness < 45 else -contrast), a, b)),)
    ground, *inks = (np.array(to_srgb(colour)) for colour in (finish.colour, *given[:4]))
    return [*inks, *(ground + share * (inks[-1] - ground) for share in shares[len(inks) :]), ground]
