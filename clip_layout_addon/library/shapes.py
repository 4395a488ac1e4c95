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
    tops: tuple[Top, ...] | None = None  # in place of the top of its box

    def belongs(self, room_type: str | None, carrier: str | None = None) -> bool:
        in_place = carrier is None or self.on is None or carrier in self.on
        return in_place and (self.rooms is None or room_type in self.rooms)


_SITTING = ("living_room", "living_dining", "living_kitchen")
_COOKING, _PASSING = ("kitchen", "living_kitchen"), ("hall", "corridor")
_WORKING, _CHILD, _BATH = ("library", "workplace"), ("kids_room",), ("bathroom",)
_SLEEPING = ("bedroom", *_CHILD)
_DRY = (*_SITTING, *_PASSING, *_WORKING, *_SLEEPING, "dining_room")
_WORKTOP, _SANITARY = ("counter", "dishwasher", "fridge"), ("basin", "washing_machine", "wall_shelf", "stool")
_WHOLE = (-0.47, -0.45, 0.47, 0.45)
_BY_THE_BOWL = ((0.85, (-0.49, -0.3, -0.3, 0.45)), (0.85, (0.3, -0.3, 0.49, 0.45)))

# By kind and shape, or by kind for all its other shapes. What is not here goes by its kind's name, anywhere.
_SHAPES = {
    "bed single": Shape("single bed", "duvet pillow"),
    "bed double": Shape("double bed", "duvet pillow", ("bedroom",)),
    "bed bunk": Shape("bunk bed", "duvet pillow ladder", _CHILD),
    "bed daybed": Shape("daybed", "day bed single cushion", ("library", *_CHILD)),
    "bed cot": Shape("cot", "crib baby", _CHILD),
    "nightstand": Shape("bedside table"),
    "wardrobe built-in": Shape("built-in wardrobe", "fitted", (*_SLEEPING, *_PASSING), tops=()),
    "dresser": Shape("chest of drawers"),
    "dresser filing": Shape("filing cabinet", "file drawers office", _WORKING),
    "sofa": Shape("sofa", "cushion upholstered"),
    "sofa corner left": Shape("corner sofa", "cushion upholstered l shaped sectional chaise left hand", _SITTING),
    "sofa corner right": Shape("corner sofa", "cushion upholstered l shaped sectional chaise right hand", _SITTING),
    "sofa low": Shape("low sofa", "cushion upholstered"),
    "sofa shelter": Shape("sofa", "cushion upholstered"),
    "armchair": Shape("armchair", "cushion upholstered"),
    "armchair wing": Shape("wing chair", "upholstered wingback"),
    "armchair tub": Shape("tub chair", "upholstered"),
    "armchair bean bag": Shape("bean bag", "upholstered", _CHILD),
    "tv_stand": Shape("TV stand"),
    "tv": Shape("TV", "black"),
    "tv wall": Shape("wall-mounted TV", "black hung on the wall"),
    "dining_table bar": Shape("bar table", "high", ("living_room", "workplace")),
    "dining_table meeting": Shape("meeting table", "conference", ("workplace",)),
    "dining_table cafe": Shape("café table", "cafe bistro round", ("dining_room", "workplace", *_COOKING)),
    "chair padded": Shape("chair", "upholstered"),
    "chair carver": Shape("carver chair", "with arms"),
    "chair office": Shape("office chair", "swivel", (*_WORKING, *_SLEEPING)),
    "desk dressing": Shape("dressing table", "vanity mirror", ("bedroom",), tops=((0.75, (-0.47, -0.45, 0.47, 0.3)),)),
    "desk office": Shape("desk", "office", _WORKING),
    "bookcase low": Shape("low bookcase"),
    "bookcase display": Shape("display cabinet", "glass vitrine china", (*_SITTING, "dining_room", "library")),
    "bookcase toy": Shape("toy storage", "box shelf", _CHILD),
    "sideboard": Shape("sideboard", rooms=tuple(name for name in _DRY if name != "corridor")),
    "sideboard console": Shape("console table", rooms=(*_SITTING, *_PASSING, "dining_room", "bedroom")),
    "sideboard shoe": Shape("shoe cupboard", "cabinet rack storage", _PASSING),
    "stool": Shape("stool", "upholstered round pouf ottoman footstool footrest"),
    "stool bench": Shape("bench", "upholstered"),
    "stool shoe bench": Shape("shoe bench", rooms=_PASSING),
    "stool bar": Shape("bar stool", "high counter", (*_COOKING, "living_room", "workplace")),
    "rug": Shape("rug", "patterned", _DRY),
    "rug runner": Shape("runner", "patterned", (*_PASSING, "kitchen")),
    "rug mat": Shape("mat", "bath door", (*_BATH, *_PASSING)),
    "floor_lamp reading": Shape("reading lamp"),
    "table_lamp task": Shape("desk lamp", "task", on=("desk", "nightstand", "side_table")),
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
    "decor candles": Shape("candles", "candlestick", tuple(name for name in (*_DRY, *_BATH) if name not in _CHILD)),
    "decor herb": Shape("potted plant", "small"),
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
    "counter island": Shape("kitchen island", "worktop"),
    "sink": Shape("sink", "kitchen tap", tops=()),
    "stove": Shape("cooker", "hob oven", tops=()),
    "stove hob": Shape("hob", tops=()),
    "dishwasher": Shape("dishwasher", tops=((0.9, _WHOLE),)),
    "fridge fitted": Shape("fridge", "built in integrated freezer"),
    "fridge freestanding": Shape("fridge", "freezer"),
    "fridge low": Shape("fridge", "under counter", tops=((0.9, _WHOLE),)),
    "tall_cabinet larder": Shape("larder", "pantry"),
    "tall_cabinet oven": Shape("oven unit", "built in"),
    "tall_cabinet filler": Shape("filler panel"),
    "wall_cabinet doors": Shape("wall unit", "kitchen cupboard", _COOKING),
    "wall_cabinet filler": Shape("filler panel", rooms=()),
    "hood": Shape("cooker hood", "extractor"),
    "toilet hung": Shape("wall-hung toilet", "mounted"),
    "basin vanity": Shape("vanity basin", "unit sink", tops=_BY_THE_BOWL),
    "basin double": Shape("double basin", "vanity unit sink", tops=((0.85, (-0.08, -0.3, 0.08, 0.45)),)),
    "basin pedestal": Shape("pedestal basin", "sink", tops=()),
    "basin hand": Shape("hand basin", "sink", tops=()),
    "bathtub": Shape("bath"),
    "bathtub screen left": Shape("shower bath", "glass"),
    "bathtub screen right": Shape("shower bath", "glass"),
    "bathtub freestanding": Shape("freestanding bath"),
    "shower": Shape("corner shower", "glass enclosure cubicle"),
    "shower alcove": Shape("walk-in shower", "glass"),
    "towel_rail ladder": Shape("towel radiator", "heated"),
}


def shape_of(kind: str, shape: str) -> Shape:
    return _SHAPES.get(f"{kind} {shape}") or _SHAPES.get(kind) or Shape(spoken(kind))
