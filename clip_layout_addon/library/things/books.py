"""Books and paper."""

from random import Random

from ...domain.room import Point, Vector
from .hardware import decal, disc, legs, patch, ruled
from .parts import ORIGIN, Ball, Box, Moved, Part, Picture, Repeat, Slab, Stack, Tube, drum
from .row import Thing

# The colours of a cover, and those of the print that shows on them.
_BINDINGS = (
    ("dark dark glaze bright leather ink blue red green", ("paper", "brass")),
    ("clay clay paper paper card grey", ("ink", "dark", "bright")),
)
# What is printed on a spine: the start and length of each block as shares of its height, and its share of the width.
_SPINES = (
    ((0.4, 0.42, 0.36), (0.08, 0.06, 0.5)), ((0.66, 0.16, 0.96), (0.1, 0.025, 0.96)), ((0.25, 0.55, 0.3),),
    ((0.05, 0.2, 0.96), (0.5, 0.35, 0.3)), ((0.86, 0.03, 0.96), (0.55, 0.2, 0.6)),
)  # fmt: skip


def _book(size: Vector, x: float = 0.0, cover: str = "dark", ink: str = "paper", spine: int = 0) -> list[Part]:
    """Upright, with its spine at Y = 0."""
    thickness, depth, height = size
    pages = Box("linen", (thickness - 0.006, depth - 0.004, height + 0.0006), (x, depth / 2 + 0.0025, -0.0003), 0)
    blocks = [decal(ink, share * thickness, long * height, (x, 0, low * height)) for low, long, share in _SPINES[spine]]
    return [Box(cover, size, (x, depth / 2, 0), 0.003), pages, *blocks]


def _any_book(size: Vector, x: float, rng: Random, grow: Vector = ORIGIN, volumes: int = 1) -> Repeat:
    """The variant's seed chooses its colour, which the volumes of a set share."""
    covers, inks = rng.choice(_BINDINGS)
    look = covers.split()[0], rng.choice(inks), rng.randrange(len(_SPINES))
    parts = [part for n in range(volumes) for part in _book(size, x + n * size[0], *look)]
    return Repeat(parts, 1, grow=grow, roles=covers)


def _row(length: float, height: float) -> list[Part]:
    """From X = 0 to the right."""
    rng, x = Random(f"{length} {height}"), 0.0
    books: list[Part] = []
    while (left := length - x) > 0.001:
        thickness, volumes = rng.uniform(0.018, 0.04), rng.choice((1, 1, 1, 2, 3))
        if left < thickness * volumes + 0.015:
            volumes = 1 + int(left / 0.04)
            thickness = left / volumes
        size = thickness, 0.68 * height, height * rng.uniform(0.8, 1)
        books.append(_any_book(size, x + thickness / 2, rng, (0, 0.06, 0.07), volumes))
        x += thickness * volumes
    return books


def _pile(count: int, width: float, depth: float, thickness: float = 0.028) -> list[Part]:
    """Each is a little smaller than the one below."""
    rng = Random(f"{count} {width}")
    books: list[Part] = []
    for n in range(count):
        long, deep = width * (1 - 0.035 * n), depth * (1 - 0.035 * n)
        covers, inks = rng.choice(_BINDINGS)
        title = decal(rng.choice(inks), 0.5 * long, 0.3 * thickness, (0, -deep / 2 - 0.002, 0.35 * thickness))
        book = Moved(_closed(deep, long, thickness, covers.split()[0]), turn=90)
        lying = Moved([book, title], (0, 0, n * thickness), turn=180 * (n % 3 == 1))  # some show their pages
        books.append(Repeat([lying], 1, twist=min(9, 6 * n), roles=covers))
    return [*books, _image((0.5 * width, 0.55 * depth), (0, 0, count * thickness + 0.0003), "landscape")]


def _closed(width: float, depth: float, height: float, cover: str = "dark") -> list[Part]:
    """Lying with its spine at the left."""
    boards = [Box(cover, (width, depth, 0.003), (0, 0, z), 0) for z in (0, height - 0.003)]
    pages = Box("paper", (width - 0.006, depth - 0.012, height - 0.004), (0, 0, 0.002), 0)
    return [*boards, pages, Box(cover, (0.008, depth, height), (0.002 - width / 2, 0, 0), 0.003)]


def _image(size: Point, at: Vector, motif: str) -> Moved:
    return Moved([Picture(size, motif=motif)], at, lean=90)


_COVERS = "dark glaze bright blue green red"
_LEAF = [(0, 0.002), (0.148, 0.002), (0.14, 0.014), (0.11, 0.018), (0.03, 0.018), (0.01, 0.015)]
_PAGE = [Slab("paper", _LEAF, (-0.105, 0.105), 1, 0), *ruled("grey", (0.085, 0.19), (1, 13), (0.07, 0, 0.018), 0.004)]
# "LOFT" in strokes: the middle, width and height of each, in millimetres.
_MASTHEAD = (
    (-84, 0, 10, 48), (-68, -19, 22, 10), (-42, 0, 10, 48), (-14, 0, 10, 48), (-28, 19, 18, 10), (-28, -19, 18, 10),
    (8, 0, 10, 48), (25, 19, 24, 10), (22, 0, 18, 9), (67, -5, 10, 38), (67, 19, 38, 10),
)  # fmt: skip
_MAGAZINE = [
    Box("paper", (0.21, 0.28, 0.006), radius=0.001), _image((0.208, 0.21), (0, -0.034, 0.0063), "portrait"),
    patch("bright", 0.208, 0.066, (0, 0.105, 0.006)),
    *(patch("paper", w / 1000, d / 1000, (x / 1000, 0.105 + y / 1000, 0.0064)) for x, y, w, d in _MASTHEAD),
    *ruled("paper", (0.07, 0.12), (1, 4), (-0.055, -0.05, 0.0064), 0.01),
]  # fmt: skip
_BINDER: list[Part] = [
    Box("dark", (0.065, 0.26, 0.3), radius=0.004), decal("paper", 0.042, 0.14, (0, -0.13, 0.13)),
    decal("ink", 0.03, 0.012, (0, -0.1306, 0.23)), disc("chrome", 0.014, 0.001, (0, -0.13, 0.055), 10),
    disc("ink", 0.01, 0.002, (0, -0.13, 0.055), 10),
]  # fmt: skip
_FILE_SIDE = [(-0.12, 0), (0.12, 0), (0.12, 0.29), (0.04, 0.29), (-0.12, 0.13)]
_BOOKEND = [(0, 0), (0.08, 0), (0.075, 0.05), (0.058, 0.095), (0.032, 0.128), (0, 0.14)]
_SPIRAL = Repeat([Box("steel", (0.014, 0.003, 0.013), radius=0)], 12, (0, 0.017, 0))

THINGS = {
    "book": Thing((0.147, 0.215, 0.031), [
        Repeat(_closed(0.145, 0.215, 0.03), 1, roles=_COVERS), patch("paper", 0.09, 0.035, (0.004, 0.05, 0.03)),
        patch("paper", 0.06, 0.008, (0.004, -0.06, 0.03)),
    ], "hardback, hardcover, manual, textbook", top=(0.03, 0.13, 0.19), variants=3, plenty=True),
    "novel": Thing((0.13, 0.198, 0.023), [
        *_closed(0.128, 0.198, 0.022, "bright"), _image((0.11, 0.11), (0.003, -0.035, 0.0223), "hills"),
        patch("paper", 0.1, 0.035, (0.003, 0.06, 0.022)), patch("ink", 0.07, 0.009, (0.003, 0.06, 0.0225)),
    ], "paperback, book", top=(0.023, 0.12, 0.18), variants=3, plenty=True),
    "art book": Thing((0.232, 0.28, 0.033), [
        *_closed(0.23, 0.28, 0.032, "clay"), _image((0.17, 0.17), (0.004, -0.025, 0.0323), "shapes"),
        patch("ink", 0.15, 0.022, (0.004, 0.1, 0.032)),
    ], "coffee table book", top=(0.032, 0.21, 0.26), variants=3),
    "cookbook": Thing((0.192, 0.25, 0.029), [
        *_closed(0.19, 0.25, 0.028, "paper"), drum("dark", 0.07, 0.0006, (0.004, -0.035, 0.028)),
        drum("crust", 0.052, 0.001, (0.004, -0.035, 0.028)),
        Moved([Repeat([drum("red", 0.01, 0.0014, (0.03, 0, 0), 8)], 5, turn=72)], (0.004, -0.035, 0.028)),
        patch("red", 0.14, 0.03, (0.004, 0.08, 0.028)),
    ], "recipe book, book", top=(0.029, 0.17, 0.23)),
    "standing book": Thing((0.055, 0.171, 0.241), [
        Repeat(_book((0.055, 0.17, 0.24), ink="brass", spine=1), 1, roles=_COVERS),
    ], "dictionary, reference book", variants=2, plenty=True),
    "open book": Thing((0.31, 0.222, 0.019), [
        Box("dark", (0.31, 0.22, 0.003), radius=0.001), *_PAGE, Moved(_PAGE, turn=180),
        patch("red", 0.008, 0.2, (0.018, -0.012, 0.018)),
    ]),
    "row of books": Thing((0.26, 0.163, 0.223), _row(0.26, 0.235), "books", variants=3, plenty=True),
    "short row of books": Thing((0.14, 0.171, 0.239), _row(0.14, 0.25), variants=3, plenty=True),
    "long row of books": Thing((0.42, 0.173, 0.237), _row(0.42, 0.24), variants=3, plenty=True),
    "row of paperbacks": Thing((0.2, 0.135, 0.182), _row(0.2, 0.19), "paperbacks", variants=3, plenty=True),
    "row of leaning books": Thing((0.244, 0.17, 0.244), [
        *_row(0.13, 0.24),
        *(
            Moved(_book((0.026, 0.15, 0.2), -0.013, cover, ink, 3), (x, 0, 0.008), roll=-18)
            for x, cover, ink in ((0.217, "bright", "paper"), (0.2445, "clay", "ink"))
        ),
    ], variants=3, plenty=True),
    "set of encyclopedias": Thing((0.252, 0.181, 0.251), [
        Repeat(
            [Repeat(_book((0.036, 0.18, 0.25), 0, "leather", "brass", 1), 7, (0.036, 0, 0))], 1,
            roles="leather dark green red",
        ),
    ], "encyclopedia", variants=2),
    "books between bookends": Thing((0.32, 0.156, 0.217), [
        *_row(0.16, 0.22), Moved([Slab("worktop", _BOOKEND, (-0.05, 0.05), 1)], (0.16, 0.07, 0)),
        Moved([Slab("worktop", _BOOKEND, (-0.05, 0.05), 1)], (0, 0.07, 0), 180),
    ], variants=2),
    "bookend": Thing((0.11, 0.1, 0.16), [
        Box("frame", (0.11, 0.1, 0.016)), Box("frame", (0.016, 0.1, 0.16), (-0.047, 0, 0)),
        Ball("brass", 0.08, (0.003, 0, 0.055)),
    ]),
    "pile of books": Thing(
        (0.237, 0.172, 0.084), _pile(3, 0.235, 0.165), "stack of books, book stack", top=(0.084, 0.2, 0.14),
        variants=3, plenty=True,
    ),
    "tall pile of books": Thing((0.234, 0.176, 0.168), _pile(6, 0.23, 0.16), top=(0.168, 0.17, 0.12), variants=3,
        plenty=True),
    "small pile of books": Thing(
        (0.192, 0.134, 0.048), _pile(2, 0.19, 0.125, 0.024), top=(0.048, 0.17, 0.115), variants=3, plenty=True,
    ),
    "pile of art books": Thing((0.302, 0.239, 0.06), _pile(2, 0.3, 0.23, 0.03), top=(0.06, 0.27, 0.2), variants=3),
    "magazine": Thing(
        (0.21, 0.28, 0.0071), _MAGAZINE, "brochure, comic, catalogue", top=(0.007, 0.19, 0.26), variants=3,
    ),
    "pile of magazines": Thing((0.249, 0.308, 0.042), [
        Stack([Box("clay", (0.21, 0.28, 0.007), radius=0)], 5, twist=9, roles="clay paper dark paper glaze"),
        Moved(_MAGAZINE, (0, 0, 0.035)),
    ], "stack of magazines", top=(0.042, 0.19, 0.26), variants=2),
    "newspaper": Thing((0.304, 0.204, 0.011), [
        Box("linen", (0.3, 0.2, 0.005), (0.004, 0.004, 0)), Box("linen", (0.3, 0.2, 0.005), (0, 0, 0.005)),
        *(patch("ink", w, 0.022, (x, 0.075, 0.01)) for x, w in ((-0.1, 0.05), (-0.025, 0.08), (0.075, 0.1))),
        patch("ink", 0.27, 0.003, (0, 0.053, 0.01)), _image((0.09, 0.12), (0.09, -0.025, 0.0104), "monochrome"),
        *ruled("grey", (0.17, 0.15), (1, 12), (-0.05, -0.025, 0.01), 0.005),
        *ruled("linen", (0.17, 0.14), (3, 1), (-0.05, -0.025, 0.0105), 0.008),
    ], "daily paper"),
    "notebook": Thing((0.147, 0.212, 0.016), [
        Repeat(_closed(0.145, 0.21, 0.015), 1, roles="dark leather glaze"),
        Box("ink", (0.008, 0.212, 0.0156), (0.052, 0, 0), 0), patch("paper", 0.06, 0.035, (-0.005, 0.04, 0.015)),
    ], "journal, diary", top=(0.016, 0.13, 0.19), variants=2),
    "notepad": Thing((0.126, 0.181, 0.011), [
        Box("paper", (0.125, 0.18, 0.009), radius=0.001), Box("dark", (0.126, 0.022, 0.011), (0, 0.08, 0), 0.001),
        *ruled("blue", (0.115, 0.15), (1, 10), (0, -0.01, 0.009), 0.0012),
        patch("red", 0.0012, 0.155, (-0.04, -0.01, 0.0092)),
    ], "writing pad, scorepad, score pad", top=(0.01, 0.11, 0.16)),
    "sketchbook": Thing((0.294, 0.215, 0.013), [
        Box("card", (0.29, 0.215, 0.002), radius=0), Box("paper", (0.285, 0.21, 0.009), (0, 0, 0.002), 0),
        Moved([_SPIRAL], (-0.142, -0.094, 0)), _image((0.2, 0.15), (0.01, 0, 0.0113), "botanical"),
    ], "sketchpad, sketch pad, drawing book", top=(0.012, 0.25, 0.19)),
    "pile of papers": Thing((0.252, 0.325, 0.016), [
        Stack([Box("linen", (0.21, 0.297, 0.003), radius=0)], 5, twist=10),
        *ruled("grey", (0.16, 0.22), (1, 12), (0, -0.015, 0.015), 0.004),
        patch("ink", 0.09, 0.012, (-0.035, 0.11, 0.015)),
    ], "papers, paperwork, document", top=(0.016, 0.2, 0.28), variants=2),
    "folder": Thing((0.249, 0.31, 0.0076), [
        Box("card", (0.23, 0.31, 0.002), radius=0),
        Moved([Box("linen", (0.21, 0.29, 0.003), radius=0)], (0.012, 0, 0.002), 3),
        Box("card", (0.215, 0.31, 0.002), (-0.008, 0, 0.005), 0), Box("card", (0.03, 0.1, 0.002), (0.118, 0.08, 0), 0),
        patch("paper", 0.11, 0.05, (0, 0.07, 0.007)),
    ], "file, document folder"),
    "blueprint": Thing((0.52, 0.36, 0.04), [
        Box("blue", (0.5, 0.36, 0.001), radius=0), Tube("linen", [(-0.25, -0.18, 0.02), (-0.25, 0.18, 0.02)], 0.02),
        *(
            patch("paper", width, depth, (x, y, 0.0014))
            for width, depth, x, y in (
                (0.005, 0.17, -0.03, 0.055), (0.1, 0.005, -0.125, 0.02), (0.17, 0.005, 0.13, -0.03),
                (0.005, 0.07, 0.09, -0.105), (0.07, 0.04, 0.16, 0.1),
            )
        ),
        *ruled("paper", (0.06, 0.11), (1, 8), (-0.14, -0.08, 0.001)),
        *(patch("paper", 0.005, 0.28, (x, 0, 0.001)) for x in (-0.175, 0.215)),
        *(patch("paper", 0.39, 0.005, (0.02, y, 0.0012)) for y in (-0.14, 0.14)),
    ], "plan, technical drawing"),
    "binder": Thing((0.065, 0.262, 0.3), [
        Repeat(_BINDER, 1, roles="dark glaze blue"),
    ], "ring binder, lever arch file", variants=2),
    "row of binders": Thing((0.263, 0.262, 0.3), [
        Repeat(_BINDER, 4, (0.066, 0, 0), roles="dark dark glaze clay grey"),
    ], "binders, files", variants=3, plenty=True),
    "magazine file": Thing((0.096, 0.241, 0.29), [
        *(Slab("card", _FILE_SIDE, (x, x + 0.003), 0, 0) for x in (-0.048, 0.045)),
        Box("card", (0.09, 0.24, 0.13), radius=0), decal("paper", 0.06, 0.04, (0, -0.12, 0.06)),
        Repeat(
            [Box("clay", (0.014, 0.21, 0.27), (-0.034, 0.005, 0.003), 0)], 5, (0.017, 0, 0), grow=(0, 0, 0.04),
            roles="clay paper dark glaze",
        ),
    ], "box file, magazine holder", variants=2),
    "letter tray": Thing((0.258, 0.32, 0.13), [
        *(
            part
            for z in (0, 0.08)
            for part in (
                Box("metal", (0.25, 0.32, 0.004), (0, 0, z)), Box("metal", (0.25, 0.004, 0.05), (0, 0.158, z)),
                *(Box("metal", (0.004, 0.32, 0.045), (x, 0, z)) for x in (-0.123, 0.123)),
                Box("linen", (0.21, 0.297, 0.018), (0, -0.005, z + 0.004), 0),
            )
        ),
        *legs("metal", 0.25, 0.2, 0.1, 0.008),
    ], "paper tray, in tray"),
}  # fmt: skip
