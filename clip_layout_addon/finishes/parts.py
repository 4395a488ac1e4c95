"""Which roles of a piece a wish is about: the green of a sofa is its upholstery, and the oak its frame."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..domain.colours import mixed
from ..domain.finish import Finish, Finishes
from ..domain.kinds import kinds_with
from ..domain.materials import MATERIALS
from .palettes import PAPER
from .wishes import FinishWish

Roles = tuple[str, ...]
Shares = Mapping[str, float]  # of a piece as it is seen, by role

HARD: Roles = ("body", "front", "top", "frame")
SOFT: Roles = ("upholstery", "cover")
_GROUPS: tuple[Roles, ...] = (
    SOFT, ("cover", "pale"), ("rug",), ("picture",), HARD, ("metal", "steel"), ("shade",), ("wicker",),
    ("glaze", "bright", "clay"), ("ink",), ("accent",), ("sanitary",), ("appliance",),
)  # fmt: skip
_CLADDING: Roles = ("tiles", "worktop")  # takes a piece's colour only where it has nothing else
# Where a material of each sort belongs, the likeliest place first.
_HOMES: dict[str, tuple[Roles, ...]] = {
    "textile": (("upholstery",), ("rug",), ("cover", "pale"), ("shade",)),
    "wood": (HARD,), "flooring": (HARD,), "masonry": (_CLADDING, HARD, ("glaze",)), "paint": (HARD, ("glaze",)),
    "stone": (_CLADDING, ("top",), HARD, ("glaze",)), "glass": (("top",), ("shade", "glaze"), ("front",)),
    "metal": (("metal", "steel", "appliance", *HARD), ("glaze",), ("shade",), ("sanitary",)),
    "woven": (("wicker",), ("front",), ("shade",)), "natural": (("shade",),),
}  # fmt: skip
# The words for parts, with the roles that each means. The first group that a piece has counts.
PARTS: dict[str, tuple[Roles, ...]] = {
    word: groups
    for words, groups in {
        "leg, legs, legged, feet, frame, frames, base, stand, arms": (("frame", "steel"), ("metal",), ("ink",)),
        "top, tops, topped, tabletop, table top, worktop, surface, shelves": (("worktop",), ("top",)),
        "tap, taps, faucet, faucets, mixer, brassware": (("metal",),),
        "front, fronts, fronted, door, doors, drawer, drawers": (("front",),),
        "body, carcass, sides": (("body",),),
        "handle, handles, knob, knobs, pulls, hardware, fittings, details": (("metal",),),
        "cushion, cushions, pillow, pillows, throw, throws, blanket": (("accent",), ("printed",)),
        "upholstery, seat, seats": (("upholstery",), ("wicker",)),
        "headboard": (("upholstery",), ("frame", "front", "wicker", "body")),
        "bedding, duvet, bedspread, quilt, cover, covers": (("cover",), ("upholstery",)),
        "sheets, bed linen": (("linen",),),
        "shade, shades, lampshade, lampshades": (("shade",),),
        "pot, pots, planter": (("glaze", "clay", "wicker"),),
    }.items()
    for word in words.split(", ")
}
_UNINKED = ("photograph", "portrait", "line drawing", "map")  # motifs that show little of their inks
ENOUGH, MOSTLY, UPHOLSTERED = 0.12, 0.55, 0.3


def _share(group: Roles, shares: Shares) -> float:
    return sum(shares.get(role, 0) for role in group)


def _gathered(groups: Sequence[Roles], shares: Shares, enough: float) -> list[str]:
    roles: list[str] = []
    for group in groups:
        if _share(tuple(roles), shares) < enough:
            roles += [role for role in group if role in shares and role not in roles]
    return roles


def homes(wish: FinishWish, part: str | None) -> tuple[Roles, ...]:
    """The groups of roles that it is best on. None for a mere colour."""
    return PARTS[part] if part else _HOMES.get(wish.sort or ("textile" if wish.pattern else ""), ())


def roles_for(wish: FinishWish, part: str | None, kind: str, shares: Shares) -> list[str]:
    roles = _gathered(homes(wish, part), shares, 1e-9 if part else ENOUGH)
    if roles or part:
        return roles
    if kind in kinds_with("upholstered") and _share(SOFT, shares) > UPHOLSTERED:
        return [role for role in SOFT if role in shares]
    # A green bath is green inside, and a green vanity is a cupboard.
    if shares.get("sanitary", 0) > ENOUGH and not ("front" in shares and kind in kinds_with("carrier")):
        return [role for role in ("sanitary", "front", "body") if role in shares]
    # What is not in any group, such as leaves or a screen, takes no colour.
    groups = sorted((group for group in _GROUPS if _share(group, shares)), key=lambda group: -_share(group, shares))
    roles = _gathered(groups, shares, MOSTLY * _share(tuple({role for group in groups for role in group}), shares))
    return roles or [role for role in _CLADDING if role in shares]


def granted(
    wishes: Sequence[tuple[FinishWish, str | None]], kind: str, shares: Shares, finishes: Finishes
) -> list[Finishes]:
    """For each wish and its part, the finishes that grant it. In "oak and white" the second takes what it can."""
    results: list[Finishes] = [{} for _ in wishes]
    taken: set[str] = set()
    # Parts come first, then materials, which have their own places, and colours take what is left.
    for n in sorted(range(len(wishes)), key=lambda n: (not wishes[n][1], wishes[n][0].sort in (None, "wood"))):
        wish, part = wishes[n]
        rivals = [other for m, (other, at) in enumerate(wishes) if m > n and not at and not other.material]
        left = {role: share for role, share in shares.items() if role not in taken}
        roles = roles_for(wish, part, kind, left)
        if rivals and not part and "front" in roles and len(roles) > 1:
            roles.remove("front")
        results[n], taken = {role: _on(wish, role, finishes) for role in roles}, taken | set(roles)
    return results


def _on(wish: FinishWish, role: str, finishes: Finishes) -> Finish:
    old = finishes[role]
    if role == "picture" and wish.colour:  # a blue painting is not on blue paper
        pattern = "shapes" if old.pattern in _UNINKED else old.pattern
        shades = (("#101010", 0.55), (PAPER, 0), (PAPER, 0.35), (PAPER, 0.7))
        return replace(
            old, pattern=pattern, images=None, inks=tuple(mixed(wish.colour, other, share) for other, share in shades)
        )
    if role == "rug" and wish.material and MATERIALS[wish.material].colour == wish.on(old).colour:
        old = replace(old, pattern=None, inks=None)  # jute or sheepskin
    return (wish.unpainted(old) if role in _CLADDING else wish).on(old)
