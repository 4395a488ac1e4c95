"""The English of rooms, apart from nouns and looks: grammar, relations, verbs, and words that ask for nothing."""

import math
from typing import Any, NamedTuple


def _listed(text: str) -> frozenset[str]:
    return frozenset(text.split(", "))


def _table(rows: dict[Any, str]) -> dict[str, Any]:
    return {word: meaning for meaning, words in rows.items() for word in words.split(", ")}


NUMBERS = (
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve", "thirteen",
    "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty",
)  # fmt: skip
UNCHECKED = "unchecked"  # the relation for places that no rule measures, which are reported
_PREPOSITIONS = {
    "next to": "next to, next, beside, by, alongside, adjacent to, adjacent, at, against, up against, pulled up to, "
    "tucked in at, side by side with, along, flush with, flush against",
    "near": "near, near to, nearby, close to, close by, not far from, within reach of, within reach, close at hand, "
    "nearest, nearest to, closest to",
    "closer to": "closer to, nearer, nearer to, too far from, too far away from",
    "far from": "far from, far away from, nowhere near, farthest from, furthest from",
    "away from": "away from, clear of, further from, farther from, further away from, farther away from, "
    "too close to, too near, too near to, out of, out from, off",
    "around": "around, round the, all around",
    "between": "between, in between",
    "in front of": "before, ahead of, infront of",
    "behind": "behind",
    "on": "on, onto, upon, atop, in, inside, inside of, into, within, across, down, throughout",
    "above": "above, over, overhead",
    "under": "under, underneath, beneath, below, below to",
    "opposite": "opposite, opposite to, opposite of, opposite from",
    "across from": "across from, across the room, across the room from",
    "facing": "toward, towards, looking at, pointing at, pointed at, aimed at, angled at, looks at, looking onto, "
    "with a view of",
    "from": "from, through, after, during, like a, as a, as an, as the, despite, beyond",
    UNCHECKED: "parallel to, parallel with, perpendicular to, at right angles to, at a right angle to, at an angle, "
    "at an angle to, diagonally, diagonal to, than",
}
_WIDTHS = {
    "single, twin, twin size, twin sized": (0, 1.3),
    "double, full size, full sized": (1.35, math.inf),
    "queen, queen size, queen sized": (1.55, 1.8),
    "king, king size, king sized, kingsize": (1.75, math.inf),
    "two seater, 2 seater, two seat, 2 seat": (1.2, 1.75),
    "three seater, 3 seater, three seat, 3 seat": (1.85, 2.5),
    "four seater, 4 seater, four seat, 4 seat": (2.45, math.inf),
}
# A fullness and a mess, each from 0 to 1. None leaves it as it is.
MOODS: dict[str, tuple[float | None, float | None]] = _table({
    (1.0, 0.5): "lived in, homely, homey, busy, full of life, fuller, too empty, too bare, too sparse, too tidy",
    (1.0, 0.9): "messy, messier, cluttered, untidy, chaotic, disorganised, disorganized, a mess, clutter",
    (None, 0.0): "tidy, tidier, neat, neater, orderly, organised, organized, spotless, immaculate, tidy up, "
    "clean up, too messy, less messy, too untidy",
    (0.3, 0.0): "minimal, minimalist, minimalistic, sparse, sparser, uncluttered, spartan, emptier, declutter, "
    "too cluttered, less cluttered, less clutter, no clutter, too busy, less busy, too full, too crowded, "
    "too much stuff, less stuff, fewer things, less lived in",
})  # fmt: skip
# Three sorts of "no": commands to remove, exceptions to what was just said, and plain negations.
REMOVALS = _listed(
    "skip, omit, exclude, leave out, leave off, leaving out, forget, ditch, lose, remove, get rid of, do without, "
    "take out, take away, take down, delete, drop the, scrap, throw out, throw away, chuck, eliminate, do away with"
)
EXCEPTIONS = _listed("except, except for, excluding, anything but, apart from, aside from, other than, without")
_NEGATIONS = _listed(
    "no, not, never, dont, doesnt, didnt, wont, cant, cannot, isnt, arent, shouldnt, mustnt, wouldnt, avoid, minus, "
    "nor, neither, zero, hate, dislike, free of, lacking, no need for, no more, no longer"
)
CONDITIONS = _listed("if, unless, otherwise")
# "I don't like the colour of the bed" is not about the bed itself.
PROPERTIES = _listed("colour, color, colours, colors, size, style, look, finish, tones, position, place, located")
# The role and value of each phrase.
PHRASES: list[tuple[str, Any, str]] = [
    *(("relation", relation, phrases) for relation, phrases in _PREPOSITIONS.items()),
    *(("number", n, word) for n, word in enumerate(NUMBERS, 1)),
    ("number", 1, "only one, just one, exactly one, lone, sole, solitary"),
    ("number", 2, "pair of, couple of, couple, pair, duo of"),
    ("number", 3, "trio of"),
    ("number", 6, "half a dozen, half dozen"),
    ("number", 12, "dozen"),
    ("several", 3, "few, several, lots of, lot of, plenty of, many, loads of, row of, wall of, multiple, various, "
     "numerous, assorted, handful of"),
    ("least", 1, "more than"),
    ("least", -1, "fewer than, less than"),
    ("least", 0, "at least, no less than, no fewer than, minimum of, or more"),
    ("a", None, "a, an, some, any"),
    ("another", None, "another, second, third, fourth, extra, additional, more, further, not enough"),
    ("fewer", None, "fewer, less, too many, not so many, not as many"),
    ("the", None, "the, my, our, your, his, her, this, that, those, these, first, same"),
    ("its", None, "its, their, whose"),
    ("each", None, "each, each one, every, both, either, each of, both of, all of, all"),
    ("it", 1, "it, that one, this one"),
    ("it", 2, "them, they"),
    ("which", None, "which"),
    ("together", "next to", "side by side, together, in a row, end to end"),
    ("together", "right of", "from left to right"),
    ("together", "facing", "face to face"),
    ("itself", None, "one another, each other"),
    *(("widths", widths, phrases) for phrases, widths in _WIDTHS.items()),
    ("size", -1, "small, smaller, little, tiny, compact, narrow, narrower, slim, shorter, petite, not too big, "
     "not too large, too big, too large, too wide, too long"),
    ("size", 1, "large, larger, big, bigger, huge, wide, wider, long, longer, massive, giant, oversized, too small, "
     "too narrow, too short, not big enough, not large enough, not wide enough, not long enough, isnt big enough"),
    ("look", None, (
        "gray, patterned, persian, round, circular, oval, square, rectangular, l shaped, low, tall, full length, "
        "abstract, left hand, right hand, left handed, right handed, built in, walk in, freestanding, fitted"
    )),
    *(("mood", mood, phrase) for phrase, mood in MOODS.items()),
    ("no", None, ", ".join(sorted(REMOVALS | EXCEPTIONS | _NEGATIONS))),
    ("instead of", None, "instead of, rather than, in place of"),
    ("filler", None, "dont forget, do not forget, not forgetting, cant do without, why not, not only, not just"),
    ("filler", None, "cant live without, cannot live without, cannot do without, dont mind, wouldnt mind"),
    ("filler", None, "no more than, not more than, at most, up to, how about, what about, why dont"),
    ("not needed", None, "not needed, not required, not wanted, not necessary, unnecessary, isnt needed, "
     "arent needed, isnt necessary, arent necessary, not allowed, forbidden, has to go, have to go, must go, "
     "needs to go"),
    ("nothing", None, "nothing, no furniture, anything, everything, anything else, everything else, all else"),
    ("nothing else", None, "nothing else, nothing more, thats it, thats all, no other furniture, nothing but"),
    ("with", None, "with, w, complete with"),
    ("such as", None, "such as, including, for example, among them"),
    ("and", None, "and, plus, &, +, as well as, along with, together with"),
    ("or", None, "or"),
    ("while", None, "but, then, while, whilst, whereas, where, because, although, since, when, so that"),
    ("while", None, ", ".join(sorted(CONDITIONS))),
    ("comma", None, ":"),
    ("only", None, "just, only"),
    ("for", None, "for, seating for, to seat, room for, space for"),
    *(("place", place, f"{place}, {place}s") for place in ("window", "door", "wall", "corner")),
    ("place", "door", "doorway, entrance, entry"),
    ("place", "window", "bay window, windowsill, window sill, sill"),
    ("place", "middle", "middle, centre, center"),
    ("filler", None, (
        "i, we, you, me, us, he, she, id, wed, ill, im, would, could, can, should, must, will, shall, do, does, like, "
        "love, want, wants, need, needs, prefer, please, pls, thanks, thank you, there, theres, is, are, be, has, "
        "have, having, contains, contain, containing, features, featuring, includes, see, put, place, "
        "placed, add, include, give, get, make, fit, set, set up, stick, lay, laid, lie, lying, lies, stands, "
        "standing, sit, sits, sitting, rest, rests, resting, located, situated, occupies, go, goes, keep, leave, let, "
        "lets, use, furnish, furnished, create, design, arrange, arranged, position, positioned, pushed, tucked, "
        "nestled, also, too, maybe, ideally, definitely, absolutely, really, very, directly, somewhere, something, "
        "most of, much of, "
        "own, here, in here, at all, though, of, to, so, as, up, about, exactly, room, rooms, people, persons, guests, "
        "furniture, piece, pieces, size, sized, style, styled, look, theme, themed, tones, finish, made of, "
        "made from, colour, color, colours, colors, coloured, colored, if possible, anywhere, well, instead, "
        "a bit, a touch, perhaps, rather, quite, now, again, still, even, in total, think, try, might, may, "
        "in sight, too much, out, ok, okay, yes, whole, entire, overall, inspired, vibe, vibes, put in, bring in"
    )),
    # These do ask for something, unless they stand where they mean a place.
    ("aside", None, (
        "hang, hung, hanging, hangs, mount, mounted, wall mounted, wall hung, centred, centered, right, straight, "
        "home, guest, master, space, area, nook, side, end, floor, ceiling, reading, nice, simple, basic, cosy, cozy, "
        "comfy, comfortable, good, proper, matching, potted, framed, other, besides, no matter, four poster, "
        "platform, task, fluffy, elegant, somewhere to sit, somewhere to work, somewhere to eat, somewhere to sleep"
    )),
]  # fmt: skip


class Verb(NamedTuple):
    stem: str
    form: str  # "base", "s", "ing" or "ed"
    sense: str


# By sense. One that is a relation holds between the subject and the object.
_VERBS = {
    "stay": "be, sit, stand, rest, lie, lay, place, position, put, set, situate, locate, arrange, tuck, nestle, perch, "
    "park, lean, prop, center, centre, keep, go, stack, scatter, fit, install, station, balance, secure, leave, "
    "appear, wait, remain, stay, reside, rise, extend, run, stretch, float, angle, orient, align, wrap, arch, drape, "
    "spread, nest, stick, toss, pile, strew, sprawl, loom, tower, glow, shine, find, group, cluster, gather, belong, "
    "feel, look, seem, become, paint, upholster, make, organize",
    "hang": "hang, mount, suspend, affix, fix, attach, dangle, pin",
    "hold": "hold, support, display, carry, bear, contain, store, house, cradle, reveal, exhibit, load, stock, layer, "
    "cushion, pack, dress, dot",
    "have": "have, feature, include, showcase, boast, sport, host, present, show, accommodate, pair, equip, furnish, "
    "outfit, complement, comprise, consist, come, match, seat",
    "on": "adorn, decorate, grace, top, crown, cover, occupy, fill, span, anchor, command, dominate, claim, accent, "
    "litter",
    "next to": "line, adjoin, abut, touch, hug, accompany, join",
    "near": "illuminate, light, brighten, overlook, serve",
    "facing": "face",
    "in front of": "block, obstruct",
    "flanking": "flank, frame, bookend",
    "around": "surround, circle, encircle, border, ring",
    "add": "add, bring, squeeze, introduce",
    "move": "move, push, pull, shift, slide, relocate, drag, nudge, reposition",
    "turn": "turn, rotate, spin, flip",
    "swap": "swap, replace, change, exchange, switch, trade, substitute",
    "clear": "clear, empty",
    "take": "take",
    "idle": "fall, provide, create, complete, cast, stream, filter, radiate, pulse, emerge, blend, give, offer, "
    "afford, highlight, transform, convert, dedicate, design, reflect, lend, invite, enhance, define, evoke, exude, "
    "form, lead, allow, help, use, open, tie, finish, soften, welcome, flood, pour, bathe, work, "
    "relax, read, watch, eat, sleep, entertain, play, get, ensure, capture, combine, embrace, link, connect, "
    "deck, build",
    "unknown": "separate, divide, hide",  # these ask for something that nothing checks
}
_IRREGULAR = {
    "be": "is, being, been", "sit": "sits, sitting, sat", "stand": "stands, standing, stood",
    "lie": "lies, lying, lain", "lay": "lays, laying, laid", "hang": "hangs, hanging, hung",
    "hold": "holds, holding, held", "go": "goes, going, gone",
    "have": "has, having, had", "keep": "keeps, keeping, kept", "light": "lights, lighting, lit",
    "make": "makes, making, made", "find": "finds, finding, found", "build": "builds, building, built",
    "strew": "strews, strewing, strewn", "take": "takes, taking, taken", "show": "shows, showing, shown",
    "stick": "sticks, sticking, stuck", "leave": "leaves, leaving, leaved", "hide": "hides, hiding, hidden",
}  # fmt: skip
_DOUBLING = _listed(
    "put, set, prop, fit, run, wrap, pin, dot, top, span, abut, hug, swap, drag, spin, flip, get, equip"
)


def _forms(stem: str) -> list[str]:
    if stem in _IRREGULAR:
        return [stem, *_IRREGULAR[stem].split(", ")]
    root = stem + stem[-1] if stem in _DOUBLING else stem.removesuffix("e")
    if stem[-1] == "y" and stem[-2] not in "aeiou":
        return [stem, f"{stem[:-1]}ies", f"{stem}ing", f"{stem[:-1]}ied"]
    return [stem, stem + ("es" if stem.endswith(("s", "x", "ch", "sh")) else "s"), f"{root}ing", f"{root}ed"]


VERBS = {
    word: Verb(stem, form, sense)
    for stem, sense in _table(_VERBS).items()
    for word, form in zip(_forms(stem), ("base", "s", "ing", "ed"), strict=True)
} | {word: Verb("be", form, "stay") for word, form in (("are", "base"), ("was", "s"), ("were", "base"))}
VERBS |= {"put in": VERBS["add"], "bring in": VERBS["add"], "set up": VERBS["set"]}

# Parts of a thing or of the room that say where something is, with the relation that each means.
ASPECTS: dict[str, str] = _table({
    "on": "top, surface, surfaces, tabletop, desktop, lid, ledge, edge, rim, level, levels, tier, tiers, interior, "
    "half, portion",
    "next to": "side, end, head, base, arm, backrest, perimeter",
    "flanking": "sides, ends",
    "in front of": "front, foot, bottom",
    "behind": "back, rear",
    "left of": "left",
    "right of": "right",
    "middle": "middle, centre, center, heart",
    "corner": "corner, corners",
})  # fmt: skip
# These are aspects only of a thing that is named with them, as in "the sofa cushion".
OWN_ASPECTS = _listed("shelf, shelves, seat, cushion, countertop, counter top, worktop, counter, drawer, headboard")
LEVELS = _listed("top, upper, middle, lower, bottom, lowest, highest")
# What "the ..." points back to, where no thing has that name: the traits or kinds that it may have.
STAND_FOR: dict[str, tuple[str, ...]] = _table({
    ("table",): "setup, workspace, workstation, work area, desktop",
    ("table", "low_table"): "tabletop",
    ("counter", "basin"): "countertop, counter top, worktop, counter",
    ("viewpoint", "table_seat"): "seat, seating, backrest",
    ("screen",): "screen, display",
    ("slept_in",): "pillow, headboard, mattress",
})  # fmt: skip
OTHERS = ("other", "others")
DISTANCES = _listed("metre, metres, meter, meters, foot, feet, inch, inches, centimetres, centimeters, step, steps")
WIDER_NOUNS = ("plant", "book")  # "two novels" are all the books
# "A stack of books" is books.
MEASURES = _listed(
    "set, sets, stack, stacks, pile, piles, collection, group, bunch, assortment, variety, selection, series, array, "
    "cluster, arrangement, mix, number, total, pairs, rows, piece, pieces, sort, kind, type, display, range"
)
# With one of these, a noun names something else: a toy kitchen is no kitchen.
UNLIKE = _listed("toy, doll, dolls, model, miniature, stuffed, cat, dog, pet, christmas, arcade")
ROOM_WORDS = _listed(
    "room, rooms, space, area, nook, suite, quarters, chamber, retreat, setting, interior, home, apartment, flat, "
    "dorm, zone, sanctuary, haven, oasis, hideaway, loft, place, layout, design"
)
# What a room is for, where that is no room type. Some name it alone, and the others before a word such as "room".
PURPOSES = _listed(
    "gym, workshop, woodshop, studio, lab, laboratory, cellar, darkroom, cinema, brewery, playroom, basement, den, "
    "garage, attic, casino, classroom, sunroom, conservatory, mudroom, shop, atelier, nursery, theater, theatre"
)
PURSUITS = _listed(
    "gaming, game, games, play, laundry, hobby, craft, music, sewing, yoga, meditation, utility, storage, exercise, "
    "workout, fitness, media, recreation, rec, entertainment, art, bar, waiting, conference, meeting"
)
# Matters of taste, which nothing can check.
TASTE = _listed(
    "nice, good, proper, lovely, beautiful, pretty, gorgeous, stylish, chic, sleek, elegant, simple, basic, plain, "
    "cosy, cozy, comfy, comfortable, plush, soft, sturdy, solid, robust, decorative, charming, cheerful, inviting, "
    "welcoming, relaxing, serene, calm, peaceful, quiet, tranquil, lively, vibrant, playful, fun, spacious, roomy, "
    "airy, sunlit, sunny, bright, warm, fresh, new, fancy, luxury, luxurious, sophisticated, refined, tasteful, "
    "functional, practical, versatile, multifunctional, handy, convenient, supportive, standard, regular, ordinary, "
    "typical, casual, modest, generous, ample, striking, stunning, eye catching, unique, bold, subtle, understated, "
    "delicate, graceful, slender, streamlined, smooth, polished, clean, crisp, perfect, ideal, favourite, favorite, "
    "dedicated, efficient, professional, sculptural, artistic, whimsical, timeless, lush, healthy, main, central, "
    "guest, master, home, family, designer, custom, quality, better, best, great, decent, nicer, cosier, cozier"
)
# Nouns that are no things, and the adjectives and adverbs that go with a verb.
ABSTRACT = _listed(
    "light, lighting, sunlight, daylight, sunshine, glow, illumination, warmth, texture, charm, character, scene, "
    "ensemble, spot, touch, touches, energy, spirit, feel, feeling, atmosphere, ambiance, ambience, mood, aesthetic, "
    "comfort, elegance, interest, contrast, depth, greenery, splash, pop, hint, sense, focal point, point, focus, "
    "view, views, access, use, work, relaxation, reading, dining, entertaining, play, gameplay, convenience, privacy, "
    "people, persons, guests, players, visitors, friends, partner, diners, adults, homework, option, thing, things, "
    "stuff, items, way, time, day, night, morning, evening, degrees, purpose, purposes, appeal, flair, personality, "
    "textures, details, lines, life, balance, support, function, functionality, setup, workspace, place, places, "
    "stage, total, bit"
)
ADVERBS = _listed(
    "open, ready, closed, upright, upside, flat, halfway, midway, alone, right, straight, away, apart, back, high, "
    "yet, outside, aside, overall, respectively, instead, round, over, off, down, around, nicely, close"
)
