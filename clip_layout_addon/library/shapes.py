"""What each shape of the starter catalogue is called, where it belongs, and where it carries things."""

from dataclasses import dataclass

from ..domain.kinds import spoken
from ..domain.rule import Names

Top = tuple[float, tuple[float, float, float, float]]  # a height, and left, front, right and back as shares of the box


@dataclass(frozen=True)
class Shape:
    label: str  # the everyday noun
    words: str = ""  # others that are true of it
    rooms: Names | None = None  # the types of room that get it unasked, if not all
    on: Names | None = None  # the kinds that it stands on unasked, if not all
    seat: str = ""  # the noun of what is drawn up to it, if that is not a chair
    tops: tuple[Top, ...] | None = None  # in place of the top of its box

    def belongs(self, room_type: str | None, carrier: str | None = None) -> bool:
        in_place = carrier is None or self.on is None or carrier in self.on
        return in_place and (self.rooms is None or room_type in self.rooms)


_SITTING = ("living_room", "living_dining", "living_kitchen")
_COOKING, _PASSING = ("kitchen", "living_kitchen"), ("hall", "corridor")
_WORKING, _CHILD, _BATH = ("library", "workplace"), ("kids_room",), ("bathroom",)
_SLEEPING = ("bedroom", *_CHILD)
_GROWN_UP = (*_SITTING, "dining_room", "bedroom", "library")
_LIVED_IN = (*_GROWN_UP, *_CHILD, "workplace")
_DRY, _EATING = (*_LIVED_IN, *_PASSING), (*_LIVED_IN, "kitchen")
_WORKTOP, _SANITARY = ("counter", "dishwasher", "fridge"), ("basin", "washing_machine", "wall_shelf", "stool")
_L_SHAPED = "cushion upholstered l shaped sectional chaise couch settee"
_WHOLE = (-0.47, -0.45, 0.47, 0.45)
_BY_THE_BOWL = ((0.85, (-0.49, -0.3, -0.3, 0.45)), (0.85, (0.3, -0.3, 0.49, 0.45)))
_WALK_IN = Shape("walk-in shower", "glass", _BATH)

# By model, by kind and shape, or by kind for all its other shapes. What is not here goes by its kind's name, anywhere.
_SHAPES = {
    "bed single": Shape("single bed", "duvet pillow", (*_GROWN_UP, *_CHILD)),
    "bed double": Shape("double bed", "duvet pillow", _GROWN_UP),
    "bed bunk": Shape("bunk bed", "duvet pillow ladder", _CHILD),
    "bed daybed": Shape("daybed", "day bed cushion", ("library", *_CHILD)),
    "bed cot": Shape("cot", "crib baby", _CHILD),
    "nightstand": Shape("bedside table", rooms=_LIVED_IN),
    "wardrobe": Shape("wardrobe", rooms=_DRY),
    "wardrobe built-in": Shape("built-in wardrobe", "fitted closet", (*_SLEEPING, *_PASSING), tops=()),
    "dresser": Shape("chest of drawers", rooms=(*_GROWN_UP, *_CHILD, "hall")),
    "dresser filing": Shape("filing cabinet", "file office", _WORKING),
    "sofa": Shape("sofa", "straight cushion upholstered", _LIVED_IN),
    "sofa corner left": Shape("corner sofa", f"{_L_SHAPED} left hand", _SITTING),
    "sofa corner right": Shape("corner sofa", f"{_L_SHAPED} right hand", _SITTING),
    "sofa low": Shape("low sofa", "straight cushion upholstered", _LIVED_IN),
    "armchair": Shape("armchair", "cushion upholstered", _LIVED_IN),
    "armchair wing": Shape("wing chair", "upholstered wingback", _LIVED_IN),
    "armchair tub": Shape("tub chair", "upholstered", _LIVED_IN),
    "armchair bean bag": Shape("bean bag", "upholstered", _CHILD),
    "coffee_table": Shape("coffee table", rooms=_LIVED_IN),
    "side_table": Shape("side table", rooms=_LIVED_IN),
    "tv_stand": Shape("TV stand", rooms=_LIVED_IN),
    "tv": Shape("TV", "black", _LIVED_IN),
    "tv wall": Shape("wall-mounted TV", "black hung television", _LIVED_IN),
    "dining_table": Shape("dining table", rooms=_EATING),
    "dining_table bar": Shape("bar table", "high", ("living_room", "workplace"), seat="bar stool"),
    "dining_table meeting": Shape("meeting table", "conference", ("workplace",)),
    "dining_table cafe": Shape("café table", "cafe bistro round", _COOKING),
    "chair": Shape("chair", rooms=_EATING),
    "chair padded": Shape("chair", "upholstered padded", _EATING),
    "chair carver": Shape("carver chair", "arms", _EATING),
    "chair office": Shape("office chair", "swivel", (*_WORKING, *_SLEEPING)),
    "desk": Shape("desk", rooms=_LIVED_IN),
    "desk dressing": Shape("dressing table", "vanity mirror", ("bedroom",), tops=((0.75, (-0.47, -0.45, 0.47, 0.3)),)),
    "desk office": Shape("desk", "office", _WORKING),
    "bookcase": Shape("bookcase", "shelf", _DRY),
    "bookcase low": Shape("low bookcase", "shelf", _DRY),
    "bookcase display": Shape("display cabinet", "glass vitrine china", (*_SITTING, "dining_room", "library")),
    "bookcase toy": Shape("toy storage", "shelf", _CHILD),
    "sideboard": Shape("sideboard", rooms=_LIVED_IN),
    "sideboard console": Shape("console table", rooms=(*_SITTING, *_PASSING, "dining_room", "bedroom")),
    "sideboard shoe": Shape("shoe cupboard", "cabinet rack storage", _PASSING),
    "stool": Shape("stool", "upholstered round pouf ottoman footstool footrest", (*_GROWN_UP, *_CHILD, *_BATH)),
    "stool bench": Shape("bench", "upholstered", (*_GROWN_UP, "hall")),
    "stool shoe bench": Shape("shoe bench", rooms=_PASSING),
    "stool bar": Shape("bar stool", "high counter", (*_COOKING, "living_room", "workplace")),
    "rug": Shape("rug", "patterned", _LIVED_IN),
    "rug runner": Shape("runner", "patterned", (*_PASSING, "kitchen")),
    "rug mat": Shape("mat", "bath door", (*_BATH, *_PASSING)),
    "floor_lamp": Shape("floor lamp", rooms=_DRY),
    "floor_lamp reading": Shape("reading lamp", rooms=_DRY),
    "table_lamp": Shape("table lamp", rooms=_DRY),
    "table_lamp task": Shape("desk lamp", "task", _LIVED_IN, ("desk", "nightstand", "side_table")),
    "ceiling_lamp": Shape("pendant lamp"),
    "ceiling_lamp flush": Shape("ceiling lamp"),
    "wall_lamp sconce": Shape("wall lamp", "sconce"),
    "wall_lamp bar": Shape("mirror light", rooms=_BATH),
    "plant": Shape("plant", "potted green"),
    "plant fig": Shape("fig tree", "potted green ficus"),
    "plant palm": Shape("palm", "potted green tree"),
    "wall_art": Shape("picture", "framed"),
    "wall_art series": Shape("triptych", "framed"),
    "mirror": Shape("mirror", "framed"),
    "mirror tall": Shape("full-length mirror", "framed"),
    "mirror basin": Shape("bathroom mirror", rooms=_BATH),
    "mirror cabinet": Shape("mirror cabinet", "bathroom", _BATH),
    "curtain pair": Shape("curtains", rooms=(*_DRY, "kitchen")),
    "curtain blind": Shape("blind"),
    "decor branches": Shape("vase of branches", rooms=(*_DRY, "kitchen")),
    "decor flowers": Shape("vase of flowers", "bouquet"),
    "decor books": Shape("books", rooms=_DRY),
    "decor bowl": Shape("fruit bowl", rooms=(*_DRY, "kitchen")),
    "decor candles": Shape("candles", "candlestick", (*_GROWN_UP, *_PASSING)),
    "decor herb": Shape("potted herb", "plant small"),
    "decor photo": Shape("photo frame", "framed", _DRY),
    "decor tray": Shape("tea tray", "teapot", (*_SITTING, *_WORKING, "bedroom", "dining_room", "kitchen")),
    "decor kettle": Shape("kettle", rooms=_COOKING, on=_WORKTOP),
    "decor utensils": Shape("utensils", rooms=_COOKING, on=_WORKTOP),
    "decor toiletries": Shape("toiletries", "soap", _BATH, _SANITARY),
    "decor towels": Shape("towels", rooms=_BATH, on=_SANITARY),
    "other basket": Shape("basket", "wicker"),
    "other cart": Shape("bar cart", "trolley drinks", (*_SITTING, "dining_room"), tops=((0.85, _WHOLE),)),
    "other splashback": Shape("splashback", "backsplash", ()),
    "counter": Shape("base unit", "kitchen cabinet cupboard worktop"),
    "counter drawers": Shape("drawer unit", "kitchen cabinet worktop"),
    "counter filler": Shape("filler panel", "worktop", tops=()),
    "counter corner left": Shape("corner unit", "kitchen cabinet cupboard worktop"),
    "counter corner right": Shape("corner unit", "kitchen cabinet cupboard worktop"),
    "counter island": Shape("kitchen island", "worktop breakfast bar", _COOKING, seat="bar stool"),
    "sink": Shape("sink", "kitchen tap", tops=()),
    "stove": Shape("cooker", "hob oven", tops=()),
    "stove hob": Shape("hob", tops=()),
    "dishwasher": Shape("dishwasher", tops=((0.9, _WHOLE),)),
    "fridge fitted": Shape("fridge", "built in integrated freezer"),
    "fridge freestanding": Shape("fridge", "freezer"),
    "fridge low": Shape("fridge", "under counter", tops=((0.9, _WHOLE),)),
    "tall_cabinet larder": Shape("larder", "pantry unit"),
    "tall_cabinet oven": Shape("oven unit", "built in tower"),
    "tall_cabinet filler": Shape("filler panel"),
    "wall_cabinet doors": Shape("wall unit", "kitchen cupboard", _COOKING),
    "wall_cabinet filler": Shape("filler panel", rooms=()),
    "hood": Shape("cooker hood", "extractor"),
    "toilet": Shape("toilet", rooms=_BATH),
    "toilet hung": Shape("wall-hung toilet", "mounted", _BATH),
    "basin vanity": Shape("vanity basin", "unit sink bathroom", _BATH, tops=_BY_THE_BOWL),
    "basin double": Shape(
        "double basin", "vanity unit sink bathroom", _BATH, tops=((0.85, (-0.08, -0.3, 0.08, 0.45)),)
    ),
    "basin pedestal": Shape("pedestal basin", "sink", _BATH, tops=()),
    "basin hand": Shape("hand basin", "sink", _BATH, tops=()),
    "bathtub": Shape("bath", rooms=_BATH),
    "bathtub screen left": Shape("shower bath", "glass", _BATH),
    "bathtub screen right": Shape("shower bath", "glass", _BATH),
    "bathtub freestanding": Shape("freestanding bath", rooms=_BATH),
    "shower": Shape("corner shower", "glass enclosure cubicle", _BATH),
    "shower alcove": _WALK_IN,
    "shower-left-120": _WALK_IN,
    "shower-right-120": _WALK_IN,
    "washing_machine": Shape("washing machine", rooms=(*_BATH, "kitchen")),
    "towel_rail": Shape("towel rail", rooms=_BATH),
    "towel_rail ladder": Shape("towel radiator", "heated warmer", _BATH),
    "coat_rack": Shape("coat rack", rooms=_PASSING),
}


def shape_of(kind: str, shape: str, model: str = "") -> Shape:
    return next((_SHAPES[key] for key in (model, f"{kind} {shape}", kind) if key in _SHAPES), Shape(spoken(kind)))
