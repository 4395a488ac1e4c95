"""The table of room types."""

import math
from dataclasses import dataclass

from .kinds import kinds_with
from .rule import HABIT, HARD, LEANING, POINT, Names, Need, Rule

USUAL_FULLNESS = 0.7  # from 0, sparse, to 1, lived-in
USUAL_WALKWAY = 0.52
LEAST_HABITABLE, LEAST_WITH_DINING = 6.5, 22.0  # m²
# What an empty room without a name can be in a building. One type claims each, in its `roles`.
ROLES = {
    "main": "the large room that one walks through",
    "large_main": "the same, with space for a dining table",
    "off_main": "the smallest room that opens off it",
    "through": "another room that leads on",
    "private": "one that does not, or is upstairs",
    "cell": "too small to live in, with one door",
    "junction": "small, with several doors",
    "passage": "long and narrow, with several doors",
    "unusable": "a cupboard, a loft or a garden",
}


@dataclass(frozen=True)
class Sign:
    """Contents that tell a room's type. It names kinds, or the labels that the recogniser gives to other things."""

    order: float  # of two signs that hold, the lower counts
    of: Names
    least: int = 1  # so many of them
    along_with: Names = ()  # all of these
    unless: Names = ()
    area: tuple[float, float] = (0, math.inf)


@dataclass(frozen=True)
class RoomType:
    label: str
    precedence: float  # of two types that a name mentions, the lower counts: a "master bath" is no bedroom
    names: str  # a pattern over `names.words`
    needs: tuple[Need, ...] = ()  # in the order of placing. A type without any is left unfurnished
    least_area: float = 0.0
    guessed_up_to: float = 0.0  # m². A room without a type gets the first one that it is small enough for
    phrases: str = ""  # what a description calls it, if not by its own name
    assumed: Names = ()  # what "table", "cabinet", "lamp" and "seat" mean in it
    combines: Names = ()  # the types that it is in one
    open_to: Names = ()  # a room that is named as this and as one of these is the latter
    signs: tuple[Sign, ...] = ()
    roles: Names = ()

    @property
    def essentials(self) -> tuple[str, ...]:
        """A kind stands twice where two are needed."""
        return tuple(kinds_with(*n.of)[0] for n in self.needs if n.weight == HARD for _ in range(int(n.amount)))


_SOFA = Need(("sofa",), prefer=(Rule("faces no wall for a TV", "looks_onto", ("wall",), 4.6, 3 * LEANING),))
_LOUNGE = (_SOFA, Need(("low_table",), weight=HABIT / 2), Need(("tv_stand",), weight=3 * LEANING))
_ROOM_FOR_CHAIRS = tuple(
    Rule("leaves no room for chairs", "clear", (), 0.83, 3 * LEANING, side=side, share=0.6)
    for side in ("front", "back")
)
_DINING = (Need(("dining_table",), prefer=_ROOM_FOR_CHAIRS), Need(("chair",), 2))
# Every furnished room gets these if the network would pass them over.
FINISHING = (Need(("tv",), weight=LEANING, given=("tv_stand",)), Need(("lamp",), weight=LEANING))
ORNAMENTS = Need(("decor",), 4, 0)  # at the greatest fullness
# The network takes a room that comes with lamps and ornaments for one that is past these.
FOR_A_BEGUN_ROOM = (Need(("curtain",), weight=0), Need(("plant",), weight=0))
_SANITARY = ("toilet", "bathtub", "shower cabin", "bathroom vanity with a sink")
_KITCHEN_UNITS = ("kitchen base cabinet with a worktop", "kitchen wall cabinet", "refrigerator", "oven", "cooktop")

# Files store the number of a furnished type and of an unfurnished one, so a new row goes after the others of its sort.
ALL_ROOM_TYPES = {
    "bedroom": RoomType(
        "Bedroom", 5,
        r"\w*bed ?room|guest(?:room)?|nursery|kid(?:s?room)?|child(?:ren)?|master suite|spare room|"
        r"chambre|schlaf(?:zimmer|en)|kinderzimmer|dormitorio|letto",
        (
            Need(("bed",)),
            Need(("nightstand",), weight=HABIT / 2),
            Need(("nightstand",), 2, 3 * LEANING, from_area=10.5, given=("bed",), from_width=1.35),
            Need(("wardrobe",), 1.0, POINT, "metres", from_area=9.5),
            Need(("wardrobe", "dresser"), weight=HABIT / 2),
        ),
        least_area=4.0, guessed_up_to=20.0,
        phrases="bedroom, master bedroom, guest bedroom, guest room",
        assumed=("wardrobe", "side_table", "floor_lamp", "chair"),
        signs=(Sign(1, ("bed",)),), roles=("private",),
    ),
    "living_room": RoomType(
        "Living Room", 2,
        r"living\w*|lounge|sitting(?:room)?|family(?:room)?|(?:drawing|great|tv|reception) ?room|parlou?r|"
        r"salon|sejour|wohn(?:zimmer|en)|soggiorno|estar",
        (*_LOUNGE, Need(("seat",), 4, POINT, "seats", from_area=19)),
        least_area=4.0,
        phrases="living, living room, living area, living space, lounge, sitting room, family room",
        assumed=("coffee_table", "sideboard", "floor_lamp", "armchair"),
        signs=(Sign(3, ("sofa",)),), roles=("main",),
    ),
    "dining_room": RoomType(
        "Dining Room", 4, r"dining hall|dining\w*|breakfast (?:room|nook)|manger|esszimmer|comedor|pranzo", _DINING,
        least_area=4.0,
        phrases="dining, dining room, dining area, dining space",
        assumed=("dining_table", "sideboard", "ceiling_lamp", "chair"),
        signs=(Sign(7, ("dining_table",), along_with=("chair",), area=(LEAST_HABITABLE, LEAST_WITH_DINING)),),
        roles=("through",),
    ),
    "living_dining": RoomType(
        "Living and Dining", 1,
        r"(?:living|lounge).*(?:dining\w*|diner)|dining.*(?:living\w*|lounge)|studio (?:flat|apartment)",
        (*_LOUNGE, *_DINING, Need(("seat",), 4, POINT, "seats", from_area=29)),
        least_area=9.0, guessed_up_to=float("inf"),
        phrases="open plan, open plan space, lounge diner", combines=("living_room", "dining_room"),
        assumed=("dining_table", "sideboard", "floor_lamp", "chair"),
        signs=(Sign(2, ("sofa",), along_with=("dining_table",)),), roles=("large_main",),
    ),
    "library": RoomType(
        "Library or Study", 6,
        r"study(?:room)?|(?:home)?office|library|work ?room|reading room|bureau|buro|arbeitszimmer",
        (Need(("desk",)), Need(("chair",))),
        least_area=3.0,
        phrases="study, office, home office, library, reading room",
        assumed=("desk", "sideboard", "floor_lamp", "chair"),
    ),
    "kitchen": RoomType(
        "Kitchen", 3, r"kitchen\w*|cuisine|kuche|cocina|cucina", open_to=("living_room", "dining_room"),
        signs=(Sign(4, _KITCHEN_UNITS, least=2, area=(0, LEAST_WITH_DINING)),), roles=("off_main",),
    ),
    "bathroom": RoomType(
        "Bathroom", 0,
        r"(?:master|guest)?bath(?: ?room)?|w ?c|toilet\w*|shower(?:room)?|en ?suite|rest ?room|wash ?room|"
        r"powder ?room|water closet|lavatory|bad(?:ezimmer)?|bain|bano|bagno",
        signs=(
            Sign(0, _SANITARY, unless=("bed", "sofa"), area=(0, 16)),
            Sign(0, ("washbasin",), unless=_KITCHEN_UNITS, area=(0, LEAST_HABITABLE)),
        ),
        roles=("cell",),
    ),
    "corridor": RoomType(
        "Corridor", 7, r"corridor|hallway|passage|landing|couloir|flur|pasillo|corridoio", roles=("passage",),
    ),
    "hall": RoomType(
        "Hall", 8, r"hall|foyer|entr(?:y|yway|ance|ee)|lobby|vestibule|diele",
        signs=(Sign(6, ("stair",), area=(0, 16)),), roles=("junction",),
    ),
    "other": RoomType(
        "Other", 9,
        r"utility|laundry|storage|store ?room|closet|pantry|garage|balcon[ye]?|terra(?:ce|sse)|porch|patio|"
        r"stair\w*|roof|shaft",
        signs=(Sign(5, ("car",)),), roles=("unusable",),
    ),
}  # fmt: skip
ROOM_TYPES = {name: room_type for name, room_type in ALL_ROOM_TYPES.items() if room_type.needs}
UNFURNISHED_TYPES = tuple(name for name in ALL_ROOM_TYPES if name not in ROOM_TYPES)
TYPE_OF_ROLE = {role: next(name for name, row in ALL_ROOM_TYPES.items() if role in row.roles) for role in ROLES}
# These name a room only as the whole of a room type. In a scene, "Bed" is a bed.
BARE_NAMES = {"bed": "bedroom", "master": "bedroom", "master bed": "bedroom"}


def room_label(room_type: str | None) -> str:
    return ALL_ROOM_TYPES[room_type].label if room_type in ALL_ROOM_TYPES else (room_type or "room").title()


def guessed_type(area: float) -> str:
    return next(name for name, room_type in ROOM_TYPES.items() if area <= room_type.guessed_up_to)
