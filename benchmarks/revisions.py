"""How many of the revisions in revisions.txt are met, by geometry that shares nothing with the product's own checks.

python benchmarks/revisions.py [OUT]    # OUT gets each room before and after, for scoring
"""

import math
import sys
import time
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from statistics import median

from shapely import LineString, Point, Polygon

from clip_layout_addon.domain.brief import Brief
from clip_layout_addon.domain.colours import colour_named, distance
from clip_layout_addon.domain.errors import ClipLayoutError
from clip_layout_addon.domain.kinds import KINDS
from clip_layout_addon.domain.room import Opening, Piece, Room
from clip_layout_addon.domain.roomfile import write_rooms
from clip_layout_addon.evaluation.soundness import is_sound
from clip_layout_addon.sampling.engine import Engine

SLOW = 0.5  # seconds of processor time
# A type, a width and a depth, and what the revisions expect to find there.
ROOMS = {
    "bedroom": ("bedroom", 4.8, 4.4, "a queen bed, two nightstands, a wardrobe, a dresser, an armchair, a rug"),
    "living": ("living_room", 5.6, 4.6, "a sofa, a coffee table, a TV stand, a TV, an armchair, a bookcase, a rug"),
    "dining": ("dining_room", 5.2, 4.4, "a dining table, four chairs, a sideboard"),
    "study": ("library", 4.2, 3.6, "a desk, one chair, a bookcase, a plant"),
    "kids": ("kids_room", 4.0, 3.6, "a single bed, a wardrobe, a rug"),
    "bathroom": ("bathroom", 3.2, 2.6, "a bath, a toilet, a basin"),
    "kitchen": ("kitchen", 4.6, 4.0, "no dining table"),
    "open": ("living_dining", 7.0, 5.0, "a sofa, a TV stand, a TV, a dining table, four chairs"),
}
SEEDS, UNMOVED, ENOUGH = 8, 0.05, 0.8
GAPS = {"next": 0.5, "near": 1.5}
FOLLOWS = ("rug", "ceiling_lamp", "wall_art", "mirror", "wall_lamp", "wall_shelf", "decor")  # what it is over or under


def empty(name: str) -> Room:
    room_type, width, depth, _ = ROOMS[name]
    door = Opening("door", (0.4, 0), (1.25, 0), 0, 2.05)
    window = Opening("window", (width, depth / 2 - 0.6), (width, depth / 2 + 0.6), 0.9, 2.2)
    return Room([(0, 0), (width, 0), (width, depth), (0, depth)], name, room_type, openings=[door, window])


def plan(piece: Piece) -> Polygon:
    return Polygon(piece.outline or piece.corners())


def named(room: Room, noun: str) -> list[Piece]:
    """By kind, or else by a word of the label."""
    of_kind = [piece for piece in room.objects if noun in ("*", piece.kind)]
    if noun in KINDS or of_kind:
        return of_kind
    return [p for p in room.objects if noun in map(singular, str(p.extra.get("label")).split())]


def singular(word: str) -> str:
    return word.removesuffix("s")


def shapes(room: Room, noun: str) -> list[Polygon | LineString]:
    return [LineString([o.a, o.b]) for o in room.openings if o.kind == noun] or list(map(plan, named(room, noun)))


def gap(room: Room, a: str, b: str) -> float:
    return min((x.distance(y) for x in shapes(room, a) for y in shapes(room, b) if x != y), default=math.inf)


def view(piece: Piece, reach: float) -> Polygon:
    width, depth, _ = piece.size
    return Polygon(piece.rectangle(-0.45 * width, 0.45 * width, -depth / 2 - reach, -depth / 2))


def holds(check: str, before: Room, after: Room) -> bool:
    test, a, *rest = check.split()
    b, olds, news, floor = " ".join(rest), named(before, a), named(after, a), Polygon(after.floor)
    old, new = next(iter(olds), None), next(iter(news), None)
    pairs = [(p, q) for p in news for q in named(after, b) if p is not q]
    finishes = [list((piece.finishes or {}).values()) for piece in news]
    tests = {
        "count": lambda: len(news) == int(b),
        "least": lambda: len(news) >= int(b),
        "more": lambda: len(news) >= len(olds) + int(b or 1),
        "fewer": lambda: 0 < len(news) < len(olds),
        "type": lambda: after.room_type == a,
        "style": lambda: after.scheme and after.scheme.style == a,
        "scheme": lambda: after.scheme and distance(after.scheme.finishes[a].colour, str(colour_named(b))) < 5,
        "label": lambda: any(b in str(piece.extra.get("label")) for piece in news),
        "colour": lambda: (
            news and all(any(distance(f.colour, str(colour_named(b))) < 5 for f in own) for own in finishes)
        ),
        "material": lambda: news and all(any(f.material == b for f in own) for own in finishes),
        "round": lambda: new and plan(new).area < 0.85 * new.size[0] * new.size[1],
        "wider": lambda: old and new and new.size[0] > old.size[0] + 0.05,
        "narrower": lambda: old and new and new.size[0] < old.size[0] - 0.05,
        "turned": lambda: old and new and math.cos(new.yaw - old.yaw) < 0.5,
        "moved": lambda: old and new and math.dist(old.center, new.center) > 0.5,
        "wall": lambda: new and floor.boundary.distance(Point(new.point(0, new.size[1] / 2))) < 0.3,
        "corner": lambda: any(plan(p).distance(Point(corner)) < 0.6 for p in news for corner in after.floor),
        "closer": lambda: gap(after, a, b) < gap(before, a, b) - 0.1,
        "farther": lambda: news and gap(after, a, b) > gap(before, a, b) + 0.1,
        "faces": lambda: news and all(any(view(p, 6).intersects(s) for s in shapes(after, b)) for p in news),
        "ahead": lambda: any(view(q, 1.5).intersects(plan(p)) for p, q in pairs),
        "above": lambda: any(plan(p).distance(plan(q)) < 0.3 and p.bottom > q.top - 0.1 for p, q in pairs),
        "on": lambda: any(plan(q).contains(Point(p.center[:2])) and 0.1 < p.bottom < q.top + 0.3 for p, q in pairs),
        "bare": lambda: new and not any(piece.rests_on(new) for piece in after.objects),
        "left": lambda: any(q.local(p.center)[0] < -q.size[0] / 2 and plan(p).distance(plan(q)) < 1 for p, q in pairs),
        "flank": lambda: len({q.local(p.center)[0] > 0 for p, q in pairs if plan(p).distance(plan(q)) < 0.5}) == 2,
    }
    return gap(after, a, b) <= GAPS[test] if test in GAPS else bool(tests[test]())


def unrelated(room: Room, kinds: list[str]) -> Iterator[Piece]:
    """Not of these kinds, nor on, over or under one that is."""
    related = [piece for piece in room.objects if piece.kind in kinds or kinds == ["*"]]
    for piece in sorted(room.objects, key=lambda piece: piece.bottom):
        touches = piece.kind in FOLLOWS and any(plan(piece).distance(plan(other)) < 0.1 for other in related)
        if touches or any(piece is other or piece.rests_on(other) for other in related):
            related += [piece] * (piece.kind != "rug")
        else:
            yield piece


def main(out: str | None = None) -> None:
    engine, lines = Engine(), Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines()

    @cache
    def furnished(name: str, seed: int) -> Room:
        return engine.furnish(empty(name), Brief(description=ROOMS[name][3], seed=seed)).room

    cases = [[cell.strip() for cell in line.split("|")] for line in lines if not line.startswith("#")]
    engine.revise(furnished(cases[0][0], 0), Brief(description="add a harp"))  # this loads CLIP
    good, passed_off, unsound, seconds, rooms = 0, 0, 0, list[float](), list[Room]()
    for name, text, checks, kinds in cases:
        # The first room that is not yet as the revision wants it.
        options = (furnished(name, seed) for seed in range(SEEDS))
        before = next((r for r in options if not all(holds(c, r, r) for c in checks.split("; "))), furnished(name, 0))
        start = time.process_time()
        try:
            result = engine.revise(before, Brief(description=text))
            after, said = result.room, [f"{w.words}: {w.why}" for w in result.wishes if w.state != "met"]
        except ClipLayoutError as error:
            after, said = before, [str(error)]
        seconds.append(time.process_time() - start)
        failed = [check for check in checks.split("; ") if not holds(check, before, after)]
        others, now = list(unrelated(before, kinds.split())), {piece.id: piece for piece in after.objects}
        stayed = sum(p.id in now and math.dist(p.center, now[p.id].center) < UNMOVED for p in others)
        is_good = not failed and stayed >= ENOUGH * len(others)
        good, unsound = good + is_good, unsound + (is_sound(before) and not is_sound(after))
        passed_off += bool(failed and not said)
        rooms += [before, after]
        if not is_good or said or seconds[-1] > SLOW:
            outcome = f"failed {failed}, {stayed} of {len(others)} unmoved, said {said}"
            print(f"{name}: {text!r}: {outcome}, {seconds[-1]:.2f} s")
    print(
        f"{good} of {len(cases)} met with {ENOUGH:.0%} of the other pieces unmoved; {passed_off} passed off as met; "
        f"{unsound} made unsound; median {median(seconds):.2f} s, slowest {max(seconds):.2f} s"
    )
    if out:
        write_rooms(Path(out), rooms)


if __name__ == "__main__":
    main(*sys.argv[1:])
