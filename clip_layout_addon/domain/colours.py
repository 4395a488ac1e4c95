"""Colours by name, and arithmetic on them. A colour is sRGB text such as "#9caf88"."""

import math
import re
from functools import cache, lru_cache

from .files import DATA

Lab = tuple[float, float, float]

# As upholsterers and paint makers use them. The survey asked about lit screens, where cream is a yellow.
_OF_THE_TRADE = """
red c81e22, orange ea7420, yellow f2d024, green 2a8f35, blue 1f4fc0, purple 722b96, pink f293b8, brown 6b4226,
pale blue c3d8ea, indigo 2c3a6b, petrol 1d5560, rust a04a2a, teal 0f8580, turquoise 27c0b5, grey 8e8f8e,
white f1f0ec, black 1c1c1e, cream efe6d0, ivory f3eedd, off white eeebe2, warm white f0eadd, beige d8c8ab, ecru e3d9c2,
eggshell ece6d6, oatmeal d9cdb8, greige bfb6a8, stone b9b0a0, sand d9c49e, putty c4b8a1, taupe 9a8a7b, chalk efede8,
mushroom b3a192, nude dfbfa8, champagne e9d9b8, pearl e8e5dd, bone e0d9c8, alabaster edeae0, vanilla f0e5bf,
biscuit d9bf99, natural d6c7ab, dove grey b5b3b0, dove b5b3b0, graphite 44464a, anthracite 35383c, pewter 8b8d8c,
smoke 85888a, onyx 1f1f21, jet 1c1c1e, ink 1d2535, ink blue 1d2b4a, espresso 3b2a22, cognac 96562c, tobacco 75502f,
toffee a5703f, honey d3a04a, oxblood 5a1c1f, paprika a83c22, sage 9caf88, sage green 9caf88, eucalyptus 8aa596,
blush e8b4ae, blush pink e8b4ae, mustard cf9f24, mustard yellow cf9f24, ochre c48f27, ocher c48f27, navy 1a2750,
navy blue 1a2750, emerald 0e7a52, emerald green 0e7a52, forest 1f4a2c, forest green 1f4a2c, mint a8e3c0,
mint green a8e3c0, terracotta bd6242, terra cotta bd6242, duck egg b5d3cd, duck egg blue b5d3cd, peacock 0f6a7c,
lavender c0aee0, lilac c8a5d8, olive 6b6e2f, olive green 66702f, khaki a89f6b, gold d4af45, golden d4af45
"""
# What a word does to lightness and chroma: the lightness that it moves towards, by what share, and chroma's factor.
MODIFIERS = {
    "pale": (92, 0.65, 0.45), "light": (90, 0.5, 0.7), "pastel": (88, 0.7, 0.45), "powder": (86, 0.65, 0.4),
    "soft": (78, 0.35, 0.6), "dusty": (62, 0.45, 0.42), "dusky": (55, 0.45, 0.45), "muted": (55, 0.25, 0.5),
    "faded": (72, 0.4, 0.45), "smoky": (45, 0.4, 0.4), "washed": (78, 0.45, 0.45), "dark": (12, 0.5, 0.75),
    "deep": (16, 0.45, 0.9), "burnt": (35, 0.4, 0.85), "rich": (30, 0.2, 1.1), "bright": (62, 0.2, 1.25),
    "vivid": (55, 0.1, 1.35), "warm": (0, 0, 1), "cool": (0, 0, 1),
}  # fmt: skip
# Alone, these are more often the things than their colours.
_THINGS = "algae apple banana blood camo desert dirt dust earth grass ice leaf marine mud ocean pea sea swamp tea"
_CASTS = {"warm": (2, 6), "cool": (-1, -6)}
_HEX = re.compile(r"#?([0-9a-f]{6})|#([0-9a-f]{3})")
_TO_XYZ = ((0.4339, 0.3762, 0.1899), (0.2126, 0.7152, 0.0722), (0.0177, 0.1095, 0.8728))  # over the white point
_TO_RGB = ((3.0803, -1.5372, -0.5430), (-0.9210, 1.8758, 0.0452), (0.0529, -0.2040, 1.1511))


@cache
def named_colours() -> dict[str, str]:
    lines = (DATA / "colours.txt").read_text(encoding="utf-8").splitlines()[1:]
    survey = {line[7:]: f"#{line[:6]}" for line in lines if line[7:] not in {*MODIFIERS, *_THINGS.split()}}
    return survey | {entry.strip()[:-7]: f"#{entry.strip()[-6:]}" for entry in _OF_THE_TRADE.split(",")}


@lru_cache(maxsize=4096)
def colour_named(text: str) -> str | None:
    """Of a hex code, or of a name with words such as pale and dusty before it. Two names give their blend."""
    words = re.sub(r"gray\b", "grey", text.casefold()).replace("-", " ").replace("_", " ").split()
    if code := _HEX.fullmatch(" ".join(words)):
        return f"#{code[1] or ''.join(2 * digit for digit in code[2])}"
    if not words or " ".join(words) in named_colours():
        return named_colours().get(" ".join(words))
    if words[0] == "very" and len(words) > 2:
        return colour_named(" ".join([words[1], *words[1:]])) if words[1] in MODIFIERS else None
    if not (rest := colour_named(" ".join(words[1:]))):
        return None
    if words[0] in MODIFIERS:
        return modified(rest, words[0])
    first = named_colours().get(words[0])
    # In "charcoal grey" the first word is the colour, and the second only says which sort it is.
    return first and mixed(first, rest, 0.15 if distance(first, rest) < 55 else 0.5)


def name_of(colour: str) -> str:
    """The nearest name."""
    lab = to_lab(colour)
    return min((math.dist(lab, its) + length, name) for name, its, length in _names_in_lab())[1]


@cache
def _names_in_lab() -> list[tuple[str, Lab, float]]:
    """With what each further word counts against a name."""
    return [(name, to_lab(colour), 1.5 * name.count(" ")) for name, colour in named_colours().items()]


def modified(colour: str, word: str) -> str:
    (lightness, a, b), (towards, share, factor) = to_lab(colour), MODIFIERS[word]
    cast_a, cast_b = _CASTS.get(word, (0, 0))
    return from_lab((lightness + share * (towards - lightness), a * factor + cast_a, b * factor + cast_b))


def to_srgb(colour: str) -> tuple[float, ...]:
    return tuple(byte / 255 for byte in bytes.fromhex(colour[1:]))


@lru_cache(maxsize=4096)
def to_lab(colour: str) -> Lab:
    """CIELAB."""
    linear = [((value + 0.055) / 1.055) ** 2.4 if value > 0.04045 else value / 12.92 for value in to_srgb(colour)]
    xyz = (sum(weight * value for weight, value in zip(row, linear, strict=True)) for row in _TO_XYZ)
    x, y, z = (value ** (1 / 3) if value > 0.008856 else 7.787 * value + 16 / 116 for value in xyz)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def from_lab(lab: Lab) -> str:
    y = (lab[0] + 16) / 116
    xyz = [v**3 if v > 0.206893 else (v - 16 / 116) / 7.787 for v in (y + lab[1] / 500, y, y - lab[2] / 200)]
    linear = (min(1, max(0, sum(weight * value for weight, value in zip(row, xyz, strict=True)))) for row in _TO_RGB)
    srgb = (1.055 * value ** (1 / 2.4) - 0.055 if value > 0.0031308 else 12.92 * value for value in linear)
    return f"#{bytes(round(255 * value) for value in srgb).hex()}"


def chroma(colour: str) -> float:
    return math.hypot(*to_lab(colour)[1:])


def distance(first: str, second: str) -> float:
    return math.dist(to_lab(first), to_lab(second))


def mixed(first: str, second: str, share: float) -> str:
    lightness, a, b = (x + share * (y - x) for x, y in zip(to_lab(first), to_lab(second), strict=True))
    return from_lab((lightness, a, b))
