"""The finishes of a shell: drawn from a seed, and in keeping with the starter furniture in the room."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from ....domain.finish import Finish
from ....domain.room import Room
from ....finishes.palettes import PALETTES
from ....library.starter import DESIGNS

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
    pattern = rng.choice(("floorboards", "floorboards", "parquet"))
    palettes = Counter(DESIGNS[piece.asset].palette for piece in room.objects if piece.asset in DESIGNS)
    for palette, _ in palettes.most_common(1):
        main, accent = (PALETTES[palette][role].colour[1:] for role in ("glaze", "bright"))
        tint = rng.choice((tint, *(_mixed("d0cbc2", ink, 0.22) for ink in (main, accent))))
    finishes = {
        "Floor": Finish(pattern, f"#{floor}"),
        "Wall": Finish("emulsion", f"#{wall}"),
        "Tint": Finish("emulsion", f"#{tint}"),
        "Ceiling": Finish("emulsion", "#f1efea"),
        "Section": Finish("emulsion", "#efede8"),
        "Trim": Finish("paint", "#f0efeb"),
        "Handle": Finish("steel", "#3a3835"),
        "Glass": Finish("window glass", "#dfeaf0"),
    }
    return Decoration(finishes, treatment)


def _mixed(a: str, b: str, share: float) -> str:
    return bytes(round(x + share * (y - x)) for x, y in zip(bytes.fromhex(a), bytes.fromhex(b), strict=True)).hex()
