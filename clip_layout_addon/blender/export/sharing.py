"""Making the copy of a scene fit to share: it holds its own data, and no path of the machine that made it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path, PureWindowsPath
from typing import Any

import bpy


def make_self_contained() -> None:
    """Linked data becomes local, and pictures, fonts and sounds are packed."""
    if bpy.data.libraries:
        bpy.ops.object.make_local(type="ALL")
        bpy.data.batch_remove([library for library in bpy.data.libraries if not library.users_id])
    taken: set[str] = set()
    for block in (*bpy.data.images, *bpy.data.fonts, *bpy.data.sounds):
        if block.users and _is_path(block.filepath):
            _pack(block, taken)
    for block in bpy.data.user_map():
        _shorten_properties(block)
        if bpy.app.version >= (5, 0):  # what add-ons register is stored apart, and glTF passes it on too
            _shorten_properties(block.bl_system_properties_get() or {})
    for area in (area for screen in bpy.data.screens for area in screen.areas):
        for browser in (space for space in area.spaces if space.type == "FILE_BROWSER"):
            if browser.params:
                _write(browser.params, "directory", b"//")


def _pack(block: Any, taken: set[str]) -> None:
    """USD names a texture after its file, so no two keep the same name."""
    if not block.packed_file and getattr(block, "source", "FILE") in ("FILE", "TILED"):
        with suppress(RuntimeError):  # its file is missing
            block.pack()
    if block.packed_file:
        name, number = PureWindowsPath(_name(block.filepath)), 1
        if not name.suffix and isinstance(block, bpy.types.Image) and block.size[0]:  # it came within a GLB
            name = PureWindowsPath(f"{bpy.path.clean_name(block.name)}.{block.file_format.lower()}")
        while (free := name.name if number == 1 else f"{name.stem}-{number}{name.suffix}").casefold() in taken:
            number += 1
        taken.add(free.casefold())
        _write(block, "filepath_raw" if hasattr(block, "filepath_raw") else "filepath", f"//textures/{free}")
        for packed in getattr(block, "packed_files", ()):
            tile = _name(packed.filepath) if block.source == "TILED" else free
            _write(packed, "filepath", f"//textures/{tile}")


def _shorten_properties(owner: Any) -> None:
    """Add-ons note in custom properties where a thing came from, and the exporters pass those on."""
    for key, value in list(owner.items()):
        if hasattr(value, "to_dict"):
            _shorten_properties(value)
        elif isinstance(value, str) and _is_path(value) and _is_on_this_machine(value):
            del owner[key]  # a shorter text would be written over the old one, whose end is saved too
            owner[key] = _name(value)


def _is_on_this_machine(value: str) -> bool:
    """Unlike the path of a USD prim, say."""
    parts = Path(os.path.normpath(bpy.path.abspath(value))).parts
    return len(parts) > 2 and os.path.isdir(Path(*parts[:2]))  # noqa: PTH112 - it never raises


@contextmanager
def paths_from(folder: Path) -> Iterator[list[str]]:
    """For a .blend that is saved in `folder`. Gives the names of the files that it can no longer find.

    A path within the scene's own folder stays, as a relative one. Any other is cut down to its name.
    """
    project, before, lost = Path(bpy.data.filepath).parent.resolve(), [], set()
    for holder in (holder for block in bpy.data.user_map() for holder in _holders(block)):
        for name in _path_properties(holder.bl_rna):
            if not _is_path(old := getattr(holder, name)) or getattr(holder, "packed_file", None):
                continue
            target = Path(bpy.path.abspath(old)).resolve()
            if bpy.data.filepath and target.is_relative_to(project) and folder.is_relative_to(project):
                new = Path(os.path.relpath(target, folder)).as_posix() + ("/" if old.endswith(("/", "\\")) else "")
            else:
                new = _name(old)
                if target.is_file() and not isinstance(holder, bpy.types.LibraryWeakReference):
                    lost.add(new)
            before.append((holder, name, old))
            _write(holder, name, f"//{new}")
    try:
        yield sorted(lost)
    finally:
        for holder, name, old in before:
            setattr(holder, name, old)


def _holders(block: Any) -> Iterator[Any]:
    """The block, and those of its parts that can name a file."""
    parts = [block, block.library_weak_reference, *getattr(block, "exporters", ())]
    tree = getattr(block, "node_tree", None)
    parts += getattr(tree if tree and tree.is_embedded_data else block, "nodes", ())
    if isinstance(block, bpy.types.Object):
        for modifier in block.modifiers:
            parts += [modifier, *getattr(modifier, "bakes", ())]
            parts += [getattr(modifier, name, None) for name in ("domain_settings", "point_cache")]
    elif isinstance(block, bpy.types.Scene):
        parts += [block.render, block.render.bake, block.clip_layout]
        if editor := block.sequence_editor:
            parts += editor.strips_all if bpy.app.version >= (4, 4) else editor.sequences_all
    return (part for part in parts if part is not None)


@cache
def _path_properties(rna: Any) -> list[str]:
    strings = (prop for prop in rna.properties if prop.type == "STRING" and not prop.is_readonly)
    names = [prop.identifier for prop in strings if prop.subtype in ("FILE_PATH", "DIR_PATH")]
    return ["filepath_raw"] if "filepath_raw" in names else names  # an image's other path would read it again


def _is_path(value: str) -> bool:
    return value.startswith(("/", "\\")) or PureWindowsPath(value).is_absolute()


def _name(path: str) -> str:
    return path.replace("\\", "/").rpartition("/")[2]


def _write(holder: Any, name: str, value: str | bytes) -> None:
    """Blender saves the whole of a path's buffer, with what is left of a longer path after its end."""
    filler = "_" * max(holder.bl_rna.properties[name].length_max - 2, 0)
    setattr(holder, name, filler.encode() if isinstance(value, bytes) else filler)
    setattr(holder, name, value)
