"""How often a room without a name or contents is given its true type, in the shared scenes and drawings.

A bedroom, child's room and study count as one type, as do a hall and a corridor, and the sorts of living room.
Balconies, stairs and stores are not counted. In the drawings, the true types are those of their stamps and
fixtures. Two halls have neither, and so agree with the guess.
"""

import json
import sys
from pathlib import Path
from typing import Any, cast

import bpy
from shapely import Polygon

import clip_layout_addon
from clip_layout_addon.buildings.drawings.fabric import OUTDOORS
from clip_layout_addon.buildings.drawings.reading import read_drawing
from clip_layout_addon.buildings.purposes import guess_types
from clip_layout_addon.buildings.spaces import Space
from clip_layout_addon.domain.names import room_types_named

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"
SAME = {"kids_room": "bedroom", "library": "bedroom", "corridor": "hall"}
SAME |= dict.fromkeys(("living_dining", "living_kitchen"), "living_room")
DRAWINGS = ("block-of-flats-metres", "two-flats-centimetres")
Verdict = tuple[str, str, float]  # the true type, the guess and the area


def drawing(name: str) -> list[Verdict]:
    rooms = [room for room in read_drawing(SHARED / "plans" / f"{name}.dxf").rooms if OUTDOORS not in room.extra]
    spaces = [Space(Polygon(room.floor), 0, cast(Any, None), True, "") for room in rooms]
    guesses = guess_types(spaces, rooms)
    return [(str(r.room_type), guess, s.plan.area) for r, guess, s in zip(rooms, guesses, spaces, strict=True)]


def scene(name: str) -> list[Verdict]:
    """Joined into one mesh without names, and with nothing looked at."""
    from flats import found_rooms, join, likeness, plan

    bpy.ops.wm.read_homefile(use_empty=True)
    path = SHARED / "scenes" / name
    (bpy.ops.wm.obj_import if name.endswith(".obj") else bpy.ops.import_scene.gltf)(filepath=str(path))
    join()
    rooms, (listed,) = found_rooms(), path.parent.glob(f"{path.stem}.rooms.json*")
    lines, verdicts = listed.read_text().splitlines(), []
    for true in map(json.loads, lines) if listed.suffix == ".jsonl" else json.loads("".join(lines)):
        outline = Polygon(true["floor"]).buffer(0)
        storey = [r for r in rooms if abs(r.to_world[2][3] / r.to_world[2][2] - true.get("floor_z", 0)) < 0.5]
        if (named := room_types_named(true.get("room_type") or true["name"])) and storey:
            guess = max(storey, key=lambda room: likeness(plan(room), outline)).room_type
            verdicts.append((named[0], guess, outline.area))
    return verdicts


def main() -> None:
    sys.path.append(str(ROOT / "tests" / "support"))
    clip_layout_addon.register()
    right = total = 0
    for name in (*DRAWINGS, "3BedroomApartment.obj", "Studio.obj", "duplex.glb"):
        verdicts = [verdict for verdict in (drawing if name in DRAWINGS else scene)(name) if verdict[0] != "other"]
        wrong = [
            (true, guess, area) for true, guess, area in verdicts if SAME.get(true, true) != SAME.get(guess, guess)
        ]
        print(f"{name}: {len(verdicts) - len(wrong)} of {len(verdicts)}")
        print("".join(f"  {true} of {area:.1f} m² taken for {guess}\n" for true, guess, area in wrong), end="")
        right, total = right + len(verdicts) - len(wrong), total + len(verdicts)
    print(f"All: {right} of {total} ({right / total:.0%})")


if __name__ == "__main__":
    main()
