"""The table of room types."""

from dataclasses import dataclass

from .kinds import kinds_with
from .rule import HABIT, HARD, LEANING, POINT, Need, Rule

USUAL_FULLNESS = 0.7  # from 0, sparse, to 1, lived-in
USUAL_WALKWAY = 0.52


@dataclass(frozen=True)
class RoomType:
    label: str
    precedence: float  # of two types that a name mentions, the lower counts: a "master bath" is no bedroom
    names: str  # a pattern over `names.words`
    needs: tuple[Need, ...] = ()  # in the order of placing. A type without any is left unfurnished
    least_area: float = 0.0
    guessed_up_to: float = 0.0  # m². A room without a type gets the first one that it is small enough for

    @property
    def expected(self) -> tuple[tuple[str, ...], ...]:
        return tuple(kinds_with(*need.of) for need in self.needs if need.weight == HABIT / 2)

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

# Files store the number of a furnished type and of an unfurnished one, so a new row goes after the others of its sort.
ALL_ROOM_TYPES = {
    "bedroom": RoomType(
        "Bedroom", 5,
        r"\w*bed ?room|guest(?:room)?|nursery|kid(?:s?room)?|child(?:ren)?|master suite|spare room|"
        r"chambre|schlaf(?:zimmer|en)|kinderzimmer|dormitorio|letto",
        (
            Need(("bed",)),
            Need(("nightstand",), weight=HABIT / 2),
            Need(("wardrobe",), 1.0, POINT, "metres", from_area=9.5),
            Need(("wardrobe", "dresser"), weight=HABIT / 2),
        ),
        least_area=4.0, guessed_up_to=20.0,
    ),
    "living_room": RoomType(
        "Living Room", 2,
        r"living\w*|lounge|sitting(?:room)?|family(?:room)?|(?:drawing|great|tv|reception) ?room|parlou?r|"
        r"salon|sejour|wohn(?:zimmer|en)|soggiorno|estar",
        (*_LOUNGE, Need(("seat",), 4, POINT, "seats", from_area=19)),
        least_area=4.0,
    ),
    "dining_room": RoomType(
        "Dining Room", 4, r"dining hall|dining\w*|breakfast (?:room|nook)|manger|esszimmer|comedor|pranzo", _DINING,
        least_area=4.0,
    ),
    "living_dining": RoomType(
        "Living and Dining", 1,
        r"(?:living|lounge).*(?:dining\w*|diner)|dining.*(?:living\w*|lounge)|studio (?:flat|apartment)",
        (*_LOUNGE, *_DINING, Need(("seat",), 4, POINT, "seats", from_area=29)),
        least_area=9.0, guessed_up_to=float("inf"),
    ),
    "library": RoomType(
        "Library or Study", 6,
        r"study(?:room)?|(?:home)?office|library|work ?room|reading room|bureau|buro|arbeitszimmer",
        (Need(("desk",)), Need(("chair",))),
        least_area=3.0,
    ),
    "kitchen": RoomType("Kitchen", 3, r"kitchen\w*|cuisine|kuche|cocina|cucina"),
    "bathroom": RoomType(
        "Bathroom", 0,
        r"(?:master|guest)?bath(?: ?room)?|w ?c|toilet\w*|shower(?:room)?|en ?suite|rest ?room|wash ?room|"
        r"powder ?room|water closet|lavatory|bad(?:ezimmer)?|bain|bano|bagno",
    ),
    "corridor": RoomType("Corridor", 7, r"corridor|hallway|passage|landing|couloir|flur|pasillo|corridoio"),
    "hall": RoomType("Hall", 8, r"hall|foyer|entr(?:y|yway|ance|ee)|lobby|vestibule|diele"),
    "other": RoomType(
        "Other", 9,
        r"utility|laundry|storage|store ?room|closet|pantry|garage|balcon[ye]?|terra(?:ce|sse)|porch|patio|"
        r"stair\w*|roof|shaft",
    ),
}  # fmt: skip
ROOM_TYPES = {name: room_type for name, room_type in ALL_ROOM_TYPES.items() if room_type.needs}
UNFURNISHED_TYPES = tuple(name for name in ALL_ROOM_TYPES if name not in ROOM_TYPES)


def room_label(room_type: str | None) -> str:
    return ALL_ROOM_TYPES[room_type].label if room_type in ALL_ROOM_TYPES else (room_type or "room").title()


def guessed_type(area: float) -> str:
    return next(name for name, room_type in ROOM_TYPES.items() if area <= room_type.guessed_up_to)
