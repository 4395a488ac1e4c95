"""Makes the files of one layout after another. This runs in a Blender of its own, so a crash costs one layout."""

import traceback
import zlib
from pathlib import Path

from ...batch.outputs import Outputs
from ...batch.truncation import require_whole
from ...domain.causes import blenders_reason
from ...process.headless import studio_environment
from ...process.pipes import Json, serve
from .. import ui
from ..interchange.options import ExportOptions
from ..render.lights import RANDOM
from .exports import build_scene, entries_of, own_pieces, plain_boxes, save_all
from .ids import Ids
from .pictures import listing, render_views
from .studio_exports import export_for_studio


def build(
    rooms: list[Json],
    props: Json | None,
    assets: Json,
    scene: str,
    outputs: Json,
    folder: str,
    prefix: str,
    gpu: Json | None = None,
    python: str | None = None,
) -> Json:
    """One room, or those of a flat. Each file is left in `folder`, with `prefix` before its name."""
    entries, wanted, made_with = entries_of(rooms), Outputs(**outputs), rooms[0]["room"]["made_with"]
    files, ids = wanted.files(made_with["files"], len(rooms)), Ids(entries, bool(wanted.wall_ids))
    seed = sum(number for key in ("seed", "variant") if isinstance(number := made_with.get(key), int))
    if wanted.light == RANDOM:  # or all rooms of a job would have the same
        seed = zlib.crc32(ascii((seed, made_with.get("variant"), ids.rooms[0].room.id)).encode())

    def path_of(name: str) -> Path:
        return Path(folder, prefix + name)

    notes = []
    if wanted.formats:
        paths = {name: path_of(files[name]) for name in wanted.formats}
        building: Json = {"entries": entries, "assets": assets, "file": scene, "seed": seed}
        building |= {"keep_shell": wanted.keep_shell, "wall_ids": bool(wanted.wall_ids)}
        building["to_keep"] = "blend" in paths
        options = ExportOptions(bool(wanted.colliders), wanted.triangles, python, own_pieces(entries), prefix)
        if environment := studio_environment():
            notes = export_for_studio(building, paths, options, environment)
        else:
            notes = save_all(paths, build_scene(**building), options)
    if wanted.views:
        request = {"rooms": entries, "assets": assets, "seed": seed, "props": props}
        render_views(request, ids, wanted, gpu, files["views"], path_of)
    path_of(files["ids"]).write_text(listing("ids", ids.table()))  # the pictures have measured the user's walls
    for file in wanted.names(made_with["files"], len(rooms)):
        require_whole(path_of(file))
    return {"notes": notes + plain_boxes(entries, assets)}


def _answer(method: str, arguments: Json) -> Json:
    try:
        return build(**arguments)
    except Exception as error:  # exporters raise whatever a scene leads them to
        traceback.print_exc()
        return {"failure": blenders_reason(error).replace(arguments["prefix"], "")}


def main() -> None:
    ui.register_if_absent()
    serve(_answer)
