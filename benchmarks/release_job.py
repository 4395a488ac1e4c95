"""What release.py does inside a Blender, in its current folder: PROGRAM release_job.py -- install | work"""

import importlib
import importlib.util
import json
import socket
import sys
from pathlib import Path
from types import ModuleType

import bpy
import numpy as np

ADDON = "bl_ext.user_default.clip_layout_addon"
OUT = Path.cwd() / "out"
SIGNATURES = {
    "plan.pdf": b"%PDF",
    "schedule.csv": b"Room",
    "room.glb": b"glTF",
    "room.xml": b"<mujoco",
    "room.usdz": b"PK",
}
ops = bpy.ops.clip_layout


def part(name: str) -> ModuleType:
    return importlib.import_module(f"{ADDON}.{name}")


def pieces(kind: str | None = None) -> list[bpy.types.Object]:
    return [obj for obj in bpy.data.objects if "clip_layout_kind" in obj and kind in (None, obj["clip_layout_kind"])]


def select(obj: bpy.types.Object) -> None:
    bpy.context.view_layer.update()
    bpy.ops.object.select_all(action="DESELECT")
    obj.select_set(True)
    bpy.context.view_layer.objects.active = obj


def install() -> None:
    assert not importlib.util.find_spec("torch"), "this Blender's own packages would hide a missing wheel"
    archive = str(Path("add-on.zip").resolve())
    bpy.ops.extensions.package_install_files(filepath=archive, repo="user_default", enable_on_install=True)
    assert hasattr(bpy.context.scene, "clip_layout")
    bpy.ops.wm.save_userpref()


def check_set_up() -> str:
    backend = part("blender.backend")
    assert backend.worker_python() == sys.executable and not bpy.app.online_access
    environment = backend.worker_environment(sys.executable)
    found = part("app.worker.checkup").examine(sys.executable, environment, backend.downloads())
    assert found.clip == "Bundled" and not found.problems and not found.missing, found
    assert bool(found.advice) != part("networks.flavours").has_nvidia_driver(), found
    return found.device


def furnish_the_drawing() -> None:
    bpy.data.batch_remove(list(bpy.data.objects))
    ops.import_plan(filepath=str(Path("flat.dxf").resolve()))
    ops.furnish_flat(prompt="like a ship's cabin")  # no table has these words, so they go through CLIP
    assert all(map(pieces, ("bed", "sofa", "sink", "toilet", "decor")))
    select(pieces("bed")[0])
    ops.revise(prompt="remove the lamps")


def hand_over() -> None:
    select(pieces("bed")[0])
    ops.render_preview(filepath=str(OUT / "bedroom.png"), view="EYE", width=320, quality="DRAFT")
    pixels = np.array(bpy.data.images.load(str(OUT / "bedroom.png")).pixels).reshape(-1, 4)[:, :3]
    assert 0.2 < pixels.mean() < 0.8 and pixels.std() > 0.05, "the picture is blank"
    assert (pixels[:, [0, 2]].min(axis=1) - pixels[:, 1] > 0.4).mean() < 0.01, "magenta: a texture is missing"
    for name, signature in SIGNATURES.items():
        if not name.endswith(".usdz") or bpy.app.build_options.usd:
            ops.export(filepath=str(OUT / name), scope="ROOM" if name.startswith("room") else "FLAT")
            assert signature in (OUT / name).read_bytes()[:100], name


def use_the_rest() -> None:
    """Each needs weights or wheels that the job has not loaded."""
    (source := Path("furniture").resolve()).mkdir()
    select(pieces("sofa")[0])
    bpy.ops.export_scene.gltf(filepath=str(source / "sofa.glb"), use_selection=True)
    ops.add_library(filepath=str(source))
    assert list(Path.home().rglob("libraries/furniture/index.safetensors"))
    ops.enable_library(name="furniture", enable=False)
    bpy.ops.mesh.primitive_plane_add(size=4, location=(40, 0, 0))
    bpy.context.scene.clip_layout.model, beds = "sceneformer", len(pieces("bed"))
    ops.furnish_room(room_type="bedroom", picture=str(OUT / "bedroom.png"))
    assert len(pieces("bed")) > beds


def run_a_batch() -> None:
    options = "--generate 1 --view-count 1 --width 96 --quality draft --passes depth,normal --coco --workers 1"
    assert part("blender.export").main([*options.split(), "--out", str(OUT / "batch")]) == 0
    assert json.loads((OUT / "batch/coco.json").read_text())["annotations"]


def work() -> None:
    if not bpy.app.binary_path:  # the module starts with the factory's settings
        bpy.ops.wm.read_userpref()
    OUT.mkdir()
    device = check_set_up()
    furnish_the_drawing()
    count = len(pieces())
    hand_over()
    use_the_rest()
    run_a_batch()
    assert "torch" not in sys.modules
    print(f"Result: Blender {bpy.app.version_string}, {count} pieces; {device}")


if __name__ == "__main__":
    assert [name for _, name in socket.if_nameindex()] == ["lo"], "it must work without a network"
    {"install": install, "work": work}[sys.argv[-1]]()
