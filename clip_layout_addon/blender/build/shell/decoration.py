"""The finishes of a shell: drawn from a seed, and in keeping with the starter furniture in the room."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from ....domain.room import Room
from ....library.starter import DESIGNS
from ..materials import Finish
from ..starter.palettes import PALETTES

WALLS = ("e9e4da", "ece9e3", "e6dfd3", "e3e3df", "ebe3d8")
TINTS = ("bcc3b3", "b9c3c8", "d2c1ad", "c3bab0")
FLOORS = ("c2a582", "cdb99c", "b08f6d", "997b5f", "b9ad9b")
TREATMENTS = ("plain", "feature wall", "feature wall", "wainscot")


@dataclass(frozen=True)
class Decoration:
    finishes: dict[str, Finish]
    treatment: str


def decoration(room: Room, seed: int) -> Decoration:
    xs = [x for x, _ in room.floor]  # a room that is read back from its scene starts at another corner
    rng = Random(ascii((seed, round(float(min(xs) - max(xs)), 1))))
    wall, tint, floor, treatment = (rng.choice(options) for options in (WALLS, TINTS, FLOORS, TREATMENTS))
    pattern = rng.choice(("planks", "planks", "herringbone"))
    palettes = Counter(DESIGNS[piece.asset].palette for piece in room.objects if piece.asset in DESIGNS)
    for palette, _ in palettes.most_common(1):
        _, main, accent, _ = PALETTES[palette].inks
        tint = rng.choice((tint, *(_mixed("d0cbc2", ink, 0.22) for ink in (main, accent))))
    finishes = {
        "Floor": Finish(floor, roughness=0.42, pattern=pattern),
        "Wall": Finish(wall, roughness=0.9),
        "Tint": Finish(tint, roughness=0.85),
        "Ceiling": Finish("f1efea", roughness=0.95),
        "Section": Finish("efede8", roughness=0.9),
        "Trim": Finish("f0efeb", roughness=0.45),
        "Handle": Finish("3a3835", roughness=0.35, metallic=1),
        "Glass": Finish("dfeaf0", roughness=0.05, opacity=0.06),
    }
    return Decoration(finishes, treatment)


def _mixed(a: str, b: str, share: float) -> str:
    return bytes(round(x + share * (y - x)) for x, y in zip(bytes.fromhex(a), bytes.fromhex(b), strict=True)).hex()
