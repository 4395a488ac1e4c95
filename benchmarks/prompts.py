"""Replacement by the prompts of prompts.txt, in a furnished bedroom and a furnished living room.

A piece of the kind that is asked for is replaced if the room has one, and else the bed or the sofa.
"""

import argparse
from pathlib import Path

from clip_layout_addon.domain.errors import ClipLayoutError
from clip_layout_addon.domain.room import Room
from clip_layout_addon.domain.roomfile import read_rooms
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
        right_kind = met = refused = 0
        prompts = [line.split(" | ") for line in lines if not line.startswith("#")]
        for prompt, kinds in prompts:
            index = next((n for n, piece in enumerate(room.objects) if piece.kind in kinds.split()), 0)
            try:
                result = engine.replace(room, index, prompt)
            except ClipLayoutError as error:
                refused += 1
                print(f"{prompt}: {error}")
                continue
            unmet = [note for note in result.notes if note.startswith("Not met")]
            # Chairs leave with their table, so the new piece may have another index.
            news = [piece for piece in result.room.objects if piece not in room.objects] or [room.objects[index]]
            right_kind += any(piece.kind in kinds.split() for piece in news)
            met += not unmet
            print(*(f"{prompt}: {note}\n" for note in unmet), end="")
        print(f"{room.room_type}, of {len(prompts)}: kind {right_kind}, every word met {met}, no place {refused}")


if __name__ == "__main__":
    main()
