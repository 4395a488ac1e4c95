"""Words such as "dusty pink velvet", and what they make of a finish."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ..domain.colours import MODIFIERS, chroma, colour_named, distance, modified, to_lab
from ..domain.finish import Finish
from ..domain.materials import MATERIAL_NAMES, MATERIALS, PICTURES, PRINT_NAMES

LONGEST_PHRASE = 4
COMPARATIVES = {"darker": "dark", "lighter": "light", "paler": "pale", "brighter": "bright", "deeper": "deep"}
COMPARATIVES |= {"warmer": "warm", "cooler": "cool", "softer": "soft"}
METALLIC = {"gold": "brass", "golden": "brass", "silver": "steel"}  # colours on cloth, metals elsewhere
UNDYED = ("leather", "suede", "jute", "sheepskin")  # their own colour is part of what is asked for
DYED = ("textile", "paint")
PRINT_GROUND = "#f1ede4"


@dataclass(frozen=True)
class FinishWish:
    """What it leaves open stays as it is."""

    colour: str | None = None
    material: str | None = None
    pattern: str | None = None
    tone: str | None = None  # such as dark
    ink: str | None = None  # a print's other colour
    metal: str | None = None  # what its colour means on anything hard

    @property
    def sort(self) -> str | None:
        return MATERIALS[self.material].sort if self.material else None

    def on(self, old: Finish) -> Finish:
        material, was = self.material or self._keeping(old), MATERIALS[old.material]
        new = MATERIALS[material]
        stays_dyed = new.sort == was.sort and new.sort in DYED and (material not in UNDYED or chroma(old.colour) > 20)
        colour = self.colour or (old.colour if material == old.material or stays_dyed else new.colour)
        if self.metal == material:
            colour = new.colour
        if self.tone:
            colour = modified(colour, self.tone)
        if self.pattern and self.pattern not in PICTURES:
            ink = colour if self.colour or to_lab(colour)[0] < 70 else modified(colour, "dark")
            ground, ink = sorted((self.ink or PRINT_GROUND, ink), key=lambda each: -to_lab(each)[0])
            return Finish(material, ground, self.pattern, (ink,))
        if self.colour or self.tone:  # a motif stays, tone on tone
            return Finish(material, colour, self.pattern or (old.pattern if old.pattern in PICTURES else None))
        return replace(old, material=material, colour=colour, pattern=self.pattern or old.pattern)

    def unpainted(self, old: Finish) -> "FinishWish":
        """For tiles and stone that come in any colour, where a wall or a table would be painted."""
        stays = self.colour and not self.material and MATERIALS[old.material].sort in ("masonry", "stone")
        return replace(self, material=old.material) if stays else self

    def _keeping(self, old: Finish) -> str:
        """The material that takes the colour: a green table is painted, and a brown one is still of wood."""
        sort = MATERIALS[old.material].sort
        if self.metal and sort != "textile":
            return self.metal
        if not self.colour or sort in (*DYED, "natural", "flooring", "glass"):
            return old.material
        woods = (material.colour for material in MATERIALS.values() if material.sort == "wood")
        is_brown = chroma(self.colour) > 12 and any(distance(self.colour, wood) < 10 for wood in woods)
        return old.material if sort == "wood" and is_brown else "paint"


def _phrase(words: Sequence[str], patterns: Mapping[str, str]) -> tuple[int, FinishWish | None]:
    """The longest phrase at the start, and its length."""
    for length in range(min(LONGEST_PHRASE, len(words)), 0, -1):
        text = " ".join(words[:length])
        # "Black leather" is no blend of two colours, though the survey has one called leather.
        ends_in_a_material = length > 1 and words[length - 1] in MATERIAL_NAMES
        if text in MATERIAL_NAMES:
            return length, FinishWish(material=MATERIAL_NAMES[text])
        if text in patterns:
            return length, FinishWish(pattern=patterns[text])
        if not ends_in_a_material and (colour := colour_named(text)):
            return length, FinishWish(colour, metal=METALLIC.get(text))
    tone = COMPARATIVES.get(words[0], words[0])
    return 1, FinishWish(tone=tone) if tone in MODIFIERS else None


def joined(first: FinishWish, second: FinishWish) -> FinishWish | None:
    """One wish, where the two say different things of one surface."""
    sorts = {first.sort, second.sort}
    if sorts == {"wood", "flooring"}:  # "oak herringbone"
        wood, flooring = (first, second) if first.sort == "wood" else (second, first)
        return replace(flooring, colour=first.colour or MATERIALS[str(wood.material)].colour, tone=first.tone)
    if first.sort and first.sort == second.sort:  # "walnut wood", "velvet fabric"
        return second if first.material == "cotton" else first
    if first.sort and second.sort and not first.colour and first.sort != "paint":  # "marble tiles"
        return replace(second, colour=MATERIALS[str(first.material)].colour, tone=first.tone)
    said = {name: value for name, value in vars(second).items() if value}
    return replace(first, **said) if not any(getattr(first, name) for name in said) else None


def read_wishes(words: Sequence[str], patterns: Mapping[str, str] = PRINT_NAMES) -> list[tuple[FinishWish, list[int]]]:
    """Each wish with the places of its words. Any other word parts two wishes."""
    found: list[tuple[FinishWish, list[int]]] = []
    at = 0
    while at < len(words):
        length, wish = _phrase(words[at : at + LONGEST_PHRASE], patterns)
        places, at = list(range(at, at + length)), at + length
        if wish and found and found[-1][1][-1] == places[0] - 1 and (both := joined(found[-1][0], wish)):
            wish, places = both, found.pop()[1] + places
        if wish and wish.pattern and wish.colour and found and words[found[-1][1][-1] + 1 : places[0]] == ["and"]:
            other = found[-1][0]  # "red and white striped"
            if other.colour and not (other.material or other.pattern):
                wish, places = replace(wish, ink=other.colour), found.pop()[1] + places
        if wish:
            found.append((wish, places))
    return found
