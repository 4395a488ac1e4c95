import json
import subprocess
import sys
from pathlib import Path

import shapely

from clip_layout_addon.domain.kinds import ACCESSORIES, kinds_with
from clip_layout_addon.domain.rule import HARD
from clip_layout_addon.domain.schema import room_from_json
from clip_layout_addon.library.starter import DESIGNS
from clip_layout_addon.rules.inspection import inspect
from clip_layout_addon.rules.outline import floor_polygon

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"
BEDROOM = {
    "id": "guest",
    "room_type": "bedroom",
    "floor": [[0, 0], [4.4, 0], [4.4, 3.8], [0, 3.8]],
    "openings": [{"kind": "door", "a": [0.2, 0], "b": [1.1, 0]}, {"kind": "window", "a": [4.4, 1], "b": [4.4, 2.4]}],
}
L_SHAPE = [(0, 0), (4, 0), (4, 2), (2.8, 2), (2.8, 4), (0, 4)]


def room(**changes):
    return room_from_json(BEDROOM | changes)


def rectangle(width, depth):
    return [[0, 0], [width, 0], [width, depth], [0, depth]]


def starter(model, x, y, yaw=0.0):
    return DESIGNS[f"starter/nordic/oak/{model}"].asset.at(x, y, yaw, 2.6)


def families(pieces):
    """Of each main piece that is meant to match the others."""
    return [DESIGNS[piece.asset].family for piece in pieces if piece.kind not in (*ACCESSORIES, *kinds_with("guest"))]


def colours(piece):
    """Those of its own finishes, with their inks."""
    return {colour for finish in (piece.finishes or {}).values() for colour in (finish.colour, *(finish.inks or ()))}


def kinds(room):
    return [piece.kind for piece in room.objects]


def write_lines(path, *rooms):
    path.write_text("".join(json.dumps(room) + "\n" for room in rooms))
    return path


def read_lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def run(*command, **options):
    return subprocess.run([str(part) for part in command], capture_output=True, text=True, timeout=900, **options)


def python(*arguments, **options):
    return run(sys.executable, *arguments, **options)


def faults_in(furnished):
    """What makes the room unsound, apart from essentials that it lacks."""
    (report,) = inspect([furnished], {name: design.asset for name, design in DESIGNS.items()})
    return [
        (furnished.objects[n].kind, rule.fault) for n, rule in report.faults if n is not None and rule.weight == HARD
    ]


def from_the_wall(furnished, piece):
    return floor_polygon(furnished).boundary.distance(shapely.Point(piece.point(0, piece.size[1] / 2)))
