"""What a child leaves about."""

from .row import CHILD, SITTING, Group

_PLUSH = "toy bunny|toy elephant|toy lion|toy fox|toy panda|toy monkey|toy unicorn"
_LOW_PLUSH = "teddy bear|toy elephant|toy panda|toy monkey|doll"  # these fit under a shelf
_SHELVES, _TOPS = "shelf, wall_shelf", "bookcase, dresser, sideboard"

GROUPS = {
    "railway": Group("train set, building blocks?", "rug, floor", CHILD, "middle", 2),
    "building site": Group("building blocks, toy truck / toy car, _, toy car?", "rug, floor", CHILD, "middle", 1.5),
    "teddy's picnic": Group(f"teddy bear, doll|{_PLUSH} / storybook", "rug", CHILD, "end"),
    "baby's toys": Group("ring stacker, rainbow stacker / xylophone", "rug, floor", CHILD, "end"),
    "game on the rug": Group("board game|jigsaw puzzle, board games?", "rug", CHILD, "middle", 0.7, 0.3),
    "toys everywhere": Group(
        "toy dinosaur, _, toy robot / toy bricks, toy plane / toy car, _, storybook", "rug, floor", CHILD, "middle", 3,
        0.65,
    ),
    "toys in the lounge": Group("toy train, teddy bear / toy bricks", "rug", SITTING, "end", 0.5, 0.8),
    "toy basket": Group("toy bin, beach ball|soccer ball?", "floor, beside bookcase, beside bed", CHILD, "end", 2),
    "den": Group(f"play tent, {_PLUSH}?", "floor", CHILD, "end", 1.5),
    "toy chest": Group(f"toy chest > teddy bear + {_PLUSH}", "floor", CHILD),
    "big toy": Group("rocking horse|toy kitchen|chalkboard easel|dollhouse", "floor", CHILD, odds=2, most=2),
    "drawing table": Group("play table > sketchbook + crayons", "floor", CHILD),
    "story corner": Group("floor cushion, toddler chair / storybook", "floor", CHILD, "end", 0.8),
    "after school": Group("backpack, soccer ball|skateboard, trainers??", "beside desk, floor", CHILD, mess=0.4),
    "bedtime friend": Group(f"teddy bear|{_PLUSH}", f"bed, armchair, wardrobe, {_TOPS}", CHILD, odds=2, most=2),
    "bedtime friends": Group(f"{_PLUSH}, teddy bear / storybook?", "bed", CHILD, odds=2),
    "bedtime story": Group("storybook > toy car|toy giraffe|action figure", f"nightstand, {_SHELVES}", CHILD, "front"),
    "one toy": Group(
        "toy robot|toy rocket|ring stacker|piggy bank|toy boat", f"nightstand, desk, {_SHELVES}", CHILD, "end", 2,
        most=3,
    ),
    "soft toy and books": Group(f"short row of books, {_LOW_PLUSH}", _SHELVES, CHILD, odds=2, most=2),
    "wooden toys": Group("toy giraffe, rainbow stacker, building blocks?", f"{_SHELVES}, {_TOPS}", CHILD, odds=2),
    "vehicles": Group("toy boat|toy plane, toy truck|toy train, toy car?", f"{_SHELVES}, {_TOPS}", CHILD, odds=2),
    "heroes and monsters": Group("action figure, toy dinosaur, toy robot?", f"{_SHELVES}, {_TOPS}", CHILD, odds=2),
    "toy bins": Group("storage bin, storage bin?", "shelf, wardrobe, under desk", CHILD, "middle", 2, most=2),
    "games": Group("board games", "shelf, bookcase, wardrobe", (*CHILD, *SITTING), "end", 0.7),
    "game of chess": Group("chess set", "coffee_table, side_table", (*SITTING, "library"), "middle", 0.4),
    "drawing": Group("pen holder, piggy bank|toy rocket / sketchbook, crayons", "desk", CHILD, "middle", 3),
    "half-built": Group("toy robot, glass of juice?? / toy bricks, crayons", "desk", CHILD, "middle", 2, 0.7),
    "bunting": Group("bunting", "wall bed, wall, wall desk, wall dresser", CHILD, "middle", 2),
}  # fmt: skip
