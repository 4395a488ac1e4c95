"""The triangles that a glTF or OBJ file declares, counted before a Blender is started. Standard library only."""

import json
from collections import Counter
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from ..domain.limits import MB, MESH_FACES, MODEL_FILE, MODEL_TRIANGLES, SCENE_FILE, SCENE_INSTANCES, SCENE_TRIANGLES

LONGEST_HEADER = 50 * MB  # a longer one embeds its meshes, and is left for Blender to count
_TRIANGLES, _STRIP, _FAN = 4, 5, 6


def check_model(path: Path, subject: str = "it") -> None:
    MODEL_FILE.check(path)
    placed = sum(triangles * copies for triangles, copies in _gltf_meshes(path))
    MODEL_TRIANGLES.check(subject, placed + _obj_faces(path, MODEL_TRIANGLES.most))


def check_scene(path: Path) -> None:
    SCENE_FILE.check(path)
    meshes = _gltf_meshes(path)
    sizes = [triangles for triangles, _ in meshes]
    SCENE_TRIANGLES.check(str(path), sum(sizes) + _obj_faces(path, SCENE_TRIANGLES.most))
    MESH_FACES.check(f"A mesh of {path}", max(sizes, default=0))
    SCENE_INSTANCES.check(str(path), sum(copies for _, copies in meshes))


def gltf_header(path: Path, longest: int) -> Any:
    """The JSON of a .gltf or .glb file. ValueError if it has none, or one that is longer."""
    with path.open("rb") as file:
        head = file.read(20)
        binary = head.startswith(b"glTF")
        if (length := int.from_bytes(head[12:16], "little") if binary else path.stat().st_size) > longest:
            raise ValueError(length)
        return json.loads(file.read(length) if binary else head + file.read())


def _obj_faces(path: Path, enough: int) -> int:
    """Each is one triangle at least."""
    if path.suffix.lower() != ".obj":
        return 0
    faces, carried = 0, b""
    with path.open("rb") as file:
        for block in iter(partial(file.read, MB), b""):
            if b"f" in carried or b"f" in block:  # far faster than counting, and most of a file is vertices
                faces += (carried + block).count(b"\nf ")
            if faces > enough:
                break
            carried = block[-2:]
    return faces


def _gltf_meshes(path: Path) -> list[tuple[int, int]]:
    """The triangles and the copies of each mesh in the default scene. The importer explains a damaged file."""
    if path.suffix.lower() in (".glb", ".gltf"):
        with suppress(ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
            gltf = gltf_header(path, LONGEST_HEADER)
            counts = [int(accessor["count"]) for accessor in gltf["accessors"]]
            return [(_triangles(gltf["meshes"][n], counts), copies) for n, copies in _copies(gltf, counts).items()]
    return []


def _copies(gltf: Any, counts: list[int]) -> Counter[int]:
    copies, seen, waiting = Counter[int](), set(), list(gltf["scenes"][gltf.get("scene", 0)]["nodes"])
    while waiting:
        if (n := waiting.pop()) not in seen:
            seen.add(n)
            node = gltf["nodes"][n]
            waiting += node.get("children", [])
            if "mesh" in node:
                instanced = node.get("extensions", {}).get("EXT_mesh_gpu_instancing", {}).get("attributes", {})
                copies[node["mesh"]] += max((counts[accessor] for accessor in instanced.values()), default=1)
    return copies


def _triangles(mesh: Any, counts: list[int]) -> int:
    total = 0
    for primitive in mesh["primitives"]:
        corners = counts[primitive.get("indices", primitive["attributes"]["POSITION"])]
        total += {_TRIANGLES: corners // 3, _STRIP: corners - 2, _FAN: corners - 2}.get(
            primitive.get("mode", _TRIANGLES), 0
        )
    return total
