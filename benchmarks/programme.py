"""How often a room without a name or contents is given its true type, in the shared scenes and drawings.

A bedroom, child's room and study count as one type, as do a hall and a corridor, and the sorts of living room.
Balconies, stairs and stores are not counted. The drawings give outlines, doors and windows, and the types are their
stamps. Rooms without a stamp are model-labelled, by their fixtures.
"""

import json
import math
import sys
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any, cast

import bpy
import numpy as np
import shapely
from shapely import LineString, Point, Polygon

import clip_layout_addon
from clip_layout_addon.buildings.purposes import guess_types
from clip_layout_addon.buildings.spaces import Space
from clip_layout_addon.domain.names import room_types_named
from clip_layout_addon.domain.room import Opening, Room

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"
SAME = {"kids_room": "bedroom", "library": "bedroom", "corridor": "hall"}
SAME |= dict.fromkeys(("living_dining", "living_kitchen"), "living_room")
STAMPS = {"zimmer": "bedroom", "kind": "bedroom", "eltern": "bedroom", "wohnen": "living_room", "flur": "hall"}
STAMPS |= {"bad": "bathroom", "dusche": "bathroom", "balkon": "balcony", "lagerraum": "other", "küche": "kitchen"}
# The metres in a unit, and the layers of the rooms, doors and windows.
DRAWINGS = {
    "block-of-flats-metres": (1, "Raumpolygone", "Türen", "Fenster"),
    "two-flats-centimetres": (0.01, "Z22_NGF-POLYGONE", "M16_INNENTUEREN", "E51_FENSTER"),
}
FIXTURES = {"M72_KUECHEN": "kitchen", "P51_SANITAER": "bathroom"}
Verdict = tuple[str, str, float]  # the true type, the guess and the area


def entities(path: Path, unit: float) -> Iterator[tuple[str, dict[str, str], np.ndarray]]:
    text = path.read_text(encoding="utf-8", errors="replace")
    lines = [line.strip() for line in text[text.index("ENTITIES") :].splitlines()[1:]]
    pairs = list(zip(lines[::2], lines[1::2], strict=False))
    starts = [n for n, (code, _) in enumerate(pairs) if code == "0"]
    for start, end in pairwise(starts):
        if pairs[start][1] == "ENDSEC":
            return
        xs, ys = ([float(v) for code, v in pairs[start:end] if code in axis] for axis in (("10", "11"), ("20", "21")))
        yield pairs[start][1], dict(pairs[start:end]), unit * np.column_stack([xs, ys])


def drawing(name: str) -> list[Verdict]:
    unit, *layers = DRAWINGS[name]
    drawn = list(entities(SHARED / "plans" / f"{name}.dxf", unit))
    outlines, leaves, panes = ([entity for entity in drawn if entity[1].get("8") == layer] for layer in layers)
    plans = [Polygon(points).buffer(0) for _, _, points in outlines]
    walls = shapely.union_all([plan.boundary for plan in plans])
    doors = [LineString(points) for sort, _, points in leaves if sort == "LINE" and unit == 1]
    for _, codes, (hinge, *_) in (entity for entity in leaves if entity[0] == "ARC"):
        turns = (math.radians(float(codes[code])) for code in ("50", "51"))
        ends = [hinge + unit * float(codes["40"]) * np.array([math.cos(turn), math.sin(turn)]) for turn in turns]
        radii = [LineString(np.array([hinge, end]) * (float(codes.get("230", 1)), 1)) for end in ends]  # if mirrored
        doors.append(min(radii, key=lambda line: walls.distance(line.interpolate(0.7, normalized=True))))
    windows = [line for sort, _, points in panes if sort == "LINE" and (line := LineString(points)).length > 0.45]

    def room(plan: Polygon) -> Room:
        def at(kind: str, lines: list[LineString], reach: float, **extra: Any) -> list[Opening]:
            middles = ((line, shapely.affinity.scale(line, 0.2, 0.2)) for line in lines if line.length > 0.45)
            near = (line for line, middle in middles if plan.intersects(middle.buffer(reach, cap_style="flat")))
            return [Opening(kind, line.coords[0], line.coords[-1], 0, 2, extra) for line in near]

        shared = (shapely.line_merge(plan.boundary & other.buffer(0.01)) for other in plans if other is not plan)
        sides = [side for lines in shared for side in shapely.get_parts(lines)]
        openings = at("door", doors, 0.3) + at("window", windows, 0.45) + at("door", sides, 0.02, open=True)
        return Room(plan.exterior.coords[:-1], openings=openings)

    def truth(plan: Polygon) -> str:
        inside = [codes for _, codes, points in drawn if len(points) and plan.contains(Point(points[0]))]
        said = [word for codes in inside for word in codes.get("1", "").lower().split()]
        stamped = (room_type for word, room_type in STAMPS.items() if word in said)
        fitted = (FIXTURES[codes["8"]] for codes in inside if codes.get("8") in FIXTURES)
        return next(stamped, None) or next(
            fitted, "hall" if sum(o.kind == "door" for o in room(plan).openings) > 2 else "other"
        )

    # Walls would show that a balcony is not enclosed.
    indoors = [plan for plan in plans if truth(plan) != "balcony"]
    guesses = guess_types([Space(plan, 0, cast(Any, None), True, "") for plan in indoors], [*map(room, indoors)])
    return [(truth(plan), guess, plan.area) for plan, guess in zip(indoors, guesses, strict=True)]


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
