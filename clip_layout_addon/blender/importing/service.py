"""The requests that `library.importer` makes: open a file, prepare an asset of it, render and save that."""

import faulthandler
import os
import tempfile
from dataclasses import replace
from pathlib import Path

import bpy
import numpy as np
from bpy.types import Object
from mathutils import Matrix

from ...domain.asset import Asset
from ...domain.causes import blenders_reason
from ...domain.errors import ClipLayoutError
from ...domain.schema import room_from_json, room_to_json
from ...process.client import finish
from ...process.pipes import Json, serve
from ..build.pieces import credits_of
from ..meshes import bake
from ..read.copies import build_copy
from .baking import bake_procedural_colours
from .finishes import bind_single_texture, make_self_contained, match_sweet_home
from .mtl import fill_undefined, mend_materials
from .orbit import render_orbit
from .parts import gather
from .paths import blocks_used_by, may_show_paths, write_without_paths
from .readers import Document, describe_members, open_document, stage_member
from .turntable import TILE, render_views

ASSET_SIDE = 148  # pixels of a view. More would change an embedding little more than another seed of the noise does


class Service:
    document: Document | None = None
    objects: list[Object]

    def answer(self, method: str, arguments: Json, seconds: float) -> Json:
        # The parent ends a hung importer. This ends one whose parent is gone, even while it holds Python's lock.
        faulthandler.dump_traceback_later(2 * seconds, exit=True)
        try:
            reply = getattr(self, method)(**arguments) or {}
        except Exception as error:  # importers raise whatever a damaged file leads them to
            cause = blenders_reason(error)
            reply = {"failure": cause if isinstance(error, ClipLayoutError) else f"Blender cannot read it: {cause}"}
        faulthandler.cancel_dump_traceback_later()
        if self.document:
            reply |= {"inputs": sorted(map(str, self.document.inputs)), "missing": sorted(self.document.missing)}
        return reply

    def greet(self) -> None:
        pass

    def open(self, path: str, root: str, scratch: str) -> Json:
        self.document = Document(Path(path), Path(root), Path(scratch))
        open_document(self.document)
        return {"members": describe_members(self.document)}

    def prepare(self, member: str, dialect: str, trusted: bool) -> Json:
        """Leaves the asset's triangles in the scratch folder."""
        assert self.document
        scene, pivot = stage_member(self.document, member)
        suffix = self.document.path.suffix.lower()
        self.objects, corners, notes = gather(scene, pivot, suffix, whole=dialect == "sweethome3d")
        if dialect == "3d-future":
            bind_single_texture(self.objects, self.document)
        elif dialect == "sweethome3d":
            notes += fill_undefined(self.objects, self.document, sweet_home=True) if suffix == ".obj" else []
            match_sweet_home(self.objects)
        elif suffix == ".obj":
            notes += mend_materials(self.objects, self.document)
            notes += fill_undefined(self.objects, self.document, sweet_home=False)
        missing = make_self_contained(self.objects, self.document, trusted)
        if suffix == ".blend":
            notes += bake_procedural_colours(self.objects)
        np.save(self.document.scratch / "triangles.npy", corners.astype(np.float32))
        return {"missing_textures": sorted(missing), "mended": notes}

    def rooms(self, path: str, scratch: str) -> Json:
        from .. import backend, ui
        from ..read import reading, roomlist

        os.environ[backend.COMMAND_LINE], tempfile.tempdir = "1", scratch
        ui.register_if_absent()
        open_document(Document(Path(path), Path(path).parent, Path(scratch)), as_scene=True)
        found, notes = finish(reading.read_rooms(bpy.context))
        types, names = [roomlist.type_of(room) for room in found], roomlist.remember_all(found)
        rooms = (replace(f.room, id=name, room_type=kind) for f, name, kind in zip(found, names, types, strict=True))
        return {"rooms": [room_to_json(room) for room in rooms], "notes": notes}

    def credits(self) -> Json:
        return {"credits": credits_of(obj for obj in bpy.data.objects if obj.users)}

    def reshape(self, matrix: list[list[float]]) -> None:
        """Apply a catalogue's turn and size. Its models are OBJ files, so there are no children."""
        bake(self.objects[0].data, Matrix(matrix).to_4x4())

    def render(self, views: list[list[list[float]]], extents: list[list[float]], path: str, copy: str | None) -> Json:
        """The prepared asset, or a `copy` of one of the user's objects."""
        objects = [build_copy(Path(copy))] if copy else self.objects
        side = TILE if copy else ASSET_SIDE  # a copy has neither a name nor all four views to go by
        widths = render_views(objects, views, Path(path), extents, side)
        if copy:
            bpy.data.batch_remove([objects[0].data, *objects])
        return {"widths": widths, "side": side}

    def render_room(self, room: Json, assets: dict[str, Json], folder: str, pixels: int) -> Json:
        stocked = {name: Asset(**fields) for name, fields in assets.items()}
        return {"views": list(map(str, render_orbit(room_from_json(room), stocked, Path(folder), pixels)))}

    def open_copy(self, path: str) -> Json:
        """A library's own, to save it again."""
        bpy.ops.wm.open_mainfile(filepath=path, load_ui=False, use_scripts=False)
        self.objects = list(bpy.data.objects)
        shows = may_show_paths(blocks_used_by(self.objects))
        if shows and bpy.data.version[0] != bpy.app.version[0]:
            raise ClipLayoutError("the Blender that wrote it might not open it afterwards")
        return {"may_show_paths": shows}

    def save(self, path: str) -> None:
        for obj in self.objects:
            obj.hide_render = False
        write_without_paths(Path(path), self.objects)


def main() -> None:
    serve(Service().answer)
