import json
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from dataclasses import replace

import bpy
import numpy as np
import pytest
import torch
from furniture import (
    add_model,
    assets_of,
    export,
    mean_colour,
    new_file,
    size_of,
    write_model,
    write_picture,
    write_textured_obj,
)
from mathutils import Matrix
from PIL import Image

from clip_layout_addon.app.cli import main
from clip_layout_addon.domain import notices
from clip_layout_addon.domain.errors import ClipLayoutError
from clip_layout_addon.domain.kinds import SHOWN_KINDS
from clip_layout_addon.library import scanning
from clip_layout_addon.library.importer import Importer
from clip_layout_addon.library.index import load_library
from clip_layout_addon.library.indexing import add_source, editing
from clip_layout_addon.library.starter import DESIGNS
from clip_layout_addon.library.views import ViewEncoder

pytestmark = pytest.mark.usefixtures("addon")


@pytest.fixture
def copy(pack_library, tmp_path, monkeypatch):
    """The pack and its library, moved together to another computer. The files have new times."""
    shutil.copytree(pack_library.parent, tmp_path / "moved", copy_function=shutil.copyfile)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    return tmp_path / "moved/pack", tmp_path / "moved/library"


def correct(library, tools, *patterns, reset=False, **typed):
    with editing(library, tools) as editor:
        return editor.correct(patterns, typed, reset)


@pytest.mark.parametrize(
    ("key", "model", "up", "front"),
    [
        ("Bed.glb", "bed-160", "Z", "-Y"),
        ("seats/0231.fbx", "sofa-190", "Z", "+X"),
        ("seats/chair.obj", "chair-45", "Z", "+Y"),
        ("round table.usdz", "dining_table-160", "Z", "-Y"),
        ("nightstand.obj", "nightstand-48", "Y", "-Y"),
        ("assets.blend/Wardrobe", "wardrobe-120", "Z", "-Y"),
        ("assets.blend/Lamp", "floor_lamp-40", "Z", "-Y"),
    ],
)
def test_every_format_gives_kind_axes_and_size(pack_library, key, model, up, front):
    asset = assets_of(pack_library)[key]
    assert (asset.kind, asset.up, asset.front) == (model.partition("-")[0], up, front)
    assert asset.size == pytest.approx(size_of(model), abs=0.01)


def test_what_else_is_known_of_an_asset(pack_library):
    assets = assets_of(pack_library)
    assert len(assets) == 9 and assets["boiler.glb"].kind == "" and "water heater" in assets["boiler.glb"].notes[0]
    wardrobe, bed = assets["assets.blend/Wardrobe"], assets["Bed.glb"]
    assert (wardrobe.tags, wardrobe.author, wardrobe.licence) == (
        ["Heirloom", "Furniture", "Storage"],
        "Joinery",
        "CC0",
    )
    assert (bed.author, bed.licence) == ("the test suite", "CC BY-SA 4.0")
    (top,) = assets["round table.usdz"].surfaces
    assert top["height"] == pytest.approx(0.75, abs=0.01) and top["headroom"] is None
    assert top["box"] == pytest.approx([-0.8, -0.45, 0.8, 0.45], abs=0.12)
    assert Image.open(pack_library / "contact-sheet-001.png").width > 1000


def test_a_texture_is_found_by_name_and_a_missing_one_is_neutral(pack_library):
    assets = assets_of(pack_library)
    red, green, blue = mean_colour(assets["nightstand.obj"], pack_library)
    assert red > 2 * max(green, blue)
    assert np.ptp(mean_colour(assets["dresser.obj"], pack_library)) < 20
    assert assets["dresser.obj"].notes == ["missing texture: lost.png"]


def test_list_and_search(pack_library, pack, capsys):
    def printed(*arguments):
        assert main(["library", *map(str, arguments), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    listed = {entry["asset"]: entry for entry in printed("list", pack_library)}
    assert len(listed) == 8 and listed["pack/Bed.glb"]["source"] == str(pack / "Bed.glb")
    assert [entry["asset"] for entry in printed("list", pack_library, "--left-out")] == ["pack/boiler.glb"]
    assert printed("search", "something red", "--library", pack_library)[0]["asset"] == "pack/nightstand.obj"
    assert printed("search", "heirloom", "--library", pack_library)[0]["kind"] == "wardrobe"
    sofas = printed("search", "a blue couch", "--count", 3)
    assert len(sofas) == 3 and all("/royal/sofa" in entry["asset"] for entry in sofas)
    assert len(printed("list")) == sum(design.asset.kind in SHOWN_KINDS for design in DESIGNS.values())


def test_adding_again_handles_only_what_changed(copy, tools):
    source, library = copy
    before = assets_of(library)
    source = source.rename(source.with_name("renamed"))
    assert add_source(source, library, tools).scanned == 0
    assert assets_of(library) == before

    write_picture(source / "textures/red.png", "blue")
    write_picture(source / "lost.png", "green")
    (source / "Bed.glb").unlink()
    write_model(source / "desk.glb", "desk-140")
    assert add_source(source, library, tools).scanned == 3
    after = assets_of(library)
    assert after.keys() ^ before.keys() == {"Bed.glb", "desk.glb"} and after["desk.glb"].id == "pack/desk.glb"
    assert mean_colour(after["nightstand.obj"], library).argmax() == 2 and not after["dresser.obj"].notes
    assert len(list(library.rglob("*.blend"))) == len(after)


def test_corrections_survive_indexing_again(copy, tools):
    source, library = copy
    correct(library, tools, "BOILER.glb", kind="Wardrobe", size="80 x 60 x 200 cm")
    correct(library, tools, "pack/seats", scale="0,5", tags="Mine; old")
    correct(library, tools, "*/chair.obj", turn=90)
    correct(library, tools, "Bed.glb", height="2.1", kind="none")
    correct(library, tools, "nightstand.obj", up="z")
    write_model(source / "seats/stool.glb", "stool-45")
    write_model(source / "boiler.glb", "wardrobe-80")
    add_source(source, library, tools)

    assets = assets_of(library)
    assert (assets["boiler.glb"].kind, assets["boiler.glb"].size) == ("wardrobe", (0.8, 0.6, 2.0))
    assert assets["seats/stool.glb"].size[2] == pytest.approx(0.21) and "Mine" in assets["seats/0231.fbx"].tags
    assert assets["seats/chair.obj"].front == "-X" and assets["nightstand.obj"].up == "Z"
    assert assets["Bed.glb"].kind == "" and assets["Bed.glb"].size[1] == pytest.approx(4.2)
    correct(library, tools, "pack", reset=True)
    assets = assets_of(library)
    assert (assets["Bed.glb"].kind, assets["nightstand.obj"].up, assets["seats/chair.obj"].scale) == ("bed", "Y", 1)


def test_corrections_need_no_source_and_bad_ones_change_nothing(copy, tools):
    source, library = copy
    shutil.rmtree(source)
    assert correct(library, tools, "boiler.glb", kind="other")[0].kind == "other"
    stored = (library / "corrections.json").read_bytes()
    for pattern, typed, message in [
        ("nothing", {"kind": "bed"}, "No asset matches"),
        ("Bed.glb", {"kind": "throne"}, "Unknown kind"),
        ("Bed.glb", {"size": "160 200 90"}, "Without a unit, it is metres"),
        ("Bed.glb", {"scale": "nan"}, "is no scale"),
        ("Bed.glb", {"scale": "1000"}, "would be .* m long"),
        ("Bed.glb", {"turn": 45}, "multiple of 90"),
        ("Bed.glb", {"up": "X"}, "needs the source"),
    ]:
        with pytest.raises(ClipLayoutError, match=message):
            correct(library, tools, pattern, **typed)
    assert (library / "corrections.json").read_bytes() == stored


def test_a_pack_at_a_wrong_scale_gets_one_scale(tmp_path, tools):
    for model in ("bed-160", "sofa-190", "chair-45", "desk-140"):
        write_model(tmp_path / "giant" / model.partition("-")[0] / "model.glb", model, Matrix.Scale(2.7, 4))
    write_model(tmp_path / "giant/bed/other.glb", "bed-90", Matrix.Scale(2.7, 4))
    (scale,) = {asset.scale for asset in add_source(tmp_path / "giant", tmp_path / "library", tools).assets}
    assert scale == pytest.approx(1 / 2.7, rel=0.08)


def test_bad_files_are_named_and_skipped(tmp_path, capsys):
    source = tmp_path / "source"
    good = write_model(source / "chair.glb", "chair-45")
    (source / "cut.glb").write_bytes(good.read_bytes()[:-4000])
    export(source / "lonely.gltf").with_suffix(".bin").unlink()
    (source / "empty.obj").write_text("o nothing\nv 0 0 0\n")
    (source / "flat.obj").write_text("v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3\n")
    for name in ("noise.fbx", "noise.blend", "noise.usdz", "noise.sh3f", "old.3ds"):
        (source / name).write_bytes(b"\xff\x00noise" * 50)
    assert main(["library", "add", str(source), "--out", str(tmp_path / "library")]) == 0
    reasons = dict(line.split(": ", 2)[1:] for line in capsys.readouterr().err.splitlines() if "skipped: " in line)
    assert len(reasons) == 8 and "lonely.bin is missing" in reasons["source/lonely.gltf"]
    assert [asset.kind for asset in load_library([str(tmp_path / "library")]).assets] == ["chair"]


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
def test_a_crash_or_a_hang_costs_one_file(tmp_path, tools, monkeypatch):
    for name in ("crashes", "hangs", "works"):
        write_model(tmp_path / "source" / f"{name}.obj", "stool-45")
    ask = Importer.ask

    def sabotaged(self, method, **arguments):
        for name, blow in (("crashes.obj", signal.SIGSEGV), ("hangs.obj", signal.SIGSTOP)):
            if method == "open" and arguments["path"].endswith(name):
                self._child.process.send_signal(blow)
                monkeypatch.setattr(self, "seconds", 1 if name == "hangs.obj" else 120)
        try:
            return ask(self, method, **arguments)
        finally:
            self.seconds = 120

    monkeypatch.setattr(Importer, "ask", sabotaged)
    report = add_source(tmp_path / "source", tmp_path / "library", tools)
    assert ["crashed" in report.skipped[0].notes[0], "hung" in report.skipped[1].notes[0]] == [True, True]
    assert [asset.id for asset in report.assets] == ["source/works.obj"]


def test_indexing_resumes_after_a_kill(tmp_path, pack, pack_library, tools):
    library = tmp_path / "library"
    script = "import sys; from clip_layout_addon.app.cli import main; main(sys.argv[1:])"
    process = subprocess.Popen([sys.executable, "-c", script, "library", "add", pack, "--out", library])
    while process.poll() is None and len(list(library.rglob("[!.]*.safetensors"))) < 3:
        time.sleep(0.02)
    with pytest.raises(ClipLayoutError, match="Another process"):
        add_source(pack, library, tools)
    process.kill()
    process.wait()
    assert not (library / "index.safetensors").exists()
    assert 0 < add_source(pack, library, tools).scanned <= 5
    assert assets_of(library) == assets_of(pack_library)


def test_scripts_in_a_blend_file_neither_run_nor_travel(tmp_path, tools):
    new_file()
    chair, proof = add_model("chair-45"), f"open({str(tmp_path / 'ran')!r}, 'w')"
    text = bpy.data.texts.new("startup.py")
    text.write(proof)
    text.use_module = True
    material = chair.data.materials[0]
    material["script"] = text
    for owner, path in ((chair, "pass_index"), (material, "roughness")):
        owner.driver_add(path).driver.expression = f"{proof} and 0"
    (asset,) = add_source(export(tmp_path / "source/chair.blend"), tmp_path / "library", tools).assets
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "library" / asset.model), use_scripts=False)
    assert not (tmp_path / "ran").exists() and not bpy.data.texts and len(bpy.data.meshes) == 1
    assert not any(block.animation_data for block in (*bpy.data.objects, *bpy.data.meshes, *bpy.data.materials))


def test_an_obj_with_a_bom_and_other_line_ends_is_the_same(tmp_path, tools):
    clean = write_textured_obj(tmp_path / "source/nightstand.obj", "nightstand-48", "red.png")
    write_picture(tmp_path / "source/red.png", "red")
    for suffix in (".obj", ".mtl"):
        text = clean.with_suffix(suffix).read_text().replace("nightstand.mtl", "Nightstand 2.mtl").replace("\n", "\r")
        (tmp_path / f"source/NIGHTSTAND 2{suffix.upper()}").write_text(text, encoding="utf-8-sig", newline="")
    one, other = add_source(tmp_path / "source", tmp_path / "library", tools).assets
    assert one.size == other.size and not one.notes and not other.notes
    assert mean_colour(one, tmp_path / "library") == pytest.approx(mean_colour(other, tmp_path / "library"))


def test_refusals_leave_nothing_behind(tmp_path, pack, tools):
    (tmp_path / "empty").mkdir()
    for source, folder, message in [
        (pack, pack / "index", "outside its source"),
        (tmp_path / "absent", tmp_path / "library", "no file or folder"),
        (tmp_path / "empty", tmp_path / "library", "holds no models"),
    ]:
        with pytest.raises(ClipLayoutError, match=message):
            add_source(source, folder, tools)
        assert not folder.exists()
    with pytest.raises(ClipLayoutError, match="does not run as Blender"):
        add_source(pack, tmp_path / "library", replace(tools, blender=[sys.executable, "-c", "pass"]))


def test_a_library_copied_with_its_source_follows_the_copy(pack_library, tmp_path, tools):
    shutil.copytree(pack_library.parent, tmp_path / "copy")
    report = add_source(tmp_path / "copy/pack", tmp_path / "copy/library", tools)
    assert (report.name, report.scanned) == ("pack", 0)


def test_scanners_take_turns_on_a_gpu_and_a_fall_back_is_told(tmp_path, pack, monkeypatch, capsys):
    inside, most, second = [], [], threading.Event()

    def features(encoder, views):
        """The first call waits for a second one, which must not come."""
        inside.append(views)
        most.append(len(inside))
        second.set() if len(most) > 1 else second.wait(3)
        inside.pop()
        return torch.ones(len(views), 512)

    def on_a_gpu(weights, device):
        encoder = ViewEncoder(weights, device)
        encoder._device = torch.device("mps")
        return encoder

    def no_card():
        raise RuntimeError("no kernel image is available")

    monkeypatch.setattr(ViewEncoder, "features", features)
    monkeypatch.setattr(scanning, "ViewEncoder", on_a_gpu)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 1}, raising=False)
    monkeypatch.setattr(torch.cuda, "is_available", no_card)
    monkeypatch.setattr(notices, "_printed", set())
    monkeypatch.setattr(notices, "_unread", [])
    assert main(["library", "add", str(pack / "seats"), "--out", str(tmp_path / "library")]) == 0
    assert len(most) >= 2 and max(most) == 1
    assert "note: Running on the CPU" in capsys.readouterr().err
