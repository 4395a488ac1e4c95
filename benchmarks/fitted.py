"""Kitchens and bathrooms against the architects' own.

fitted.py FITTED [--model M] [--count N] [--out LAYOUTS]

FITTED holds rooms with the fixtures that their plans show. Each is emptied and furnished again. For rooms of about
one size, it reports the number of fixtures in a bathroom and the metres of units in a kitchen: the architects' 10th,
50th and 90th percentile, ours, and the share of our layouts within the architects' range.

It then reports how often the bath and the longest run back onto the architect's wall. Chance is an even draw among
the walls that have a stretch without a door as long as the shortest of the architects' baths or main runs.
"""

import argparse
import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from statistics import mean

import numpy as np

from clip_layout_addon.domain.brief import Brief
from clip_layout_addon.domain.kinds import kinds_with
from clip_layout_addon.domain.room import Piece, Room
from clip_layout_addon.domain.roomfile import read_rooms, write_rooms
from clip_layout_addon.rules.boxes import Pair, box_of
from clip_layout_addon.rules.outline import floor_polygon
from clip_layout_addon.rules.runs import as_runs
from clip_layout_addon.rules.site import Site
from clip_layout_addon.rules.stretches import free_stretches
from clip_layout_addon.sampling.engine import Engine
from clip_layout_addon.sampling.result import Result

FIXTURES = ("toilet", "basin", "bathtub", "shower")
AT_A_WALL = 0.25

Pairs = Sequence[tuple[Room, Room]]  # the architect's and ours


def fixtures(room: Room) -> float:
    return sum(piece.kind in FIXTURES for piece in room.objects)


def metres_of_units(room: Room) -> float:
    return sum(piece.size[0] for piece in room.objects if piece.kind in kinds_with("unit"))


def amounts(name: str, pairs: Pairs, measure: Callable[[Room], float], areas: Sequence[float]) -> None:
    print(f"{name}: percentiles of the architects', of ours, and ours within theirs")
    within: list[bool] = []
    for least, most in pairwise((0, *areas, math.inf)):
        if band := [pair for pair in pairs if least <= floor_polygon(pair[0]).area < most]:
            theirs, ours = ([measure(room) for room in rooms] for rooms in zip(*band, strict=True))
            low, high = np.percentile(theirs, (10, 90))
            within += (inside := [bool(low - 1e-6 <= amount <= high + 1e-6) for amount in ours])
            spreads = (" ".join(f"{x:4.1f}" for x in np.percentile(found, (10, 50, 90))) for found in (theirs, ours))
            print(f"  {least:4} to {most:4} m², {len(band):3} layouts:  {'  |  '.join(spreads)}  |  {mean(inside):.0%}")
    print(f"  all: {mean(within):.0%} of {len(within)}")


def _at_a_wall(site: Site, room: Room, kind: str) -> tuple[int, Piece] | None:
    """The widest piece of this kind that backs onto a wall, with that wall's number."""
    pieces = (site.to_site(piece) for piece in as_runs(room.objects) if piece.kind == kind)
    for piece in sorted(pieces, key=lambda piece: -piece.size[0]):
        back = Pair(box_of(piece).part(0.0, piece.size[1] / 2, 0.0, 0.0), site.wall_boxes)
        gaps = np.where(back.cos > 0.9, back.gap, np.inf)
        if gaps.min() < AT_A_WALL:
            return int(gaps.argmin()), piece
    return None


def same_wall(name: str, pairs: Pairs, kind: str) -> None:
    sites = [Site(theirs) for theirs, _ in pairs]
    found = [
        (site, _at_a_wall(site, theirs, kind), _at_a_wall(site, ours, kind))
        for site, (theirs, ours) in zip(sites, pairs, strict=True)
    ]
    both = [(site, theirs, ours) for site, theirs, ours in found if theirs and ours]
    shortest, chances = min(theirs[1].size[0] for _, theirs, _ in both), []
    for site, (wall, _), _ in both:
        doors = np.array([box_of(door).ahead(0.2).corners() for door in site.openings if door.kind == "door"])
        walls = {id(free.wall) for free in free_stretches(site.walls, doors, 0.05, 0.1) if free.length >= shortest}
        chances.append(1 / len(walls | {id(site.walls[wall])}))
    share = mean(theirs[0] == ours[0] for _, theirs, ours in both)
    print(f"{name} on the architect's wall: {share:.0%} of {len(both)} layouts; by chance {mean(chances):.0%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("fitted", type=Path)
    parser.add_argument("--model", default="default")
    parser.add_argument("--count", type=int, default=1, help="layouts of each room")
    parser.add_argument("--out", type=Path, help="where to write them")
    args = parser.parse_args()
    rooms = [(room, variant) for room in read_rooms(args.fitted) for variant in range(args.count)]
    results = Engine(args.model).furnish_many([(replace(room, objects=[]), n) for room, n in rooms], Brief())
    pairs = [
        (room, result.room if isinstance(result, Result) else replace(room, objects=[]))
        for (room, _), result in zip(rooms, results, strict=True)
    ]
    print(f"Refused, and counted as empty: {sum(not isinstance(result, Result) for result in results)} of {len(rooms)}")
    if args.out:
        write_rooms(args.out, (ours for _, ours in pairs))
    if kitchens := [pair for pair in pairs if pair[0].room_type == "kitchen"]:
        amounts("Metres of units", kitchens, metres_of_units, (5.5, 7.5, 10, 14))
        same_wall("The main run", kitchens, "kitchen_run")
    if bathrooms := [pair for pair in pairs if pair[0].room_type == "bathroom"]:
        amounts("Fixtures", bathrooms, fixtures, (2.5, 3.8, 5, 6.5))
        same_wall("The bath", bathrooms, "bathtub")


if __name__ == "__main__":
    main()
