"""What fills shelves, in widths from a hand to an arm, and what hangs on the walls of living rooms."""

from .row import CHILD, DRY, GROWN_UP, LIVED_IN, PASSING, SITTING, WORKING, Group

_ADULT, _HOME = (*GROWN_UP, "workplace"), (*GROWN_UP, *PASSING)
_VASE = "vase|round vase|ribbed vase|glass vase|amphora|ginger jar"
_FIGURE = "sculpture|bust|bird figurine|hourglass"
_SMALL = "bud vase|scented candle|succulent|seashell|trinket dish"  # each fits on a pile of books
_ROW, _FRAME = "row of books|row of paperbacks|row of leaning books", "photo frame|wide photo frame"
_LITTLE_ART = "small framed print|square framed print|framed photograph"
_TIMED = (*SITTING, *WORKING, "dining_room", "kitchen", "hall")
_OVER_WIDE = "wall, wall sofa, wall sideboard, wall bed, wall dresser"
_OVER_ANY = f"{_OVER_WIDE}, wall desk, wall armchair, wall dining_table, wall bookcase, wall stool"

GROUPS = {
    "books": Group(_ROW, "shelf", LIVED_IN, "end", 3, most=6),
    "a few books": Group("short row of books, standing book?", "shelf", LIVED_IN, "end", 1.5, most=5),
    "many books": Group("long row of books", "shelf bookcase", LIVED_IN, "end", 3, most=6),
    "a full shelf": Group(f"long row of books, {_ROW}", "shelf bookcase", LIVED_IN, odds=2.5, most=5),
    "books and a pile": Group(f"{_ROW}, pile of books|tall pile of books", "shelf", LIVED_IN, "end", 2.5, most=5),
    "books and a vase": Group(f"{_ROW}, _, {_VASE}", "shelf", _ADULT, odds=2.5, most=4),
    "a figure and books": Group(f"{_FIGURE}, _, row of books|long row of books", "shelf", _ADULT, odds=2, most=3),
    "an ornament on a pile": Group(f"pile of books > {_SMALL}|bird figurine", "shelf", _ADULT, "middle", 2, most=4),
    "a pile between books": Group(
        f"short row of books, pile of books > {_SMALL}, {_ROW}", "shelf", _ADULT, odds=2.5, most=4
    ),
    "books and a photograph": Group(f"{_FRAME}, {_ROW}", "shelf", LIVED_IN, "end", 2, most=3),
    "books and a plant": Group(f"{_ROW}, succulent|cactus|ivy|money plant", "shelf", LIVED_IN, "end", 2, most=3),
    "books held up": Group("books between bookends", "shelf, sideboard, dresser", _ADULT, "middle", most=2),
    "books and a bookend": Group("row of books, bookend", "shelf", _ADULT, "end", most=2),
    "works of reference": Group("set of encyclopedias, globe|bust|hourglass?", "shelf bookcase", _ADULT, "end", most=2),
    "vases on a shelf": Group(f"{_VASE}, bud vase, decorative bowl?", "shelf", _HOME, "middle", 1.5, most=3),
    "one vase on a shelf": Group(_VASE, "shelf", DRY, "middle", 0.7, most=3),
    "one figure on a shelf": Group(f"{_FIGURE}|lantern|camera", "shelf", _ADULT, "middle", 0.6, most=2),
    "a bowl on art books": Group(
        "pile of art books > decorative bowl|seashell|jewellery box", "shelf", GROWN_UP, "middle", most=2
    ),
    "a print on a shelf": Group(f"standing print, small pile of books > {_SMALL}", "shelf", _HOME, odds=1.5, most=2),
    "photographs on a shelf": Group(
        "photo frame, wide photo frame, bud vase|scented candle?", "shelf", (*_HOME, *CHILD), most=2
    ),
    "boxes on a shelf": Group("lidded box, lidded box?, short row of books?", "shelf", DRY, "end", 1.2, most=3),
    "a clock on a shelf": Group("short row of books, clock|radio, candle?", "shelf", GROWN_UP, odds=0.8, most=2),
    "mementoes": Group(
        "camera|seashell, small pile of books > succulent, photo frame?", "shelf", GROWN_UP, odds=0.8, most=2
    ),
    "prizes": Group(f"trophy, {_FRAME}, row of paperbacks?", "shelf", (*WORKING, *CHILD), odds=0.6, most=2),
    "files": Group("row of binders, binder|magazine file?", "shelf", WORKING, "end", 3, most=6),
    "magazines in files": Group(
        "magazine file, magazine file, lidded box?", "shelf", (*WORKING, *SITTING), "end", most=3
    ),
    "a speaker among books": Group(
        f"speaker|smart speaker, {_ROW}", "shelf", (*SITTING, "library"), "end", 0.7, most=2
    ),
    "a console and games": Group(
        "game console, game controller, game case?", "shelf tv_stand", SITTING, "middle", 3, most=2
    ),
    "a stereo": Group("amplifier, router?", "shelf tv_stand", SITTING, "middle", 2, most=2),
    "a low pile": Group(
        "small pile of books|pile of books|pile of magazines", "shelf", LIVED_IN, "middle", 0.8, most=4
    ),
    "books put back anyhow": Group(
        "tall pile of books > mug??, row of leaning books, novel??", "shelf", LIVED_IN, odds=3, mess=0.6, most=4
    ),
    "papers on a shelf": Group(
        "pile of papers > notepad, lidded box > camera|spectacles, binder??", "shelf", _ADULT, odds=2, mess=0.7, most=2
    ),
    # Walls
    "a gallery wall": Group(
        "small framed print, framed print, square framed print / framed photograph, small framed print, "
        f"{_LITTLE_ART}?",
        _OVER_WIDE, _HOME, "middle", 3, most=2,
    ),
    "a low gallery": Group(
        "framed photograph, small framed print, square framed print / small framed print, framed photograph",
        _OVER_WIDE, _HOME, "middle", 2,
    ),
    "a row of frames": Group(
        "small framed print, framed print|poster, square framed print, framed photograph?", _OVER_WIDE, DRY, "middle", 2
    ),
    "three prints": Group("framed print, framed print, framed print", _OVER_WIDE, DRY, "middle", 1.5),
    "two prints": Group("framed print, framed print", _OVER_ANY, DRY, "middle"),
    "four square prints": Group(
        "square framed print, square framed print / square framed print, square framed print", _OVER_ANY, DRY, "middle"
    ),
    "a poster and a print": Group(f"poster, {_LITTLE_ART}", _OVER_ANY, DRY, "middle", 1.2),
    "frames one above another": Group(
        "small framed print / square framed print / small framed print?",
        "wall, wall nightstand, wall side_table", DRY, "middle", most=2,
    ),
    "a small picture": Group(
        f"{_LITTLE_ART}|framed print", f"{_OVER_ANY}, wall nightstand", DRY, "middle", 0.6, most=3
    ),
    "a large picture": Group("painting|canvas|panoramic print", _OVER_WIDE, DRY, "middle", 1.2, most=2),
    "a clock on the wall": Group(
        "wall clock|sunburst clock", "wall, wall sideboard, wall desk, wall dining_table", _TIMED, "middle"
    ),
    "a clock among frames": Group(
        "small framed print, wall clock, small framed print",
        "wall, wall sideboard", (*SITTING, "dining_room"), "middle", 0.6,
    ),
    "a woven hanging": Group(
        "wall hanging, small framed print?",
        "wall, wall bed, wall dresser, wall armchair", (*SITTING, "bedroom", *CHILD), "middle", 0.7,
    ),
    "plates on the wall": Group(
        "wall plates", "wall, wall sideboard, wall dining_table", ("dining_room", "living_dining", "kitchen"), "middle"
    ),
    "notes over a desk": Group("pinboard, calendar?", "wall desk", LIVED_IN, "middle", 4),
    "a whiteboard": Group("whiteboard, calendar?", "wall, wall desk", ("workplace",), "middle", 3, most=2),
    "a calendar": Group("calendar", "wall, wall desk", (*WORKING, "kitchen"), "middle", 0.6),
}  # fmt: skip
