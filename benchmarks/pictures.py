"""The figures of docs/results.md.

pictures.py cameras LAYOUTS     each room's best views, checked by rays at the real meshes, and their exposure
pictures.py flat SCENE FOLDER   an .obj or .glb, furnished and rendered with the panel's two buttons
"""

import argparse
import json
import math
from collections import Counter
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import bpy
import numpy as np
from mathutils import Vector
from PIL import Image

import clip_layout_addon

WIDTH = 48
TOUCHING, BLOCKED_WITHIN, BLOCKED = 0.08, 0.5, 0.25  # metres, metres, and a share of the frame
DARK, BLOWN = 75, 0.2  # the median of 255, and the share of pixels that are white


def rays_of(photos: Any, shot: Any) -> tuple[float, float]:
    """How near the nearest mesh is, and the share of the frame in which one is close."""
    scene, eye, half = photos.scene, shot.pose.translation, 18 / shot.lens
    depsgraph = scene.view_layers[0].depsgraph

    def distance(direction: Vector) -> float:
        hit, at, *_ = scene.ray_cast(depsgraph, eye, direction.normalized())
        return (at - eye).length if hit else math.inf

    all_round = [Vector(way) for way in product((-1, 0, 1), repeat=3) if any(way)]
    grid = product(np.linspace(-half, half, 12), np.linspace(-0.75 * half, 0.75 * half, 9) + 2 * half * shot.shift)
    frame = [distance(shot.pose.to_3x3() @ Vector((x, y, -1))) for x, y in grid]
    return min(map(distance, all_round)), float(np.mean(np.less(frame, BLOCKED_WITHIN)))


def cuts(shot: Any, lamp: Any) -> bool:
    """Whether the frame's edge goes through a lamp's shade."""
    half, top = 18 / shot.lens, min(lamp.top, lamp.bottom + 0.4)
    sides = [lamp.point(x * lamp.size[0] / 2, y * lamp.size[1] / 2) for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1))]
    seen = [shot.pose.inverted() @ Vector((*side, z)) for side in sides for z in (lamp.bottom, top)]
    return (
        len({z < 0 and abs(x / z) < half and abs(y / -z - 2 * half * shot.shift) < 0.75 * half for x, y, z in seen}) > 1
    )


def cameras(layouts: Path, light: str, keep: Path | None) -> None:
    from clip_layout_addon.blender.render.camera import Camera
    from clip_layout_addon.blender.render.scene import PhotoScene

    faults, lenses, medians = Counter[str](), Counter[float](), []
    with TemporaryDirectory() as scratch:
        for n, room in enumerate(map(json.loads, layouts.read_text().splitlines())):
            entry = {"room": room, "new": list(range(len(room["objects"])))}
            photos = PhotoScene({"rooms": [entry], "assets": {}, "seed": n, "props": None}, "draft", light)
            shots, staged = photos.shots("eye", [Camera(WIDTH)] * 3), photos.rooms[0].room
            nearest, blocked = np.transpose([rays_of(photos, shot) for shot in shots])
            photos.render(shots[0], path := Path(keep or scratch, f"{n:03}.png"))
            picture = np.array(Image.open(path).convert("L"))
            found = {
                "outside the room": sum(not staged.holds(shot.pose.translation) for shot in shots),
                "in a mesh": int((nearest < TOUCHING).sum()),
                "behind something": int((blocked > BLOCKED).sum()),
                "too dark": np.median(picture) < DARK,
                "blown out": (picture > 250).mean() > BLOWN,
                "cut lamp": any(cuts(shots[0], piece) for piece in staged.objects if piece.kind == "ceiling_lamp"),
            }
            faults.update({name: int(count) for name, count in found.items()})
            lenses.update(shot.lens for shot in shots)
            medians.append(np.median(picture))
            if any(found.values()):
                print(f"{n} {room['id']}: {', '.join(name for name, count in found.items() if count)}")
    print(f"{len(medians)} rooms, 3 cameras each: {dict(faults)}; lenses {dict(sorted(lenses.items()))}")
    print(f"The median pixel of each room's first view: {min(medians):.0f} to {max(medians):.0f} of 255")


def flat(scene: Path, folder: Path, width: int, quality: str) -> None:
    (bpy.ops.wm.obj_import if scene.suffix == ".obj" else bpy.ops.import_scene.gltf)(filepath=str(scene))
    bpy.ops.clip_layout.furnish_flat()
    bpy.ops.clip_layout.render_flat(directory=str(folder), width=width, quality=quality.upper(), views=1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    commands = parser.add_subparsers(required=True)
    (command := commands.add_parser("cameras")).set_defaults(run=cameras)
    command.add_argument("layouts", type=Path)
    command.add_argument("--light", default="day")
    command.add_argument("--keep", type=Path, help="a folder for the small pictures")
    (command := commands.add_parser("flat")).set_defaults(run=flat)
    command.add_argument("scene", type=Path)
    command.add_argument("folder", type=Path)
    command.add_argument("--width", type=int, default=1200)
    command.add_argument("--quality", default="preview")
    options = vars(parser.parse_args())
    bpy.ops.wm.read_homefile(use_empty=True)
    clip_layout_addon.register()
    options.pop("run")(**options)
