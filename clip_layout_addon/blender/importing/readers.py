"""Opening a file with Blender's importers, and listing the assets in it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import bpy
from bpy.types import Collection, Object
from mathutils import Matrix

from ...domain.errors import ClipLayoutError
from ...domain.limits import CATALOGUE_FILE, MB
from ...library.companions import find_companion
from ...library.weighing import gltf_header
from ..colours import adopt_open_file
from .parts import UNWANTED

CATALOGUES = "blender_assets.cats.txt"
_MATERIAL_FILE = re.compile(r"^[ \t]*mtllib[ \t]+(.+?)[ \t]*$", re.MULTILINE)
_GROUP = re.compile(r"\ng[ \t]+(.+)")


@dataclass
class Document:
    """The file that is open in this Blender."""

    path: Path
    root: Path  # the folder of its source
    scratch: Path
    inputs: set[Path] = field(default_factory=set)  # other files that were read
    missing: set[str] = field(default_factory=set)  # and those that were not found
    credit: dict[str, str] = field(default_factory=dict)
    members: dict[str, Object | Collection] = field(default_factory=dict)

    def companion(self, written: str) -> Path | None:
        if found := find_companion(written, self.path.parent, self.root):
            self.inputs.add(found)
        else:
            self.missing.add(written)
        return found


def open_document(document: Document, as_scene: bool = False) -> None:
    """A scene is opened as an artist would open it."""
    if document.path.suffix.lower() == ".blend":
        bpy.ops.wm.open_mainfile(filepath=str(document.path), load_ui=False, use_scripts=False)
        adopt_open_file()
        if bpy.context.mode != "OBJECT":
            bpy.ops.object.mode_set(mode="OBJECT")
        return None if as_scene else _list_members(document)
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    match document.path.suffix.lower():
        case ".obj":
            _import_obj(document, as_scene)
        case ".glb" | ".gltf":
            _import_gltf(document)
        case ".fbx":
            newer = "fbx_import" in dir(bpy.ops.wm)  # from 4.5; it reads text files too
            (bpy.ops.wm.fbx_import if newer else bpy.ops.import_scene.fbx)(filepath=str(document.path))
        case ".usd" | ".usda" | ".usdc" | ".usdz":
            if "usd_import" not in dir(bpy.ops.wm):
                raise ClipLayoutError("this Blender was built without USD")
            bpy.ops.wm.usd_import(filepath=str(document.path), import_cameras=False, import_lights=False)
        case suffix:
            raise ClipLayoutError(f"Blender has no importer for {suffix or 'such'} files")


def _blocks(path: Path) -> Iterator[str]:
    """Of whole lines, so that a large file is never in memory."""
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        while block := file.read(MB) + file.readline(MB):
            yield block


def _import_obj(document: Document, as_scene: bool) -> None:
    """From a clean copy: Blender loses the first line after a BOM, and a material file named in another case."""
    copy, names, split = document.scratch / "copy.obj", [], False
    with copy.open("w", encoding="utf-8") as file:
        file.write("mtllib copy.mtl\n")
        for block in _blocks(document.path):
            named = _MATERIAL_FILE.findall(block) if "mtllib" in block else []
            file.write(_MATERIAL_FILE.sub("", block) if named else block)
            names += named
            split = split or any(UNWANTED.search(group) for group in _GROUP.findall("\n" + block))
    found = [document.companion(name.strip('"')) for name in names]
    if not any(found):
        found = [document.companion(f"{document.path.stem}.mtl")]
    with copy.with_suffix(".mtl").open("w", encoding="utf-8") as file:
        for path in filter(None, found):
            file.writelines(_blocks(path))
            file.write("\n")
    if as_scene:
        bpy.ops.wm.obj_import(filepath=str(copy))
        return
    # The file's own axes. Which of them is up is decided later.
    bpy.ops.wm.obj_import(filepath=str(copy), forward_axis="Y", up_axis="Z", use_split_groups=split)


def _import_gltf(document: Document) -> None:
    try:
        gltf = gltf_header(document.path, document.path.stat().st_size)
    except ValueError as error:
        raise ClipLayoutError("it is cut short, or is not glTF") from error
    for buffer in gltf.get("buffers", []):
        name = unquote(buffer.get("uri", "data:"))
        if not name.startswith("data:") and not document.companion(name) and not (document.path.parent / name).exists():
            raise ClipLayoutError(f"its {name} is missing")
    about = gltf.get("asset", {})
    extras = about["extras"] if isinstance(about.get("extras"), dict) else {}
    document.credit = _credit(extras.get("author") or about.get("copyright"), extras.get("license"))
    bpy.ops.import_scene.gltf(filepath=str(document.path), import_pack_images=False)


def _credit(author: object, licence: object) -> dict[str, str]:
    return {key: str(value) for key, value in (("author", author), ("licence", licence)) if value}


def _list_members(document: Document) -> None:
    linked = (Path(bpy.path.abspath(library.filepath)) for library in bpy.data.libraries)
    document.inputs |= {path for path in linked if path.is_file()}
    for block in (*bpy.data.collections, *bpy.data.objects):
        if block.asset_data and not block.library:
            document.members[f"{block.name} (object)" if block.name in document.members else block.name] = block
    if bpy.data.libraries:
        bpy.ops.object.make_local(type="ALL")
    bpy.data.batch_remove(list(bpy.data.texts))


def read_catalogues(path: Path) -> dict[str, str]:
    """The path of each by its UUID, from lines of "UUID:path" with an optional ":simple name"."""
    lines = CATALOGUE_FILE.read(path).decode("utf-8-sig", "replace").splitlines()
    rows = (line.split(":") for line in lines if ":" in line)
    return {uuid.strip().lower(): "/".join(map(str.strip, re.split(r"[/\\]", name))) for uuid, name, *_ in rows}


def describe_members(document: Document) -> list[dict[str, Any]]:
    """The marked assets of a .blend file. Any other file is one asset, without a name."""
    if not document.members:
        return [{"member": "", "tags": [], "credit": document.credit}]
    listing = document.companion(CATALOGUES)
    catalogues = read_catalogues(listing) if listing else {}
    return [
        {
            "member": name,
            "tags": [tag.name for tag in about.tags],
            "catalogue": catalogues.get(about.catalog_id, ""),
            "credit": _credit(about.author or about.copyright, about.license),
        }
        for name, block in document.members.items()
        if (about := block.asset_data)
    ]


def stage_member(document: Document, member: str) -> tuple[bpy.types.Scene, Matrix | None]:
    """A scene that holds just the asset, and its pivot if the file names one."""
    if not member:
        return bpy.context.scene, None
    block, scene = document.members[member], bpy.data.scenes.new("Asset")
    scene.unit_settings.scale_length = bpy.context.scene.unit_settings.scale_length
    scene.unit_settings.system = bpy.context.scene.unit_settings.system
    block.hide_viewport = block.hide_render = False
    if isinstance(block, Collection):
        scene.collection.children.link(block)
        return scene, Matrix.Translation(block.instance_offset)
    for obj in (block, *block.children_recursive):
        scene.collection.objects.link(obj)
    return scene, None
