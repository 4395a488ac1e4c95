"""The rooms that are lived, slept and worked in."""

from ..rule import HABIT, LEANING, POINT, Need, Rule
from .row import LEAST_HABITABLE, LEAST_WITH_DINING, RoomType, Sign

_SOFA = Need(("sofa",), prefer=(Rule("faces no wall for a TV", "looks_onto", ("wall",), 4.6, 3 * LEANING),))
LOUNGE = (_SOFA, Need(("low_table",), weight=HABIT / 2), Need(("tv_stand",), weight=3 * LEANING))
_ROOM_FOR_CHAIRS = tuple(
    Rule("leaves no room for chairs", "clear", (), 0.83, 3 * LEANING, side=side, share=0.6)
    for side in ("front", "back")
)
DINING = (Need(("dining_table",), prefer=_ROOM_FOR_CHAIRS), Need(("chair",), 2))
_COT_DAYBED_OR_BUNK = Rule("", "shallower_than", reach=1.5, unless=Rule("", "top_between", reach=0.8, above=2.2))

TYPES = {
    "bedroom": RoomType(
        "Bedroom", 5,
        r"\w*bed ?room|guest(?:room)?|master suite|spare room",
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
        r"living\w*|lounge|sitting(?:room)?|family(?:room)?|(?:drawing|great|tv|reception) ?room|parlou?r",
        (*LOUNGE, Need(("seat",), 4, POINT, "seats", from_area=19)),
        least_area=4.0,
        phrases="living, living room, living area, living space, lounge, sitting room, family room",
        assumed=("coffee_table", "sideboard", "floor_lamp", "armchair"),
        signs=(Sign(3, ("sofa",)),), roles=("main",),
    ),
    "dining_room": RoomType(
        "Dining Room", 4,
        r"dining hall|dining\w*|breakfast (?:room|nook)|cafe|canteen", DINING,
        least_area=4.0,
        phrases="dining, dining room, dining area, dining space",
        assumed=("dining_table", "sideboard", "ceiling_lamp", "chair"),
        signs=(Sign(7, ("dining_table",), along_with=("chair",), area=(LEAST_HABITABLE, LEAST_WITH_DINING)),),
        roles=("through",),
    ),
    "living_dining": RoomType(
        "Living and Dining", 1,
        r"(?:living|lounge).*(?:dining\w*|diner)|dining.*(?:living\w*|lounge)|studio (?:flat|apartment)",
        (*LOUNGE, *DINING, Need(("seat",), 4, POINT, "seats", from_area=29)),
        least_area=9.0, guessed_up_to=float("inf"),
        phrases="open plan, open plan space, lounge diner", combines=("living_room", "dining_room"),
        assumed=("dining_table", "sideboard", "floor_lamp", "chair"),
        signs=(Sign(2, ("sofa",), along_with=("dining_table",)),), roles=("large_main",),
    ),
    "library": RoomType(
        "Library or Study", 6,
        r"study(?:room)?|(?:home)?office|library|work ?room|reading room",
        (Need(("desk",)), Need(("chair",))),
        least_area=3.0,
        phrases="study, office, home office, library, reading room",
        assumed=("desk", "sideboard", "floor_lamp", "chair"), roles=("spare",),
    ),
}  # fmt: skip
FURTHER_TYPES = {
    "kids_room": RoomType(
        "Children's Room", 4.5,
        r"(?:kid|child(?:ren)?|baby|toddler|boy|girl)(?: ?s)?(?: ?(?:bed ?)?room)?|nursery|play ?room",
        (
            Need(("bed",), prefer=(Rule("takes the floor to play on", "ends_at", ("wall",), 0.2, 3 * LEANING),)),
            Need(("nightstand",), weight=LEANING, given=("bed",), unless=_COT_DAYBED_OR_BUNK),
            Need(("wardrobe", "dresser"), weight=HABIT / 2),
            Need(("bookcase",), weight=3 * LEANING),
        ),
        least_area=4.0,
        style="children",
        phrases="kids room, childrens room, childs room, kids bedroom, childrens bedroom, childs bedroom",
        assumed=("desk", "wardrobe", "floor_lamp", "chair"), roles=("small_private",),
    ),
    "workplace": RoomType(
        "Workplace", 0.5,
        r"work ?(?:place|space)|co ?working(?: space)?|(?:open(?: plan)?|shared|team) office|office space",
        (Need(("desk",), 2), Need(("chair",), 2)),
        least_area=7.0, repeats=("desk", "dresser"),
        phrases="workplace, workspace, open plan office, shared office, coworking space",
        assumed=("dining_table", "dresser", "floor_lamp", "chair"), signs=(Sign(6.5, ("desk",), least=3),),
    ),
}  # fmt: skip
