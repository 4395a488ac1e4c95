"""What gathers in halls, in bedrooms, and round sofas."""

from .row import BATH, GROWN_UP, LIVED_IN, PASSING, SITTING, SLEEPING, Group

_BEDROOM, _BY_A_SEAT = ("bedroom",), "beside sofa, beside armchair"
_SHOES = "trainers|shoes|boots"

GROUPS = {
    "shoes by the door": Group(f"{_SHOES}, trainers|rain boots, {_SHOES}??", "beside door, floor", PASSING, odds=2),
    "one pair of shoes": Group(_SHOES, "beside door, under stool, under sideboard", PASSING, most=2),
    "shoes in a row": Group("shoes, trainers, slippers|trainers", "under stool, under sideboard", PASSING, odds=2),
    "for rainy days": Group("umbrella stand, rain boots?", "beside door, beside sideboard", PASSING, "end", 1.5),
    "just come home": Group(
        f"backpack|handbag, cardboard box? / {_SHOES}, _, trainers", "beside door, floor", PASSING, mess=0.65
    ),
    "off on a trip": Group("suitcase, backpack?", "beside door, beside wardrobe", (*PASSING, "bedroom"), "end", 0.3),
    "coat and bag": Group("coat|jacket, tote bag|shoulder bag", "wall, wall stool", PASSING, odds=2),
    "family's hooks": Group("coat, scarf, jacket, umbrella|shoulder bag", "wall", PASSING, odds=1.5),
    "hat and scarf": Group("sun hat, scarf|shoulder bag", "wall, wall stool", (*PASSING, "bedroom")),
    "lone hook": Group("shoulder bag|scarf|umbrella|tote bag", "wall", PASSING, "end", 0.7),
    "keys": Group("keys", "sideboard, dresser, wall_shelf", PASSING, "front", 2),
    "hall console": Group(
        "vase of eucalyptus|vase of tulips, photo frame / keys, newspaper??", "sideboard, dresser", PASSING, odds=2
    ),
    "hat and keys": Group("hat|baseball cap, keys, smartphone", "sideboard, dresser", PASSING, "front", mess=0.6),
    "bag on the bench": Group("handbag|backpack, hat?", "stool", (*PASSING, "bedroom"), "end"),
    "slippers": Group("slippers", "beside bed, beside armchair", (*GROWN_UP, *SLEEPING), "front", 2),
    "bedside reading": Group("pile of books|pile of magazines / slippers", "beside bed", _BEDROOM, mess=0.3),
    "under the bed": Group("under-bed box, under-bed box?", "under bed", SLEEPING, "middle"),
    "kicked under the bed": Group("trainers|slippers, magazine, novel?", "under bed", SLEEPING, "front", mess=0.7),
    "throw on the bed": Group("folded blanket > novel?", "bed, stool", _BEDROOM, "front", 1.5),
    "breakfast in bed": Group("serving tray > teacup + croissant, magazine?", "bed", _BEDROOM, "front", 0.5),
    "ironing to put away": Group("folded clothes, folded clothes?", "bed, dresser, stool", SLEEPING, "end", mess=0.4),
    "clothes thrown down": Group("heap of clothes", "bed, armchair, floor, beside bed", SLEEPING, "end", 2, 0.7, 2),
    "washing day": Group("laundry basket, heap of clothes??", "floor, beside wardrobe", (*SLEEPING, *BATH), "end"),
    "undressed": Group("backpack|handbag, heap of clothes / trainers", "floor, rug", SLEEPING, "end", mess=0.85),
    "luggage up high": Group("vintage suitcase, hat box?", "wardrobe", spot="middle", odds=1.5),
    "boxes up high": Group("storage box, stack of boxes|hat box, storage basket?", "wardrobe", spot="middle"),
    "tomorrow's outfit": Group("dress|shirt|jacket, shoulder bag?", "wall", _BEDROOM, "end", 0.7),
    "open wardrobe": Group("clothes rail, boots|shoes?", "floor", _BEDROOM, odds=0.4),
    "stacked luggage": Group("vintage suitcase > hat|ivy|pile of books", "floor, beside dresser", _BEDROOM, "end", 0.4),
    "loose cushion": Group("cushion", "sofa, armchair", LIVED_IN, "end", 1.5, most=2),
    "throw on the sofa": Group("folded blanket > novel?", "sofa, armchair", LIVED_IN, "end", 1.5),
    "book left open": Group("open book|magazine", "sofa, armchair, bed", GROWN_UP, "middle", 0.7, 0.3),
    "evening in": Group("popcorn bowl, remote control, game controller?", "sofa", SITTING, "middle", mess=0.65),
    "working on the sofa": Group("laptop, notebook|smartphone", "sofa, bed", GROWN_UP, "middle", 0.7, 0.6),
    "basket of blankets": Group("blanket basket", f"{_BY_A_SEAT}, floor", GROWN_UP, "end", 2),
    "reading pile": Group("tall pile of books > mug?, pile of magazines", _BY_A_SEAT, GROWN_UP, "front", 0.8, 0.3),
    "floor seat": Group("floor cushion, pile of art books?", f"{_BY_A_SEAT}, floor", SITTING, "front", 0.7),
}  # fmt: skip
