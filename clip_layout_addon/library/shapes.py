"""What each shape of the starter catalogue is called, where it belongs, and where it carries things."""

from dataclasses import dataclass

from ..domain.kinds import spoken
from ..domain.rule import Names
from .things.row import BATH, CHILD, COOKING, DRY, GROWN_UP, LIVED_IN, PASSING, SITTING, SLEEPING, WORKING

Top = tuple[float, tuple[float, float, float, float]]  # a height, and left, front, right and back as shares of the box


@dataclass(frozen=True)
class Shape:
    label: str  # the everyday noun
    words: str = ""  # others that are true of it
    rooms: Names | None = None  # the types of room that get it unasked, if not all
    on: Names | None = None  # the kinds that it stands on unasked, if not all
    seat: str = ""  # the noun of what is drawn up to it, if that is not a chair
    tops: tuple[Top, ...] | None = None  # where the designer sets things, if not on the top of its box
    on_request: bool = False  # it is offered only to whoever names its id

    def belongs(self, room_type: str | None, carrier: str | None = None) -> bool:
        in_place = carrier is None or self.on is None or carrier in self.on
        return in_place and (self.rooms is None or room_type in self.rooms)


_EATING = (*LIVED_IN, "kitchen")
_WORKTOP, _SANITARY = ("counter", "dishwasher", "fridge"), ("basin", "washing_machine", "wall_shelf", "stool")
_L_SHAPED = "cushion upholstered l shaped sectional chaise couch settee"
_BY_THE_BOWL = ((0.85, (-0.49, -0.3, -0.3, 0.45)), (0.85, (0.3, -0.3, 0.49, 0.45)))
_WALK_IN = Shape("walk-in shower", "glass", BATH)

# By model, by kind and shape, or by kind for all its other shapes. What is not here goes by its kind's name, anywhere.
_SHAPES = {
    "bed single": Shape("single bed", "duvet pillow", (*GROWN_UP, *CHILD)),
    "bed double": Shape("double bed", "duvet pillow", GROWN_UP),
    "bed bunk": Shape("bunk bed", "duvet pillow ladder", CHILD),
    "bed daybed": Shape("daybed", "day bed cushion", ("library", *CHILD)),
    "bed cot": Shape("cot", "crib baby", CHILD),
    "nightstand": Shape("bedside table", rooms=LIVED_IN),
    "wardrobe": Shape("wardrobe", rooms=DRY),
    "wardrobe built-in": Shape("built-in wardrobe", "fitted closet", (*SLEEPING, *PASSING)),
    "dresser": Shape("chest of drawers", rooms=(*GROWN_UP, *CHILD, "hall")),
    "dresser filing": Shape("filing cabinet", "file office", WORKING),
    "sofa": Shape("sofa", "straight cushion upholstered", LIVED_IN),
    "sofa corner left": Shape("corner sofa", f"{_L_SHAPED} left hand", SITTING),
    "sofa corner right": Shape("corner sofa", f"{_L_SHAPED} right hand", SITTING),
    "sofa low": Shape("low sofa", "straight cushion upholstered", LIVED_IN),
    "armchair": Shape("armchair", "cushion upholstered", LIVED_IN),
    "armchair wing": Shape("wing chair", "upholstered wingback", LIVED_IN),
    "armchair tub": Shape("tub chair", "upholstered", LIVED_IN),
    "armchair bean bag": Shape("bean bag", "upholstered", CHILD),
    "coffee_table": Shape("coffee table", rooms=LIVED_IN),
    "side_table": Shape("side table", rooms=LIVED_IN),
    "tv_stand": Shape("TV stand", rooms=LIVED_IN),
    "tv": Shape("TV", "black", LIVED_IN),
    "tv wall": Shape("wall-mounted TV", "black hung television", LIVED_IN),
    "dining_table": Shape("dining table", rooms=_EATING),
    "dining_table bar": Shape("bar table", "high", ("living_room", "workplace"), seat="bar stool"),
    "dining_table meeting": Shape("meeting table", "conference", ("workplace",)),
    "dining_table cafe": Shape("café table", "cafe bistro round", COOKING),
    "chair": Shape("chair", rooms=_EATING),
    "chair padded": Shape("chair", "upholstered padded", _EATING),
    "chair carver": Shape("carver chair", "arms", _EATING),
    "chair office": Shape("office chair", "swivel", (*WORKING, *SLEEPING)),
    "desk": Shape("desk", rooms=LIVED_IN),
    "desk dressing": Shape("dressing table", "vanity mirror", ("bedroom",), tops=((0.75, (-0.47, -0.45, 0.47, 0.3)),)),
    "desk office": Shape("desk", "office", WORKING),
    # The books of these two are part of their meshes.
    "bookcase": Shape("bookcase", "shelf", DRY, on_request=True),
    "bookcase low": Shape("low bookcase", "shelf", DRY, on_request=True),
    "bookcase open": Shape("bookcase", "shelf tall", DRY),
    "bookcase open low": Shape("low bookcase", "shelf", DRY),
    "bookcase display": Shape("display cabinet", "glass vitrine china", (*SITTING, "dining_room", "library")),
    "bookcase toy": Shape("toy storage", "shelf", CHILD),
    "sideboard": Shape("sideboard", rooms=LIVED_IN),
    "sideboard console": Shape("console table", rooms=(*SITTING, *PASSING, "dining_room", "bedroom")),
    "sideboard shoe": Shape("shoe cupboard", "cabinet rack storage", PASSING),
    "stool": Shape("stool", "upholstered round pouf ottoman footstool footrest", (*GROWN_UP, *CHILD, *BATH)),
    "stool bench": Shape("bench", "upholstered", (*GROWN_UP, "hall")),
    "stool shoe bench": Shape("shoe bench", rooms=PASSING),
    "stool bar": Shape("bar stool", "high counter", (*COOKING, "living_room", "workplace")),
    "rug": Shape("rug", "patterned", LIVED_IN),
    "rug runner": Shape("runner", "patterned", (*PASSING, "kitchen")),
    "rug mat": Shape("mat", "bath door", (*BATH, *PASSING)),
    "floor_lamp": Shape("floor lamp", rooms=DRY),
    "floor_lamp reading": Shape("reading lamp", rooms=DRY),
    "table_lamp": Shape("table lamp", rooms=DRY),
    "table_lamp task": Shape("desk lamp", "task", LIVED_IN, ("desk", "nightstand", "side_table")),
    "ceiling_lamp": Shape("pendant lamp"),
    "ceiling_lamp flush": Shape("ceiling lamp"),
    "wall_lamp sconce": Shape("wall lamp", "sconce"),
    "wall_lamp bar": Shape("mirror light", rooms=BATH),
    "plant": Shape("plant", "potted green"),
    "plant fig": Shape("fig tree", "potted green ficus"),
    "plant palm": Shape("palm", "potted green tree"),
    "wall_art": Shape("picture", "framed"),
    "wall_art series": Shape("triptych", "framed"),
    "mirror": Shape("mirror", "framed"),
    "mirror tall": Shape("full-length mirror", "framed"),
    "mirror basin": Shape("bathroom mirror", rooms=BATH),
    "mirror cabinet": Shape("mirror cabinet", "bathroom", BATH),
    "curtain pair": Shape("curtains", rooms=(*DRY, "kitchen")),
    "curtain blind": Shape("blind"),
    "decor branches": Shape("vase of branches", rooms=(*DRY, "kitchen")),
    "decor flowers": Shape("vase of flowers", "bouquet"),
    "decor books": Shape("books", rooms=DRY),
    "decor bowl": Shape("fruit bowl", rooms=(*DRY, "kitchen")),
    "decor candles": Shape("candles", "candlestick", (*GROWN_UP, *PASSING)),
    "decor herb": Shape("potted herb", "plant small"),
    "decor photo": Shape("photo frame", "framed", DRY),
    "decor tray": Shape("tea tray", "teapot", (*SITTING, *WORKING, "bedroom", "dining_room", "kitchen")),
    "decor kettle": Shape("kettle", rooms=COOKING, on=_WORKTOP),
    "decor utensils": Shape("utensils", rooms=COOKING, on=_WORKTOP),
    "decor toiletries": Shape("toiletries", "soap", BATH, _SANITARY),
    "decor towels": Shape("towels", rooms=BATH, on=_SANITARY),
    "other basket": Shape("basket", "wicker"),
    "other cart": Shape("bar cart", "trolley drinks", (*SITTING, "dining_room")),
    "other splashback": Shape("splashback", "backsplash", ()),
    "counter": Shape("base unit", "kitchen cabinet cupboard worktop"),
    "counter drawers": Shape("drawer unit", "kitchen cabinet worktop"),
    "counter filler": Shape("filler panel", "worktop"),
    "counter corner left": Shape("corner unit", "kitchen cabinet cupboard worktop"),
    "counter corner right": Shape("corner unit", "kitchen cabinet cupboard worktop"),
    "counter island": Shape("kitchen island", "worktop breakfast bar", COOKING, seat="bar stool"),
    "sink": Shape("sink", "kitchen tap"),
    "stove": Shape("cooker", "hob oven"),
    "stove hob": Shape("hob"),
    "dishwasher": Shape("dishwasher"),
    "fridge fitted": Shape("fridge", "built in integrated freezer"),
    "fridge freestanding": Shape("fridge", "freezer"),
    "fridge low": Shape("fridge", "under counter"),
    "tall_cabinet larder": Shape("larder", "pantry unit"),
    "tall_cabinet oven": Shape("oven unit", "built in tower"),
    "tall_cabinet filler": Shape("filler panel"),
    "wall_cabinet doors": Shape("wall unit", "kitchen cupboard", COOKING),
    "wall_cabinet filler": Shape("filler panel", rooms=()),
    "hood": Shape("cooker hood", "extractor"),
    "toilet": Shape("toilet", rooms=BATH),
    "toilet hung": Shape("wall-hung toilet", "mounted", BATH),
    "basin vanity": Shape("vanity basin", "unit sink bathroom", BATH, tops=_BY_THE_BOWL),
    "basin double": Shape("double basin", "vanity unit sink bathroom", BATH, tops=((0.85, (-0.08, -0.3, 0.08, 0.45)),)),
    "basin pedestal": Shape("pedestal basin", "sink", BATH, tops=()),
    "basin hand": Shape("hand basin", "sink", BATH, tops=()),
    "bathtub": Shape("bath", rooms=BATH),
    "bathtub screen left": Shape("shower bath", "glass", BATH),
    "bathtub screen right": Shape("shower bath", "glass", BATH),
    "bathtub freestanding": Shape("freestanding bath", rooms=BATH),
    "shower": Shape("corner shower", "glass enclosure cubicle", BATH),
    "shower alcove": _WALK_IN,
    "shower-left-120": _WALK_IN,
    "shower-right-120": _WALK_IN,
    "washing_machine": Shape("washing machine", rooms=(*BATH, "kitchen")),
    "towel_rail": Shape("towel rail", rooms=BATH),
    "towel_rail ladder": Shape("towel radiator", "heated warmer", BATH),
    "coat_rack": Shape("coat rack", rooms=PASSING),
}


def shape_of(kind: str, shape: str, model: str = "") -> Shape:
    return next((_SHAPES[key] for key in (model, f"{kind} {shape}", kind) if key in _SHAPES), Shape(spoken(kind)))
