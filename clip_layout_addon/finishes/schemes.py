"""Drawing a scheme from a style, and bending it to what is asked for or stands in the room."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from random import Random

from ..domain.colours import chroma, colour_named, distance, from_lab, mixed, modified, to_lab
from ..domain.finish import SLOTS, Finish, Finishes, Scheme
from ..domain.materials import MATERIALS, PICTURES, PRINT_NAMES
from .palettes import PAPER
from .styles import STYLES, Style
from .wishes import FinishWish, read_wishes

# The material of an option that names only a colour.
_USUAL = dict.fromkeys(SLOTS, "paint") | dict.fromkeys(("wall", "feature", "art"), "emulsion")
_USUAL["rug"] = "tufted wool"
_USUAL |= dict.fromkeys(("textile", "second_textile", "pale", "accent", "second_accent"), "cotton")
_PATTERNS = PRINT_NAMES | {name: name for name in PICTURES}
# The slots that a material goes to when no noun says where, by its sort.
_SLOTS_OF = {
    "wood": ("wood", "second_wood", "fronts", "tops", "units"), "flooring": ("floor",), "woven": ("fronts",),
    "stone": ("tops", "worktop", "tiles"), "glass": ("tops",), "masonry": ("feature",), "metal": ("metal",),
    "paint": ("fronts", "units"), "textile": ("textile", "second_textile"),
}  # fmt: skip
_ALSO_IN = {"tiles": ("tiles",), "clay tiles": ("wet_floor",), "concrete": ("worktop", "tiles")}  # by material
_TONED = (
    "feature", "wood", "second_wood", "fronts", "textile", "second_textile", "accent", "second_accent",
    "units", "tiles",
)  # fmt: skip
_PATTERNED = ("wall", "feature", "floor", "wet_floor", "tiles", "rug", "art")  # where a pattern takes four inks
_WARM, _COOL = ("rust", "ochre", "terracotta", "tobacco"), ("navy", "olive", "forest", "slate blue")
_TWO_TONE = ("chequer",)
DARK_INK = "#35322f"
COLOURED = 14  # the chroma from which a colour is no neutral
STANDS_OUT = 9  # how far the main textile lies from the wall behind it


@cache
def _options(text: str) -> list[str]:
    return [option.strip() for option in text.split(",")]


@cache
def _option(slot: str, text: str, accents: str, bold: bool) -> Finish:
    first, second = (str(colour_named(name)) for name in accents.split(" + "))
    words = [{"accent": first, "second": second}.get(word, word) for word in text.split()]
    ((wish, _),) = read_wishes(words, _PATTERNS)
    material = wish.material or _USUAL[slot]
    if slot not in _PATTERNED or not wish.pattern:
        return replace(wish, material=material).on(Finish(material, MATERIALS[material].colour))
    ground = wish.colour or PAPER
    inks: tuple[str, ...] = (DARK_INK, second, first, mixed(PAPER, second, 0.22))
    if wish.pattern in _TWO_TONE:
        inks = (DARK_INK,)
    if slot == "rug" and not bold:
        inks = (DARK_INK, mixed("#5c5955", second, 0.25), mixed("#7a7771", first, 0.4), mixed(ground, DARK_INK, 0.08))
    return Finish(material, ground, wish.pattern, inks)


def _varied(finish: Finish, rng: Random) -> Finish:
    """No two lots of a material are alike. This also tells apart two slots that hold one material."""
    lightness, a, b = to_lab(finish.colour)
    strength = rng.uniform(0.9, 1.06)
    return replace(finish, colour=from_lab((lightness + rng.uniform(-2, 1.5), a * strength, b * strength)))


def drawn(name: str, rng: Random) -> Scheme:
    style: Style = STYLES[name]
    accents = rng.choice(_options(style.accents))
    details = tuple(filter(None, rng.choice(_options(style.details)).split(" + ")))
    finishes: Finishes = {}
    for slot in SLOTS:
        texts = _options(getattr(style, slot, "second"))
        options = [finishes["wood"] if text == "same" else _option(slot, text, accents, style.bold) for text in texts]
        rng.shuffle(options)
        finishes[slot] = next((option for option in options if _goes(slot, option, finishes, details)), options[0])
    return Scheme({slot: _varied(finish, rng) for slot, finish in finishes.items()}, name, details)


def _goes(slot: str, finish: Finish, so_far: Finishes, details: Sequence[str]) -> bool:
    """A sofa stands out from its wall, and an armchair from the sofa. A second wood clearly differs."""
    behind = "feature" if {"feature wall", "shiplap", "slats", "all walls"}.intersection(details) else "wall"
    other = {"textile": behind, "second_textile": "textile", "second_wood": "wood", "worktop": "units"}.get(slot)
    return other is None or distance(finish.colour, so_far[other].colour) > STANDS_OUT


def changed(scheme: Scheme, finishes: Finishes) -> Scheme:
    """Pictures, rugs and prints follow a change of accent, and a floor that is chosen is that of wet rooms too."""
    new = scheme.finishes | finishes
    if "floor" in finishes and "wet_floor" in new.keys() - finishes.keys() - set(scheme.kept or ()):
        new["wet_floor"] = finishes["floor"]
    accents = [slot for slot in ("accent", "second_accent") if slot in scheme.finishes and slot in finishes]
    for slot in new.keys() - finishes.keys() - set(scheme.kept or ()) if accents else ():
        if len(inks := new[slot].inks or ()) == 4:
            strength = 1 if slot != "rug" or chroma(inks[2]) > 25 else 0.35
            main, accent = (mixed("#85827c", ink_of(new[name]), strength) for name in ("second_accent", "accent"))
            new[slot] = replace(new[slot], inks=(inks[0], main, accent, mixed(inks[3], PAPER, 0.6)))
    return replace(scheme, finishes=new)


def ink_of(finish: Finish) -> str:
    """The colour that it is known by: of a print, the ink."""
    return finish.inks[0] if finish.inks and len(finish.inks) == 1 else finish.colour


def echoing(scheme: Scheme, colour: str, rng: Random) -> Scheme:
    """A coloured piece comes back in small things, and the other accent is from across the colour wheel."""
    if chroma(colour) < COLOURED or scheme.finishes["second_accent"].colour == colour:
        return scheme
    hue = math.degrees(math.atan2(*to_lab(colour)[:0:-1])) % 360
    partner = FinishWish(colour_named(rng.choice(_WARM if 100 < hue < 320 else _COOL)))
    finishes = {"second_accent": FinishWish(colour), "accent": partner}
    return changed(scheme, {slot: wish.on(scheme.finishes[slot]) for slot, wish in finishes.items()})


def with_wish(scheme: Scheme, slot: str, wish: FinishWish) -> Scheme:
    """Of "navy walls" or "an oak floor"."""
    old, details = scheme.finishes[slot], set(scheme.details or ())
    if slot == "floor" and wish.sort == "wood":
        wish = replace(wish, material="floorboards", colour=wish.colour or MATERIALS[str(wish.material)].colour)
    elif slot in ("wall", "feature") and (wish.colour or wish.pattern) and wish.sort in (None, "paint"):
        wish = replace(wish, material="emulsion")
    elif slot in ("tiles", "worktop"):
        wish = wish.unpainted(old)
    finishes = {slot: wish.on(replace(old, pattern=None, inks=None) if wish.material else old)}
    if slot == "wall":  # or another finish would hide the very wall that is looked at
        finishes["feature"], details = finishes[slot], details - {"slats", "bare ceiling"}
    if slot in ("wall", "feature") and wish.sort in ("masonry", "stone"):
        details -= {"slats", "shiplap", "wainscot", "mouldings"}
    if slot == "feature":
        details = details - {"all walls", "wainscot", "slats"} | {"feature wall"}
    return replace(changed(scheme, finishes), details=tuple(sorted(details)))


def with_loose_wishes(scheme: Scheme, wishes: Iterable[FinishWish]) -> Scheme:
    """Those that name no noun. The first colour is the main one, and the second goes with it."""
    turns = [("textile", "second_accent", "fronts", "units", "tiles"), ("second_textile", "accent"), ("pale",)]
    for wish in wishes:
        if wish.material:
            slots = _SLOTS_OF.get(str(wish.sort), ()) + _ALSO_IN.get(wish.material, ())
        elif wish.colour:
            slots = ("metal", "accent") if wish.metal else turns.pop(0) if turns else ("rug",)
        else:
            slots = ("textile", "accent") if wish.pattern else _TONED
        if "fronts" in slots and not wish.material and wish.colour and chroma(wish.colour) > COLOURED:
            # A room in one colour is a showroom, so the cabinets stay and a wall takes a tint.
            tint = FinishWish(mixed(modified(wish.colour, "dusty"), "#dedcd6", 0.55))
            scheme = with_wish(echoing(scheme, wish.colour, Random(wish.colour)), "feature", tint)
            scheme, slots = with_wish(scheme, "tiles", tint), (*slots[:2], "units")
        for slot in slots:
            scheme = with_wish(scheme, slot, wish)
    return scheme
