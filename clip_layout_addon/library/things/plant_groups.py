"""Plants on sills, tops and shelves, and what fills the bare corners of a floor."""

from .row import BATH, CHILD, COOKING, DINING, DRY, GROWN_UP, LIVED_IN, PASSING, SITTING, WORKING, Group

_TINY = "succulent|cactus|money plant"
_LEAFY = "pothos|ivy"
_TALL = "monstera|rubber plant|bird of paradise|olive tree"
_CUT = "vase of tulips|vase of peonies|vase of eucalyptus"
_SHOWN = (*GROWN_UP, *PASSING)

GROUPS = {
    "lone sill plant": Group("succulent|cactus|aloe vera|money plant|lavender", "sill", odds=0.8, most=2),
    "desert sill": Group("cactus, succulent, aloe vera", "sill", (*LIVED_IN, *PASSING), "end"),
    "herb sill": Group("basil, lavender, basil?", "sill", COOKING, odds=3),
    "gardener's sill": Group("money plant, basil|aloe vera, _, watering can", "sill", (*GROWN_UP, *COOKING)),
    "orchid sill": Group("orchid, _, scented candle?", "sill", (*GROWN_UP, *BATH, "workplace"), "middle"),
    "candlelit sill": Group(f"candlestick, short candlestick, _, {_TINY}", "sill", GROWN_UP, "end"),
    "keepsake sill": Group(f"photo frame, bud vase, bird figurine|seashell, _, {_TINY}?", "sill", _SHOWN),
    "bonsai sill": Group("bonsai, _, incense burner?", "sill", (*GROWN_UP, "workplace"), "middle", 0.5),
    "bathroom sill": Group("aloe vera|bamboo plant, scented candle, seashell?", "sill", BATH, "end", 2),
    "child's sill": Group("toy giraffe|toy rocket, rainbow stacker, toy car|action figure", "sill", CHILD, odds=3),
    "forgotten sill": Group("cactus, mug, _, water bottle??, soda can??", "sill", LIVED_IN, mess=0.7),
    "tiny plant": Group(_TINY, "desk, nightstand, side_table, shelf, wall_shelf, tv_stand", spot="end", most=2),
    "trailing plant": Group(
        _LEAFY, "bookcase, shelf bookcase, wall_shelf, fridge, dresser, washing_machine", spot="end", odds=1.3, most=2
    ),
    "plant on books": Group(
        "pile of books > succulent|cactus", "shelf, wall_shelf, side_table, coffee_table, tv_stand", LIVED_IN
    ),
    "plant trio": Group("peace lily|fern, ivy / _, succulent", "sideboard, dresser, bookcase", DRY, "end", 0.7),
    "specimen plant": Group("orchid|bonsai|fern", "sideboard, dresser, side_table, tv_stand", _SHOWN, "end"),
    "cut flowers": Group(_CUT, "dining_table, coffee_table, side_table", None, "middle"),
    "flowers and candle": Group(
        f"{_CUT}, candle / pile of art books?", "sideboard, dresser, coffee_table", _SHOWN, "end"
    ),
    "kitchen herbs": Group("basil, basil|lavender", "counter, wall_shelf", COOKING, odds=0.6),
    "bathroom plant": Group("fern|spider plant|aloe vera", "stool, wall_shelf, washing_machine", BATH, "end", 0.7),
    "shelf basket": Group("storage basket|storage box|stack of boxes", "shelf, wall_shelf", None, "middle", most=3),
    "two shelf baskets": Group("storage basket, storage basket", "shelf, under sideboard, bookcase", None, "middle"),
    "big plant": Group(
        _TALL, "floor, beside sideboard, beside tv_stand, beside sofa", (*_SHOWN, "workplace"), "end", 2
    ),
    "slim plant": Group(
        "snake plant|plant stand", "floor, beside desk, beside dresser, beside bookcase, beside tv_stand", None, "end"
    ),
    "green corner": Group(f"{_TALL}, snake plant / peace lily|fern, watering can?", "floor", GROWN_UP, "end"),
    "dried corner": Group("vase of pampas grass, lantern / wicker basket?", "floor, beside sideboard", _SHOWN, "end"),
    "plant on a pile": Group(
        "tall pile of books, pile of art books > succulent|cactus", "floor, beside bookcase", GROWN_UP, "end", 0.6, 0.3
    ),
    "guitar corner": Group(
        "acoustic guitar|electric guitar, crate of records?", "floor", (*SITTING, "bedroom", "library"), "end", 0.5
    ),
    "yoga corner": Group("rolled yoga mat, kettlebell|dumbbells", "floor", (*SITTING, "bedroom"), "end", 0.4),
    "dog's corner": Group("dog bed", "floor, beside sofa", (*SITTING, "hall"), "end", 0.35),
    "cat's corner": Group("cat tree", "floor", SITTING, "end", 0.15),
    "ladder of throws": Group("blanket ladder, wicker basket?", "floor", (*SITTING, "bedroom"), odds=0.6),
    "crate of flowers": Group("wooden crate > orchid|vase of tulips", "floor", (*DINING, *PASSING), "end", 0.4),
    "waste bin": Group("wastepaper basket", "beside desk, under desk", (*WORKING, "bedroom", *CHILD), "end", 2, most=2),
    "unpacked boxes": Group("cardboard box > storage box, cardboard box?", "floor", DRY, "end", mess=0.75),
}  # fmt: skip
