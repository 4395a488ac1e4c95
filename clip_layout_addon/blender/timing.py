"""The half of `app/bench/clicks.py` that needs bpy. What needs CLIP is None if its weights are not to be had."""

import statistics
import sys
import time
from typing import Any

import bpy

from ..library.starter import DESIGNS
from ..process.client import finish
from ..process.headless import scratch_folder
from ..process.pipes import serve
from . import backend, ui
from .build.starter import Workshop

OWN_PIECE = "starter/classic/forest/sofa-190"


def build_bedroom() -> bpy.types.Object:
    """A floor of 4.8 × 4 m with a door and a window, alone in the scene."""
    bpy.data.batch_remove(list(bpy.data.objects))
    for name, location, size in (
        ("Door", (-1.6, -2.05, 1.025), (0.9, 0.06, 2.05)),
        ("Window", (1, -2.05, 1.5), (1.6, 0.06, 1.2)),
    ):
        bpy.ops.mesh.primitive_cube_add(size=1, location=location, scale=size)
        bpy.context.object.name = name
    bpy.ops.mesh.primitive_plane_add(size=1, location=(0, 0, 0))
    bpy.context.object.name, bpy.context.object.scale = "Floor", (4.8, 4, 1)
    return bpy.context.object


def data_blocks() -> dict[str, int]:
    kinds = (field.identifier for field in bpy.data.bl_rna.properties if field.type == "COLLECTION")
    return {kind: count for kind in kinds if (count := len(getattr(bpy.data, kind)))}


def click(**wishes: Any) -> float:
    """Seconds from Furnish Room until its last object is in the scene."""
    start = time.perf_counter()
    bpy.ops.clip_layout.furnish_room(room_type="bedroom", **wishes)
    bpy.context.view_layer.update()
    return round(time.perf_counter() - start, 3)


def furnish_and_clear(seed: int) -> float:
    """Clearing takes the meshes and materials along, so each round builds its own."""
    seconds = click(seed=seed)
    bpy.ops.clip_layout.clear()
    return seconds


def _worker_peak() -> int | None:
    peak = finish(backend.ask("", "peak_memory"))["bytes"]
    return peak and round(peak / 1e6)


def _with_clip() -> dict[str, Any]:
    """In this order, as a peak includes all that came before it."""
    sofa = bpy.data.objects.new("Sofa", Workshop().build(DESIGNS[OWN_PIECE]).mesh)
    sofa.location = (1.2, 1.5, 0)
    bpy.context.scene.collection.objects.link(sofa)
    click()
    figures: dict[str, Any] = {"worker_own_objects_mb": _worker_peak()}
    try:
        figures["click_first_prompt_s"] = click(prompt="dark wood")
    except RuntimeError as error:
        print(error, file=sys.stderr)
        return dict.fromkeys([*figures, "click_first_prompt_s", "worker_prompt_mb", "worker_picture_mb"])
    figures["worker_prompt_mb"] = _worker_peak()
    swatch = bpy.data.images.new("Swatch", 512, 512)
    swatch.generated_type = "COLOR_GRID"
    swatch.save(filepath=(picture := str(scratch_folder() / "swatch.png")))
    click(prompt="dark wood", picture=picture)
    return figures | {"worker_picture_mb": _worker_peak()}


def measure(rounds: int) -> dict[str, Any]:
    build_bedroom()
    backend.stop_worker()
    before = data_blocks()
    cold, *warm = map(furnish_and_clear, range(rounds + 1))
    after = data_blocks()
    return {
        "blender": bpy.app.version_string,
        "rounds": rounds,
        "click_cold_s": cold,
        "click_warm_s": round(statistics.median(warm), 3),
        "click_warm_slowest_s": max(warm),
        "data_blocks_before": before,
        "data_blocks_after": after,
        "data_block_growth": sum(max(count - before.get(kind, 0), 0) for kind, count in after.items()),
        "worker_plain_mb": _worker_peak(),
    } | _with_clip()


def main() -> None:
    ui.register_if_absent()
    serve(measure)
