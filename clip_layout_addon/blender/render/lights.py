"""The table of lights: day, overcast and evening."""

from dataclasses import dataclass, replace
from random import Random

Colour = tuple[float, float, float]  # linear


@dataclass(frozen=True)
class Light:
    label: str
    description: str
    windows: float  # watts through the windows for each m² of floor
    window_colour: Colour
    ambient: Colour  # stands in for the bounces that are not traced
    horizon: Colour
    zenith: Colour
    garden: float  # how brightly the trees outside are lit
    key: float = 0.43  # how light the picture is exposed
    white: Colour = (1.04, 1.0, 0.94)  # what white is balanced to
    sun: float = 0.0
    elevation: float = 34.0  # degrees
    aside: float = 35.0  # degrees from straight through the window
    fill: float = 0.0  # watts from the ceiling for each m², which stand in for the daylight
    lamps: bool = False  # they are on in any light where the windows are too few


# Files store the panel's choice by number, so new rows go at the end.
LIGHTS = {
    "day": Light(
        "Day", "Daylight, with the sun through the widest window",
        6.0, (0.95, 0.98, 1.0), (0.27, 0.26, 0.245), (1.3, 1.45, 1.65), (0.45, 0.75, 1.4), 1.0, sun=11.0,
    ),
    "overcast": Light(
        "Overcast", "Soft daylight without a sun",
        7.0, (0.96, 0.98, 1.0), (0.26, 0.26, 0.26), (1.6, 1.63, 1.66), (1.3, 1.36, 1.45), 0.75, white=(1.0, 1.0, 1.0),
    ),
    "evening": Light(
        "Evening", "The lamps are on, and it is dusk outside",
        0.2, (0.35, 0.55, 1.0), (0.032, 0.026, 0.02), (0.04, 0.06, 0.11), (0.005, 0.016, 0.06), 0.006,
        key=0.27, white=(1.12, 0.98, 0.82), fill=0.08, lamps=True,
    ),
}  # fmt: skip
USUAL_LIGHT, RANDOM = "day", "random"
ODDS = (0.5, 0.25, 0.25)  # of each row, in a random light


def light_named(name: str, seed: int) -> Light:
    if name != RANDOM:
        return LIGHTS[name]
    rng = Random(f"light {seed}")
    (light,) = rng.choices(list(LIGHTS.values()), ODDS)
    warmth, (red, green, blue) = rng.uniform(0.94, 1.06), light.white
    return replace(
        light,
        windows=light.windows * rng.uniform(0.6, 1.3),
        key=light.key * rng.uniform(0.8, 1.15),
        white=(red * warmth, green, blue / warmth),
        sun=light.sun * rng.uniform(0.4, 1.5),
        elevation=rng.uniform(12, 58),
        aside=rng.uniform(-60, 60),
        lamps=light.lamps or rng.random() < 0.3,
    )
