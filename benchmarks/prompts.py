"""Replacement by the prompts of prompts.txt, in a furnished bedroom and a furnished living room.

A piece of the kind that is asked for is replaced if the room has one, and else the bed or the sofa.
"""

import argparse
from pathlib import Path

from clip_layout_addon.domain.errors import ClipLayoutError
from clip_layout_addon.domain.room import Room
from clip_layout_addon.domain.roomfile import read_rooms
from clip_layout_addon.library.starter import DESIGNS
from clip_layout_addon.sampling.engine import Engine


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rooms", type=Path, help="the first bedroom and the first living_dining are used")
    parser.add_argument("--model", default="default")
    args = parser.parse_args()
    engine, empty = Engine(args.model), read_rooms(args.rooms)
    rooms: list[Room] = [
        engine.furnish(next(room for room in empty if room.room_type == name)).room
        for name in ("bedroom", "living_dining")
    ]
    lines = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines()
    for room in rooms:
        right_kind, right_look, refused = [], [], 0
        for prompt, kinds, palettes in (line.split(" | ") for line in lines if not line.startswith("#")):
            index = next((n for n, piece in enumerate(room.objects) if piece.kind in kinds.split()), 0)
            try:
                found = str(engine.replace(room, index, prompt).room.objects[index].asset)
            except ClipLayoutError as error:
                found, refused = str(error), refused + 1
            design = DESIGNS.get(found)
            right_kind.append(design is not None and design.asset.kind in kinds.split())
            if palettes != "-":
                right_look.append(design is not None and design.palette in palettes.split())
            if not right_kind[-1] or (palettes != "-" and not right_look[-1]):
                print(f"{prompt}: {found}")
        kind, look = (f"{sum(right)} of {len(right)}" for right in (right_kind, right_look))
        print(f"{room.room_type}: kind {kind}, colour or material {look}; {refused} of the misses found no place")


if __name__ == "__main__":
    main()
