"""Laid tables, centrepieces, and food and drink about the home."""

from .row import COOKING, DINING, GROWN_UP, LIVED_IN, SITTING, WORKING, Group

_DINNER = (*DINING, "living_room")
_BAR = (*SITTING, "dining_room", "library")
_LOW = "coffee_table, side_table"

GROUPS = {
    # Before each seat.
    "dinner setting": Group("napkin > fork, dinner plate, table knife, wine glass", "dining_table", _DINNER, "seat", 2),
    "formal setting": Group(
        "placemat > fork + dinner plate + table knife + spoon, wine glass", "dining_table", _DINNER, "seat", 1.5
    ),
    "soup setting": Group("dinner plate > cereal bowl, spoon, water glass", "dining_table, counter", _DINNER, "seat"),
    "lunch setting": Group("napkin > fork + table knife, dinner plate, water glass", "dining_table", _DINNER, "seat"),
    "breakfast setting": Group(
        "fork, breakfast plate, table knife, glass of juice", "dining_table, counter", DINING, "seat", 0.8, 0.25
    ),
    "cereal setting": Group("bowl of cereal, coffee mug|glass of juice", "dining_table, counter", COOKING, "seat", 0.6,
                            0.3),
    "tea setting": Group("side plate > croissant, teacup, teaspoon", "dining_table, counter", _DINNER, "seat", 0.7),
    "sushi setting": Group("sushi plate, chopsticks, cereal bowl", "dining_table", _DINNER, "seat", 0.3),
    "meeting setting": Group("notepad, pen, water glass", "dining_table", WORKING, "seat"),
    # The middle of a table.
    "dressed runner": Group(
        "table runner > candlestick + vase of tulips|vase of peonies + short candlestick", "dining_table", _DINNER,
        "middle",
        2
    ),
    "wine and bread": Group("wine bottle, bread basket, salt shaker, pepper grinder", "dining_table", _DINNER,
                            "middle"),
    "salad served": Group("carafe|pitcher, salad bowl, olive oil bottle?", "dining_table", DINING, "middle"),
    "condiments": Group("salt shaker, pepper grinder, olive oil bottle?, soy sauce bottle??", "dining_table", DINING,
                        "middle"),
    "breakfast things": Group(
        "french press, jam jar|honey jar, butter dish, egg cup?, milk jug?", "dining_table", DINING, "middle", 0.7
    ),
    "cake for tea": Group("teapot, cake, sugar bowl?", "dining_table, sideboard", _DINNER, "middle", 0.6),
    "platter of pastries": Group("serving platter > croissant + croissant", "dining_table", DINING, "middle", 0.4),
    "fruit on the table": Group(
        "bowl of fruit|bowl of apples|bowl of lemons", "dining_table, coffee_table, sideboard", (*_DINNER, "workplace"),
        "middle", 1.5
    ),
    "water for all": Group("carafe, water glass, water glass, thermos?", "dining_table, sideboard", WORKING, "middle"),
    "cleared plates": Group(
        "stack of plates, mug, glass of wine??, napkin??", "dining_table, counter", DINING, "end", mess=0.65
    ),
    # By the sofa.
    "tea for two": Group("serving tray > teapot + milk jug|sugar bowl / teacup, teacup?", "coffee_table", SITTING,
                         "middle"),
    "coffee and biscuits": Group("plate of cookies, coffee mug|mug", _LOW, SITTING, "front", 0.7, 0.2),
    "wine and cheese": Group(
        "wine bottle, glass of wine, glass of wine? / cheese board, cheese knife?", "coffee_table, dining_table", _BAR,
        "middle", 0.6, 0.2
    ),
    "drink on a coaster": Group(
        "coaster > whisky glass|glass of wine|water glass|beer glass", _LOW, GROWN_UP, "front", 0.7, 0.2, 2
    ),
    "film night": Group("popcorn bowl, soda can|soda bottle, soda can??", _LOW, SITTING, "middle", mess=0.55),
    "last night's pizza": Group(
        "pizza box, beer bottle, beer bottle|soda can", "coffee_table, dining_table, counter", (*SITTING, "kitchen"),
        "middle", mess=0.8
    ),
    "desk snack": Group("takeaway cup|water bottle|soda can, apple|pear|orange?", "desk", LIVED_IN, "end", 0.5, 0.45),
    # Drinks and the best china.
    "whisky tray": Group("round tray > decanter + whisky glass|brandy glass", "sideboard, side_table, shelf bookcase",
                         _BAR, odds=0.7),
    "cocktail tray": Group(
        "serving tray > whisky bottle + cocktail glass + cocktail glass + wine glass?", "sideboard", _BAR, "end"
    ),
    "champagne on ice": Group("ice bucket, champagne flute, champagne flute", "sideboard", _BAR, "end", 0.4),
    "wine store": Group("bottle rack, champagne bottle?, wine glass?", "sideboard, counter", _DINNER, "end", 0.5),
    "best china": Group("stack of plates, teapot|pitcher", "shelf bookcase, shelf sideboard, sideboard",
                        ("dining_room", "living_dining"), odds=0.7),
    "water cooler": Group("water cooler", "floor", ("workplace",), odds=2),
    "office fridge": Group("mini fridge > coffee maker + mug?", "floor", ("workplace",)),
}  # fmt: skip
