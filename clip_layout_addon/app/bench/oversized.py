"""For each limit, a command whose input lies just past it."""

import json
import math
import sys
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PIL import Image

from ...domain import limits
from ...domain.records import MAX_RECORD
from ...domain.room import MAX_SIDE
from ...domain.schema import MAX_ALL_CORNERS, MAX_CORNERS, MAX_OBJECTS, MAX_OPENINGS
from ...domain.wish import MOST_OF_A_KIND
from ...library.images import MAX_PIXELS
from ...library.sources import archive, future
from ..arguments import MAX_COUNT

OUT = "out"
SQUARE = [[0, 0], [4, 0], [4, 4], [0, 4]]
BOX = {"center": [1, 1, 0.5], "size": [1, 1, 1]}
DOOR = {"kind": "door", "a": [0, 0], "b": [1, 0]}

Words = list[str | Path]


@dataclass(frozen=True)
class Case:
    limit: str
    says: str  # the refusal holds these words
    command: Callable[[Path], Words]  # writes the input into a folder. The command is to run there


def circle(corners: int) -> list[list[float]]:
    angles = (math.tau * n / corners for n in range(corners))
    return [[round(3 * math.cos(angle), 4), round(3 * math.sin(angle), 4)] for angle in angles]


def sparse(path: Path, limit: limits.FileLimit) -> Path:
    with path.open("wb") as file:
        file.truncate(limit.most + 1)
    return path


def gltf(path: Path, meshes: int, triangles: int, copies: int = 1) -> Path:
    """An accessor without a buffer stands for zeros, so a file of a few lines can hold any number of triangles."""
    instanced = {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1}}}
    content = {
        "asset": {"version": "2.0"},
        "accessors": [{"componentType": 5126, "type": "VEC3", "count": count} for count in (3 * triangles, copies)],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}] * meshes,
        "nodes": [{"mesh": n, "extensions": instanced} for n in range(meshes)],
        "scenes": [{"nodes": list(range(meshes))}],
    }
    return _text(path, json.dumps(content))


def _text(path: Path, text: str) -> Path:
    path.write_text(text)
    return path


def _furnish(folder: Path, *options: str | Path, **fields: Any) -> Words:
    return ["furnish", _text(folder / "rooms.jsonl", json.dumps({"floor": SQUARE} | fields)), "--out", OUT, *options]


def _picture(folder: Path) -> Path:
    side = math.isqrt(MAX_PIXELS) + 1
    Image.new("1", (side, side)).save(path := folder / "picture.png", compress_level=1)
    return path


def _zip(folder: Path, files: int = 1, unpacked: int = 0, packed: int = 0) -> Path:
    """Only its table of contents says so."""
    with (path := folder / "pack.zip").open("wb") as file:
        file.seek(packed)
        with zipfile.ZipFile(file, "w") as pack:
            pack.writestr("a.obj", "")
            pack.filelist[0].file_size = unpacked
            pack.filelist *= files
    return path


def _field(limit: str, says: object, fields: Callable[[], dict[str, Any]]) -> Case:
    return Case(limit, str(says), lambda folder: _furnish(folder, **fields()))


def _option(limit: str, says: object, option: str, value: Callable[[Path], str | Path]) -> Case:
    return Case(limit, str(says), lambda folder: _furnish(folder, option, value(folder)))


def _file(limit: str, says: str, command: str, write: Callable[[Path], Path]) -> Case:
    return Case(limit, says, lambda folder: [*command.split(), write(folder), "--out", OUT])


def _count(limit: limits.CountLimit) -> str:
    return f"{limit.most:,} {limit.what}"


def _list(name: str, entry: object, most: int) -> Case:
    return _field(f"Entries of {name}", f"the limit is {most}", lambda: {name: [entry] * (most + 1)})


def _rooms() -> list[Case]:
    long_room, outlined = f"{MAX_RECORD:,} characters", BOX | {"outline": circle(MAX_CORNERS)}
    return [
        _field("Characters of a room", long_room, lambda: {"note": "x" * MAX_RECORD}),
        _file(
            "Characters of a room in an array",
            long_room,
            "furnish",
            lambda folder: _text(folder / "rooms.json", '[{"floor": [' + "[1.25, 2.25], " * (MAX_RECORD // 5)),
        ),
        _field("Corners of a floor", MAX_CORNERS, lambda: {"floor": circle(MAX_CORNERS + 1)}),
        _field("Corners of a floor and its holes", MAX_CORNERS, lambda: {"holes": [circle(MAX_CORNERS - 3)]}),
        _field(
            "Corners of all outlines",
            f"{MAX_ALL_CORNERS:,} corners",
            lambda: {"objects": [outlined] * (MAX_ALL_CORNERS // MAX_CORNERS)},
        ),
        _field("Width of a floor", f"limit is {MAX_SIDE:g} m", lambda: {"floor": [[0, 0], [MAX_SIDE + 1, 0], [0, 4]]}),
        _list("objects", BOX, MAX_OBJECTS),
        _list("fittings", BOX, MAX_OBJECTS),
        _list("openings", DOOR, MAX_OPENINGS),
        _list("holes", SQUARE, MAX_OPENINGS),
        _list("keep_clear", SQUARE, MAX_OPENINGS),
        _list("ceiling_zones", {"polygon": SQUARE, "height": 2}, MAX_OPENINGS),
    ]


def _wishes() -> list[Case]:
    prompt, description = limits.PROMPT_TEXT.most, limits.DESCRIPTION_TEXT.most
    return [
        _option("Characters of a prompt", f"limit is {prompt}", "--prompt", lambda _: "x" * (prompt + 1)),
        _option("Characters of a description", description, "--describe", lambda _: "x" * (description + 1)),
        _option("Described pieces of a kind", MOST_OF_A_KIND, "--describe", lambda _: f"{MOST_OF_A_KIND + 1} chairs"),
        _option("Pixels of a picture", "megapixels", "--picture", _picture),
        _option("Layouts for a room", f"{MAX_COUNT:,}", "--count", lambda _: str(MAX_COUNT + 1)),
        _option("Size of a list", "limit for a list", "--only", lambda f: sparse(f / "only.txt", limits.LIST_FILE)),
        Case("Characters of a search", f"limit is {prompt}", lambda _: ["library", "search", "x" * (prompt + 1)]),
    ]


def _meshes() -> list[Case]:
    faces, model = limits.MESH_FACES.most, limits.MODEL_TRIANGLES

    def declared(limit: str, count: limits.CountLimit, command: str, *numbers: int) -> Case:
        return _file(limit, _count(count), command, lambda folder: gltf(folder / "a.gltf", *numbers))

    return [
        declared("Faces of a scene's mesh", limits.MESH_FACES, "rooms", 1, faces + 1),
        declared(
            "Triangles of a scene", limits.SCENE_TRIANGLES, "rooms", limits.SCENE_TRIANGLES.most // faces + 1, faces
        ),
        declared("Instances of a scene", limits.SCENE_INSTANCES, "rooms", 1, 1, limits.SCENE_INSTANCES.most + 1),
        declared("Triangles of a model, instanced", model, "library add", 1, model.most // 1000, 1001),
        _file(
            "Triangles of an OBJ model",
            _count(model),
            "library add",
            lambda folder: _text(folder / "a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\n" + "f 1 2 3\n" * (model.most + 1)),
        ),
    ]


def _archives() -> list[Case]:
    files, most, ratio = limits.ARCHIVE_FILES, archive.MAX_BYTES, archive.MAX_RATIO
    return [
        _file("Files of an archive", _count(files), "library add", lambda folder: _zip(folder, files.most + 1)),
        _file("Ratio of an archive", f"{ratio} times", "library add", lambda f: _zip(f, 1, 2 * archive.ALWAYS_FINE)),
        _file("Unpacked size", "GB for a source", "library add", lambda f: _zip(f, 1, most + 1, most // ratio)),
    ]


def _sizes() -> list[Case]:
    def file(limit: limits.FileLimit, command: str, name: str, note: str = "") -> Case:
        return _file(
            f"Size of {limit.what}{note}", f"limit for {limit.what}", command, lambda f: sparse(f / name, limit)
        )

    def option(limit: limits.FileLimit, flag: str, name: str) -> Case:
        return _option(f"Size of {limit.what}", f"limit for {limit.what}", flag, lambda f: sparse(f / name, limit))

    return [
        file(limits.ROOM_FILE, "furnish", "rooms.jsonl"),
        file(limits.ROOM_FILE, "train", "rooms.jsonl", ", to train on"),
        file(limits.SCENE_FILE, "rooms", "scene.blend"),
        file(limits.MODEL_FILE, "library add", "model.fbx"),
        file(limits.CATALOGUE_FILE, "library add", future.INFO, " of 3D-FUTURE"),
        option(limits.PICTURE_FILE, "--picture", "picture.webp"),
        option(limits.CHECKPOINT_FILE, "--model", "model.safetensors"),
        option(limits.LIBRARY_INDEX_FILE, "--library", limits.INDEX_FILE),
        _file("An endless room file", f"{MAX_RECORD:,} characters", "furnish", lambda _: Path("/dev/zero")),
        _option("An endless list", "limit for a list", "--only", lambda _: "/dev/zero"),
    ]


def cases() -> list[Case]:
    """Windows has no endless file, and would write the large ones out in full."""
    return [*_rooms(), *_wishes(), *_meshes(), *_archives(), *(_sizes() if sys.platform != "win32" else ())]
