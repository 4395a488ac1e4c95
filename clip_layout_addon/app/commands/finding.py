"""The command rooms, which finds them in a scene or a drawing."""

import argparse
import sys
from pathlib import Path
from typing import Any

from ...domain.drawing import DRAWING_SUFFIXES, LAYER_ROLES, NO_ROOM, UNITS, check_drawing, parse_layers
from ...domain.errors import ClipLayoutError
from ...domain.room import CEILING_HEIGHT, Room
from ...domain.roomfile import write_rooms
from ...process.loading import for_good
from ...rules.outline import check_outlines
from ..overwriting import A_ROOM_FILE, add_overwrite_option, check_output


def add_commands(commands: Any) -> None:
    rooms = commands.add_parser("rooms")
    rooms.set_defaults(run=_rooms)
    rooms.add_argument("scene", type=Path, metavar="SCENE", help="a .blend, .glb, .gltf, .obj, .fbx, .usd or .dxf file")
    rooms.add_argument("--out", type=Path, required=True, metavar="FILE", help="the room file to write")
    add_overwrite_option(rooms)
    drawing = rooms.add_argument_group("for a drawing")
    drawing.add_argument("--layer", action="append", default=[], metavar="NAME=ROLE", help=", ".join(LAYER_ROLES))
    drawing.add_argument("--unit", choices=UNITS, help="default: as the file states it, checked against its doors")
    drawing.add_argument("--ceiling", type=float, metavar="METRES", help=f"its height; default: {CEILING_HEIGHT}")


def _rooms_of_drawing(args: argparse.Namespace) -> tuple[list[Room], list[str]]:
    check_drawing(args.scene)
    with for_good():
        from ...buildings.drawings.reading import read_drawing

    height = CEILING_HEIGHT if args.ceiling is None else args.ceiling
    drawing = read_drawing(args.scene, parse_layers(args.layer), UNITS.get(args.unit), height)
    for role in LAYER_ROLES:
        if layers := [layer for layer, guess in drawing.layers.items() if guess == role]:
            print(f"{role}: {', '.join(layers)}", file=sys.stderr)
    if not drawing.rooms:
        raise ClipLayoutError(f"{NO_ROOM.format(args.scene)}. Name them with --layer NAME=walls, or give --unit")
    return drawing.rooms, drawing.notes


def _rooms_of_scene(path: Path) -> tuple[list[Room], list[str]]:
    from ...buildings.scene_files import rooms_of_scene

    return rooms_of_scene(path)


def _rooms(args: argparse.Namespace) -> int:
    check_output(args.out, args.overwrite, A_ROOM_FILE, [args.scene])
    is_a_drawing = args.scene.suffix.lower() in DRAWING_SUFFIXES
    if not is_a_drawing and (args.layer or args.unit or args.ceiling is not None):
        raise ClipLayoutError("--layer, --unit and --ceiling are for a drawing: a .dxf file")
    rooms, notes = _rooms_of_drawing(args) if is_a_drawing else _rooms_of_scene(args.scene)
    if not rooms:
        raise ClipLayoutError(f"No room was found in {args.scene}. A room needs a level floor, or walls around it")
    check_outlines(rooms)
    write_rooms(args.out, rooms)
    for note in notes:
        print(f"note: {note}", file=sys.stderr)
    print(f"Wrote {args.out}: {', '.join(str(room.id) for room in rooms)}", file=sys.stderr)
    return 0
