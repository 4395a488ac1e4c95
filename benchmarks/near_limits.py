"""Processor time and peak memory just below the limits: near_limits.py [NAME]...

Each case runs in a process of its own, so that its peak is its own. Linux only.
"""

import json
import math
import os
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from clip_layout_addon.app.bench.oversized import circle
from clip_layout_addon.domain.files import DATA
from clip_layout_addon.domain.roomfile import iter_rooms
from clip_layout_addon.domain.schema import room_from_json, room_to_json

Work = Callable[[], object]
OWN = Path("/proc/self")
HALL = [[0, 0], [20, 0], [20, 20], [0, 20]]


def furnishing(_: Path, **fields: Any) -> Work:
    from clip_layout_addon.sampling.engine import Engine

    return partial(Engine(device="cpu").furnish, room_from_json({"room_type": "bedroom", "floor": HALL} | fields))


def boxes(count: int, corners: int = 0) -> list[dict[str, Any]]:
    spots = [(1 + n % 25 / 2, 1 + n // 25 / 2) for n in range(count)]
    rings = [[[x + dx / 20, y + dy / 20] for dx, dy in circle(corners)] or None for x, y in spots]
    return [{"center": [*at, 0.2], "size": [0.3, 0.3, 0.4], "outline": r} for at, r in zip(spots, rings, strict=True)]


def reading(folder: Path, count: int) -> Work:
    room = room_to_json(next(iter_rooms(DATA / "sample-room.json")))
    piece = {"kind": "bed", "asset": "starter/nordic/oak/bed-160", "yaw": math.pi, "center": [math.e] * 3}
    line = json.dumps(room | {"objects": [piece | {"id": f"bed-{n}", "size": [math.pi] * 3} for n in range(24)]})
    with (path := folder / "rooms.jsonl").open("w") as file:
        file.writelines(line + "\n" for _ in range(count))
    return lambda: sum(1 for _ in iter_rooms(path))


def finding(_: Path, meshes: int, faces: int, instanced: bool = False) -> Work:
    """A floor, with grids of squares beside it, or with a cube on each vertex of one."""
    import bpy

    from clip_layout_addon import register
    from clip_layout_addon.blender.read.reading import read_rooms
    from clip_layout_addon.process.client import finish

    register()
    bpy.ops.wm.read_homefile(use_empty=True)
    bpy.ops.mesh.primitive_plane_add(size=5)
    for n in range(meshes):
        bpy.ops.mesh.primitive_plane_add(location=(9, 2 * n, 1))
        bpy.ops.node.new_geometry_nodes_modifier()  # the operator that adds a grid takes gigabytes
        tree = (grid := bpy.context.object).modifiers[0].node_group
        node = tree.nodes.new("GeometryNodeMeshGrid")
        node.inputs["Size X"].default_value = 1 + n / 100  # or all would be read as one
        node.inputs["Vertices X"].default_value = node.inputs["Vertices Y"].default_value = math.isqrt(faces)
        tree.links.new(node.outputs["Mesh"], tree.nodes["Group Output"].inputs[0])
    if instanced:
        bpy.ops.mesh.primitive_cube_add(size=0.001)
        bpy.context.object.parent, grid.instance_type = grid, "VERTS"
    bpy.context.view_layer.update()
    return lambda: finish(read_rooms(bpy.context, purpose=""))


CASES: dict[str, Callable[[Path], Work]] = {
    "hall": furnishing,
    "corners": partial(furnishing, floor=circle(2000)),
    "objects": partial(furnishing, objects=boxes(450)),
    "outlines": partial(furnishing, objects=boxes(450, 220)),
    "openings": partial(
        furnishing, openings=[{"kind": "window", "a": [n / 5, 0], "b": [n / 5 + 0.15, 0]} for n in range(100)]
    ),
    "layouts": partial(reading, count=100_000),
    "faces": partial(finding, meshes=1, faces=10_000_000),
    "triangles": partial(finding, meshes=10, faces=4_990_000),
    "instances": partial(finding, meshes=1, faces=1_000_000, instanced=True),
}


def usage(process: Path) -> tuple[float, int]:
    """Processor seconds so far, and the peak in MB."""
    ticks = (process / "stat").read_text().rpartition(")")[2].split()[11:13]
    peak = (process / "status").read_text().partition("VmHWM:")[2].split()[0]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK"), int(peak) // 1000


def measure(name: str) -> None:
    with TemporaryDirectory() as folder:
        work = CASES[name](Path(folder))
        began, before = usage(OWN)
        work()
        ended, peak = usage(OWN)
        workers = [usage(OWN.with_name(n)) for n in (OWN / f"task/{os.getpid()}/children").read_text().split()]
    print(f"{name}: {ended - began:.1f} s, from {before} to {peak} MB", end="")
    print("".join(f"; the worker {seconds:.1f} s, {most} MB" for seconds, most in workers), flush=True)


if __name__ == "__main__":
    if len(names := sys.argv[1:] or list(CASES)) == 1:
        measure(names[0])
    else:
        for name in names:
            subprocess.run([sys.executable, __file__, name], check=True)
