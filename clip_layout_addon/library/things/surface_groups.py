"""What is on desks, bedside tables, low tables, sideboards, dressers and TV stands, and beside them."""

from .row import CHILD, DRY, GROWN_UP, LIVED_IN, PASSING, SITTING, SLEEPING, WORKING, Group

_ADULT, _HOME, _OFFICE = (*GROWN_UP, "workplace"), (*GROWN_UP, *PASSING), ("workplace",)
_VASE = "vase|round vase|ribbed vase|glass vase|amphora|ginger jar"
_SMALL = "bud vase|scented candle|succulent|trinket dish"  # each fits on a pile of books
_CUP, _FRAME = "mug|coffee mug", "photo frame|wide photo frame"
_CHESTS = "sideboard, dresser"

GROUPS = {
    # Desks
    "a laptop in use": Group(f"notebook > smartphone?, laptop, {_CUP}", "desk", _ADULT, "seat", 3, most=4),
    "a laptop and mouse": Group("laptop, mouse, smartphone?", "desk", LIVED_IN, "seat", 1.5, most=4),
    "a computer": Group(f"monitor / keyboard, mouse, {_CUP}?", "desk", _ADULT, "seat", 3, most=2),
    "a workstation": Group("monitor, pen holder? / notepad?, keyboard, mouse", "desk", _OFFICE, "seat", 6, most=12),
    "two screens": Group("monitor, monitor / desk pad > keyboard + mouse", "desk", WORKING, "seat", 1.5, most=4),
    "a desk for games": Group(
        "wide monitor, headphones on a stand / keyboard, mouse, game controller?",
        "desk", ("bedroom", "library"), "seat", 0.8,
    ),
    "writing by hand": Group("spectacles|teacup?, pen / open book, notepad", "desk", GROWN_UP, "seat"),
    "homework": Group(
        "small pile of books, pen holder, pencil / open book, notebook > calculator?", "desk", CHILD, "seat", 3, most=2
    ),
    "sketching": Group(
        "jar of paintbrushes, paint jar, paint jar / sketchbook > pencil, paint palette?",
        "desk", ("library", *SLEEPING), "seat", 0.5,
    ),
    "a typewriter in use": Group("typewriter, pile of papers?", "desk", ("library",), "seat", 0.4),
    "work piling up": Group(
        f"tall pile of books, {_CUP}, pen holder?? / pile of papers > pen, laptop, smartphone??",
        "desk", _ADULT, "seat", 5, 0.65, 3,
    ),
    "pens and books": Group("short row of books, pen holder, succulent?", "desk", LIVED_IN, odds=2, most=3),
    "pens": Group("pen holder, photo frame|cactus?", "desk", LIVED_IN, odds=1.5, most=6),
    "paper trays": Group("letter tray, magazine file|binder?", "desk, dresser", WORKING, "end", 1.5, most=4),
    "a notebook and a phone": Group(
        "notebook > smartphone|spectacles", "desk, side_table", _ADULT, "front", 0.8, most=3
    ),
    "a globe": Group(
        "globe, pile of books > magnifying glass?", f"desk, bookcase, {_CHESTS}", ("library", *CHILD), "end"
    ),
    "a printer": Group("printer", "sideboard, dresser, desk", WORKING, "end", 0.8),
    "loose papers": Group(
        f"pile of papers > calculator??, folder??, {_CUP}", "desk, sideboard", _ADULT, "end", 3, 0.7, 3
    ),
    "a computer on the floor": Group("PC tower", "beside desk", WORKING, "end", 0.8, most=3),
    # Bedsides
    "bedtime reading": Group("book > spectacles?, water glass", "nightstand", GROWN_UP, "front", 3, most=2),
    "a clock on books": Group("small pile of books > alarm clock", "nightstand", LIVED_IN, "front", 2.5),
    "an alarm clock": Group("alarm clock", "nightstand", LIVED_IN, "front", 1.5),
    "a glass of water": Group("water glass", "nightstand", LIVED_IN, "front", 0.8, most=2),
    "a novel": Group("novel|book", "nightstand, side_table", LIVED_IN, "front", most=2),
    "a phone for the night": Group("smartphone, trinket dish|water glass?", "nightstand", GROWN_UP, "front", most=2),
    "a small vase": Group("bud vase|scented candle|photo frame", "nightstand, side_table, sill", _HOME, most=3),
    "a crowded bedside": Group(
        f"small pile of books > {_CUP}, smartphone, water glass??", "nightstand", GROWN_UP, "front", 4, 0.6, 2
    ),
    # Low tables
    "art books and a candle": Group(
        "pile of art books > decorative bowl|seashell, candle, bud vase?", "coffee_table", _ADULT, "middle", 3
    ),
    "a styled tray": Group(
        "serving tray > ribbed vase + candle + scented candle", f"coffee_table, {_CHESTS}", GROWN_UP, "middle", 2
    ),
    "flowers and books": Group(
        "vase of peonies|vase of tulips, art book > small pile of books > scented candle",
        "coffee_table", GROWN_UP, "middle", 3,
    ),
    "magazines and a cup": Group(f"pile of magazines|magazine, {_CUP}?", "coffee_table", _ADULT, "end", 2),
    "a remote": Group("remote control, coaster?", "coffee_table, side_table", SITTING, "front", 1.5),
    "the morning paper": Group("newspaper, spectacles?, teacup", "coffee_table", GROWN_UP, "front", 0.8),
    "an ornament on books": Group(
        f"small pile of books|pile of books > {_SMALL}",
        "side_table, coffee_table, nightstand", _ADULT, "middle", 2, most=2,
    ),
    "a cup and a book": Group(f"novel, {_CUP}|teacup", "side_table", GROWN_UP, "front", 1.5),
    "last night's leavings": Group(
        f"game controller, remote control, {_CUP} / magazine > smartphone??, headphones??",
        "coffee_table", SITTING, "middle", 5, 0.7,
    ),
    "a book left open": Group(f"open book, {_CUP}, novel??", "coffee_table, side_table", GROWN_UP, "front", 3, 0.6),
    # Sideboards, dressers and TV stands
    "three vases": Group(
        "tall vase, round vase|ribbed vase|glass vase, bud vase", f"{_CHESTS}, tv_stand, bookcase", _HOME, "end", 2
    ),
    "a print and a vase": Group(f"standing print, {_VASE}, small pile of books > {_SMALL}", _CHESTS, _HOME, odds=2.5),
    "branches and books": Group(
        "vase of eucalyptus|orchid, pile of books > sculpture|bird figurine, candle?", _CHESTS, _HOME, "end", 2.5
    ),
    "candlesticks": Group(
        "candlestick, short candlestick, decorative bowl?",
        "sideboard, dining_table", (*SITTING, "dining_room"), "middle", 1.5,
    ),
    "a mantel clock": Group(
        "candlestick, clock, candlestick", "sideboard", (*SITTING, "dining_room", "library", "hall"), "middle", 0.7
    ),
    "family photographs": Group(
        f"photo frame, wide photo frame, {_FRAME}?, bud vase?", f"{_CHESTS}, bookcase", _HOME, odds=1.5
    ),
    "listening to records": Group(
        "speaker, record player, speaker", "sideboard, tv_stand", (*SITTING, "library"), "middle", 1.2
    ),
    "a radio": Group("radio, small pile of books > succulent?", _CHESTS, GROWN_UP, "end", 0.6),
    "jewellery and scent": Group(
        "jewellery box, perfume bottle, photo frame? / trinket dish, face cream?", "dresser", ("bedroom",), "middle", 4
    ),
    "a lantern and a candle": Group("lantern, candle|scented candle", f"{_CHESTS}, tv_stand, sill", _HOME, "end", 0.8),
    "one ornament": Group(
        f"{_VASE}|sculpture|bust|reed diffuser", f"{_CHESTS}, tv_stand, side_table, bookcase", DRY, "end", 0.8, most=3
    ),
    "post and gadgets": Group(
        "pile of papers > keys??, headphones|camera, smartphone??", _CHESTS, _HOME, "front", 3, 0.75
    ),
    "a speaker by the TV": Group("speaker|smart speaker", "tv_stand", SITTING, "end", 2, most=2),
    "a soundbar": Group("soundbar", "tv_stand", SITTING, "front", 2),
    "games by the TV": Group("game console > game controller, game case??", "tv_stand", (*SITTING, *CHILD), "end", 1.2),
    "books by the TV": Group(f"pile of books > {_SMALL}, {_VASE}?", "tv_stand", GROWN_UP, "end", 2),
    "games left out": Group(
        "game case, game controller?, game controller, VR headset??", "tv_stand, coffee_table", SITTING, "front", 2, 0.8
    ),
    "boxes on top": Group(
        "lidded box > jewellery box|small pile of books?, globe|amphora?", "wardrobe, bookcase", LIVED_IN, "end", most=2
    ),
    # The floor
    "records on the floor": Group(
        "crate of records", "beside sideboard, beside tv_stand", (*SITTING, "library"), "end", 0.7
    ),
    "a floor vase": Group(
        "floor vase, lantern?",
        "beside sideboard, beside tv_stand, floor", (*SITTING, *PASSING, "dining_room"), "end", 0.7,
    ),
    "piles of reading": Group(
        "tall pile of books, pile of magazines|pile of books",
        "beside armchair, beside sofa, beside bed, beside bookcase", GROWN_UP, "end", 2, 0.6, 2,
    ),
}  # fmt: skip
