"""How each family shapes its sanitary ware and its taps."""

from dataclasses import dataclass

from ..families import FAMILIES, Family


@dataclass(frozen=True)
class Manner:
    roundness: float  # of bowls in plan, from 0 for square to 1 for oval
    bowl: str  # on a vanity: "sunk" in a worktop, a "vessel" that stands on it, or a "trough" that is the whole top
    period: bool = False  # cross-head taps, stepped ceramics and claw feet
    panes: int = 0  # how many a sheet of glass is divided into by bars, or 0 for no frame
    mirror: str = "square"  # or "soft", "arch" or "pill"
    panel: str = "tiles"  # the role of a bath's side
    seat: str = "sanitary"  # the role of a toilet's lid


_MANNERS = {
    "nordic": Manner(0.6, "trough", mirror="pill"),
    "classic": Manner(0.9, "sunk", period=True, panes=1, mirror="arch", panel="front", seat="top"),
    "midcentury": Manner(0.75, "sunk", panes=1, mirror="soft"),
    "industrial": Manner(0.25, "trough", period=True, panes=3, seat="ink"),
    "minimal": Manner(0.35, "sunk", panel="sanitary"),
    "children": Manner(1.0, "trough", mirror="arch", panel="front", seat="bright"),
    "deco": Manner(0.45, "sunk", period=True, panes=1, mirror="arch", panel="worktop", seat="ink"),
    "farmhouse": Manner(0.4, "trough", period=True, panes=4, panel="front", seat="top"),
    "japandi": Manner(0.85, "vessel", mirror="soft", panel="front"),
    "rattan": Manner(1.0, "vessel", mirror="pill", seat="top"),
    "brutalist": Manner(0.15, "vessel", panel="worktop"),
    "postmodern": Manner(1.0, "vessel", panes=2, mirror="pill", seat="bright"),
}
MANNERS: dict[Family, Manner] = {FAMILIES[name]: manner for name, manner in _MANNERS.items()}
