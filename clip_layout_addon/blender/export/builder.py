"""Makes the files of one layout after another. This runs in a Blender of its own, so a crash costs one layout."""

import json
import traceback
from pathlib import Path

from ...batch.outputs import Outputs
from ...batch.truncation import require_whole
from ...domain.asset import Asset
from ...domain.causes import blenders_reason
from ...domain.schema import room_from_json
from ...library.starter import DESIGNS
from ...process.headless import studio_environment
from ...process.pipes import Json, serve
from .. import ui
from .exports import build_scene, save_all
from .ids import Ids
from .pictures import render_views
from .studio_exports import export_for_studio


def build(
    layout: Json,
    assets: Json,
    scene: str,
    place: Json | None,
    outputs: Json,
    folder: str,
    prefix: str,
    gpu: Json | None = None,
) -> Json:
    """Each file is left in `folder`, with `prefix` before its name."""
    room, wanted, made_with = room_from_json(layout), Outputs(**outputs), layout["made_with"]
    files = wanted.files(made_with["files"])
    seed = sum(number for key in ("seed", "variant") if isinstance(number := made_with.get(key), int))
    new = [n for n, piece in enumerate(room.objects) if not place or piece.id not in place["standing"]]

    def path_of(name: str) -> Path:
        return Path(folder, prefix + name)

    rows = ",\n".join(map(json.dumps, Ids(room).table(in_a_scene=bool(place))))
    path_of(files["ids"]).write_text(f'{{"format": "batch ids", "version": 1, "ids": [\n{rows}\n]}}\n')
    notes = []
    if wanted.formats:
        paths = {name: path_of(files[name]) for name in wanted.formats}
        building: Json = {"new": new, "file": scene, "place": place, "seed": seed, "keep_shell": wanted.keep_shell}
        if environment := studio_environment():
            notes = export_for_studio(building | {"room": layout, "assets": assets}, paths, environment)
        else:
            stocked = {name: Asset(**fields) for name, fields in assets.items()}
            notes = save_all(paths, build_scene(room, assets=stocked, **building))
    if wanted.views:
        entry = (place["entry"] if place else {}) | {"room": layout, "new": new}
        request = {"rooms": [entry], "assets": assets, "seed": seed, "props": place and place["props"]}
        render_views(request, wanted, gpu, files["views"], path_of)
    for file in wanted.names(made_with["files"]):
        require_whole(path_of(file))
    unknown = sorted({name for n in new if (name := room.objects[n].asset) and name not in DESIGNS} - set(assets))
    return {"notes": notes + [f"{name} is in none of the libraries, so it is a plain box" for name in unknown]}


def _answer(method: str, arguments: Json) -> Json:
    try:
        return build(**arguments)
    except Exception as error:  # exporters raise whatever a scene leads them to
        traceback.print_exc()
        return {"failure": blenders_reason(error).replace(arguments["prefix"], "")}


def main() -> None:
    ui.register_if_absent()
    serve(_answer)
