"""The finishes and details of a shell: its room's scheme, and for what that lacks a draw from a seed."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from ....domain.finish import Finish, Scheme
from ....domain.room import Room
from ....domain.room_types import ALL_ROOM_TYPES
from ....finishes.palettes import PALETTES
from ....library.starter import DESIGNS

WALLS = ("e9e4da", "ece9e3", "e6dfd3", "e3e3df", "ebe3d8")
TINTS = ("bcc3b3", "b9c3c8", "d2c1ad", "c3bab0")
FLOORS = ("c2a582", "cdb99c", "b08f6d", "997b5f", "b9ad9b")
TILES = ("e9e8e3", "e9e8e3", "c5cdc6", "bfc8cd", "d8d2c6")
WET_FLOORS = (Finish("terrazzo", "#d6d3cd"), Finish("travertine", "#c9bca6"), Finish("concrete", "#8f8e8b"))
TREATMENTS = ((), ("feature wall",), ("feature wall",), ("wainscot",))
SLOT_OF = {"Floor": "floor", "Wall": "wall", "Tint": "feature", "Trim": "trim", "Beam": "wood", "Handle": "metal"}


@dataclass(frozen=True)
class Decoration:
    finishes: dict[str, Finish]  # by the name of the material
    slots: dict[str, str]  # of those that follow a scheme
    details: tuple[str, ...]
    tiled_to: float  # the height of the tiles on all walls


def decoration(room: Room, seed: int) -> Decoration:
    xs = [x for x, _ in room.floor]  # a room that is read back from its scene starts at another corner
    rng = Random(ascii((seed, round(float(min(xs) - max(xs)), 1))))
    scheme, (drawn, treatment) = room.scheme or Scheme(), _drawn(room, rng)
    details = treatment if scheme.details is None else scheme.details
    slots = SLOT_OF | ({"Ceiling": "wall"} if "bare ceiling" in details else {})
    row = ALL_ROOM_TYPES.get(room.room_type or "")
    tiled_to, wet = (row.tiled_to, row.wet_floor) if row else (0.0, 0.0)
    by_slot = {slot: drawn[name] for name, slot in SLOT_OF.items()}
    by_slot["tiles"] = Finish("tiles", f"#{rng.choice(TILES)}")
    by_slot["wet_floor"] = scheme.finishes.get("floor") or rng.choice(WET_FLOORS)
    by_slot |= scheme.finishes
    slots |= {"Tiles": "tiles"} if tiled_to else {}
    # Not by the seed, so that one kitchen has one floor in every picture and export.
    slots |= {"Floor": "wet_floor"} if Random(ascii(round(float(max(xs) - min(xs)), 1))).random() < wet else {}
    return Decoration(drawn | {name: by_slot[slot] for name, slot in slots.items()}, slots, details, tiled_to)


def _drawn(room: Room, rng: Random) -> tuple[dict[str, Finish], tuple[str, ...]]:
    """In keeping with the starter furniture in the room."""
    wall, tint, floor = (rng.choice(options) for options in (WALLS, TINTS, FLOORS))
    treatment = rng.choice(TREATMENTS)
    pattern = rng.choice(("floorboards", "floorboards", "parquet"))
    palettes = Counter(DESIGNS[str(piece.asset)].palette for piece in room.objects if piece.asset in DESIGNS)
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
        "Beam": Finish("oak", f"#{floor}"),
        "Felt": Finish("emulsion", "#2a2623"),
        "Handle": Finish("steel", "#3a3835"),
        "Fittings": Finish("paint", "#f4f3f0"),
        "Glass": Finish("window glass", "#dfeaf0"),
    }
    return finishes, treatment


def _mixed(a: str, b: str, share: float) -> str:
    return bytes(round(x + share * (y - x)) for x, y in zip(bytes.fromhex(a), bytes.fromhex(b), strict=True)).hex()
