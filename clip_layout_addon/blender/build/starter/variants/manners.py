"""How each family goes about the curved seats that its own parts do not make."""

from dataclasses import dataclass
from typing import Literal

from ..families import FAMILIES, Family


@dataclass(frozen=True)
class Manner:
    stuffing: Literal["plain", "buttoned", "channels", "rolls"]
    casing: Literal["none", "shell", "bars", "canes", "hoops", "studs"]  # round the outside of the stuffing
    arms: Literal["bent", "posts", "planks", "slabs"]  # of a chair
    bar: tuple[str, float]  # the finish and radius of arms, rails and stems
    squareness: float  # in plan: 2 is a circle
    fall: float  # how much lower a back is at its sides
    gores: int  # of a bean bag
    stripe: str = "upholstery"  # the finish of every other gore and roll
    skirted: bool = False  # its loose covers hang down over the legs
    side_chair: bool = True  # its plain chair has no arms of its own


_ROWS = {
    "nordic": Manner("plain", "none", "bent", ("frame", 0.014), 2.3, 0.07, 6),
    "classic": Manner("buttoned", "studs", "posts", ("frame", 0.016), 2.8, 0.1, 8),
    "midcentury": Manner("buttoned", "shell", "planks", ("frame", 0.013), 2.2, 0.13, 7),
    "industrial": Manner("rolls", "hoops", "planks", ("steel", 0.012), 4.5, 0, 4),
    "minimal": Manner("plain", "none", "bent", ("metal", 0.011), 3.5, 0, 2),
    "children": Manner("channels", "none", "posts", ("frame", 0.018), 2, 0.12, 10, "accent"),
    "deco": Manner("channels", "none", "bent", ("metal", 0.012), 2.1, 0.16, 16),
    "farmhouse": Manner("plain", "none", "slabs", ("frame", 0.018), 5, 0.05, 4, "pale", skirted=True),
    "japandi": Manner("plain", "bars", "posts", ("frame", 0.016), 3, 0, 3, side_chair=False),
    "rattan": Manner("plain", "canes", "bent", ("frame", 0.016), 2, 0.14, 12, "pale"),
    "brutalist": Manner("plain", "shell", "slabs", ("frame", 0.026), 10, 0, 4),
    "postmodern": Manner("rolls", "none", "bent", ("bright", 0.026), 2, 0, 6, "accent"),
}
MANNERS: dict[Family, Manner] = {FAMILIES[name]: manner for name, manner in _ROWS.items()}
