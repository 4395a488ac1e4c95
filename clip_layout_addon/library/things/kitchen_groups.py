"""Worktops, hobs, and the shelves, sills, walls and floor of a kitchen."""

from .row import COOKING, Group

_KITCHEN = ("kitchen",)  # in an open plan, a shelf, a sill or a bare wall may be by the sofa
_OVER_UNITS = "wall counter, wall dishwasher"
_WORKTOP = "counter, dishwasher"

GROUPS = {
    "tea corner": Group("electric kettle, sugar jar, mug?, mug??", _WORKTOP, COOKING, odds=3),
    "toast corner": Group("toaster, jam jar|honey jar, jam jar??", _WORKTOP, COOKING, odds=2),
    "espresso corner": Group("espresso machine|coffee maker, coffee grinder|mug", _WORKTOP, COOKING, odds=2.5),
    "slow coffee": Group("moka pot|french press, storage jar, coffee mug?", _WORKTOP, COOKING, odds=0.7),
    "microwave": Group("microwave", _WORKTOP, COOKING, "end", 1.5),
    "cook's corner": Group(
        "utensil holder, olive oil bottle, vinegar bottle?, pepper grinder", _WORKTOP, COOKING, odds=3
    ),
    "boards and knives": Group("cutting boards, knife block|mortar and pestle", _WORKTOP, COOKING, odds=2),
    "dry goods": Group("jar of spaghetti, storage jar, flour canister|sugar jar", _WORKTOP, COOKING, odds=1.5),
    "bread corner": Group("bread bin / baguette?", _WORKTOP, COOKING),
    "bread on a board": Group("chopping board > loaf of bread + kitchen knife", _WORKTOP, COOKING, "front"),
    "making a sauce": Group(
        "basil, olive oil bottle, box of pasta? / chopping board > tomato + tomato + kitchen knife", _WORKTOP, COOKING,
        "middle", 1.5, 0.2
    ),
    "making soup": Group(
        "grater? / chopping board > carrots + kitchen knife", _WORKTOP, COOKING, "middle", 0.7, 0.4
    ),
    "baker's corner": Group("stand mixer, flour canister", _WORKTOP, COOKING),
    "baking day": Group(
        "mixing bowl, egg box|measuring cup|hand mixer / rolling pin|whisk", _WORKTOP, COOKING, "middle", 0.8, 0.45
    ),
    "fresh cookies": Group("baking tray, dish towel?", "counter, stove", COOKING, "front", 0.4, 0.35),
    "smoothie corner": Group("blender, bananas|bowl of lemons", _WORKTOP, COOKING, odds=0.7),
    "rice corner": Group("rice cooker, soy sauce bottle, stack of bowls?", _WORKTOP, COOKING, odds=0.5),
    "fruit on the worktop": Group(
        "bowl of fruit|bowl of lemons|bowl of tomatoes|bowl of apples, lemon|orange|pear?", _WORKTOP, COOKING, "middle",
        1.5
    ),
    "paper towel roll": Group("paper towel roll, kitchen scales|cookbook", _WORKTOP, COOKING),
    "washing-up": Group("dish rack, dish soap", _WORKTOP, COOKING, odds=1.5, mess=0.25),
    "by the tap": Group("soap dispenser|dish soap, sponge", "sink, counter", COOKING, odds=2),
    "breakfast left out": Group("cereal box, milk carton / cereal bowl, spoon, mug??", _WORKTOP, COOKING, "front",
                                mess=0.65),
    "shopping not put away": Group(
        "box of pasta, tin can, tin can, soda bottle?? / cheese|bananas|egg box", _WORKTOP, COOKING, "middle", mess=0.75
    ),
    "dirty dishes": Group("stack of bowls, water glass, mug / frying pan|colander", _WORKTOP, COOKING, "front",
                          mess=0.85),
    "kettle on the hob": Group("tea kettle|moka pot", "stove", COOKING, "end", 1.5),
    "casserole on the hob": Group("dutch oven|stock pot", "stove", COOKING, "middle", 2),
    "dinner on the hob": Group("saucepan|stock pot / frying pan", "stove", COOKING, "middle", 1.5, 0.3),
    "pan left on the hob": Group("frying pan|saucepan, wooden spoon", "stove", COOKING, "front", mess=0.6),
    "on the fridge": Group("cereal box, dutch oven|bread bin?", "fridge", COOKING, mess=0.5),
    "shelf of crockery": Group("stack of plates, stack of bowls, pitcher?", "shelf", _KITCHEN, odds=3, most=2),
    "shelf of jars": Group("storage jar, jar of spaghetti?, storage jar, honey jar", "shelf", _KITCHEN, odds=3, most=2),
    "shelf of mugs": Group("teapot?, mug, mug, milk jug?", "shelf", _KITCHEN, odds=2),
    "shelf of glasses": Group("carafe?, wine glass, wine glass, water glass", "shelf", _KITCHEN, odds=2),
    "shelf of spices": Group("spice jar, spice jar, spice jar, tin can??", "shelf, sill", _KITCHEN, odds=1.5),
    "ripening on the sill": Group("milk jug|jam jar, tomato, tomato?, lemon|pear", "sill", _KITCHEN),
    "soap on the sill": Group("dish soap, sponge, succulent?", "sill", _KITCHEN, mess=0.35),
    "utensil rail": Group("utensil rail", f"{_OVER_UNITS}, wall stove", COOKING, "middle", 3),
    "knives and spices": Group("knife rack|spice rack", _OVER_UNITS, COOKING, "middle", 2),
    "hanging pans": Group("pan rack", f"{_OVER_UNITS}, wall", _KITCHEN, "middle", 1.5),
    "cook's wall": Group("spice rack / utensil rail", "wall", _KITCHEN, "middle"),
    "apron on a peg": Group("apron, broom?", "wall", _KITCHEN, "end", 1.5),
    "trash can": Group("trash can", "floor, beside counter", _KITCHEN, "end", 3),
    "empties": Group("wine bottle, wine bottle, beer bottle, soda bottle??", "floor", _KITCHEN, "end", mess=0.8),
}  # fmt: skip
