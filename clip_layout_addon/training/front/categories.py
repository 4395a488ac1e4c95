"""3D-FUTURE's categories as the benchmark of ATISS uses them. Each is known by its first name."""

from ...library.sources.future import first_name

BEDS = {"king-size bed", "double bed", "single bed", "kids bed"}
_SOFAS = {"three-seat", "loveseat sofa", "two-seat sofa", "l-shaped sofa", "lazy sofa", "chaise longue sofa"}
_EVERYWHERE = _SOFAS | {
    "children cabinet", "bookcase", "wardrobe", "coffee table", "tea table", "corner", "sideboard", "drawer chest",
    "shelf", "round end table", "dining chair", "lounge chair", "classic chinese chair", "dining table", "desk",
    "armchair", "footstool", "pendant lamp", "ceiling lamp",
}  # fmt: skip
_DRESSING, _DRINKING = {"dressing table", "dressing chair"}, {"barstool", "wine cabinet", "wine cooler"}
ALLOWED = {
    "bedroom": _EVERYWHERE | BEDS | _DRESSING | {"nightstand", "tv stand"},
    "living": _EVERYWHERE | _DRINKING | {"tv stand"},
    "dining": _EVERYWHERE | _DRINKING | {"tv stand"},
    "library": _EVERYWHERE | _DRINKING | _DRESSING,
}
_SPELLINGS = {
    "king-size bed": "double bed", "tea table": "coffee table", "two-seat sofa": "loveseat sofa",
    "wine cooler": "wine cabinet", "footstool": "stool",
}  # fmt: skip
_MERGED_IN_BEDROOMS = (
    dict.fromkeys(("lounge chair", "dining chair", "classic chinese chair"), "chair")
    | dict.fromkeys(("corner", "round end table", "dining table"), "table")
    | dict.fromkeys(("drawer chest", "sideboard"), "cabinet")
    | dict.fromkeys(_SOFAS, "sofa")
)
_MERGED_ELSEWHERE = {"barstool": "stool", "children cabinet": "cabinet", "drawer chest": "cabinet"}


def benchmark_class(category: str, room_type: str | None) -> str:
    """What the benchmark's category KL counts."""
    name = first_name(category)
    merged = _MERGED_IN_BEDROOMS if room_type == "bedroom" else _MERGED_ELSEWHERE
    return merged.get(name) or _SPELLINGS.get(name, name)
