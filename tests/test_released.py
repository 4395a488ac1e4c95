"""What users stored with release 0.6.0 opens whole. tests/data/released/README.md says how it was made."""

import io
import json
import re
import shutil

import bpy
import numpy as np
import pytest
import torch
import zstandard
from batches import batch, read_json
from helpers import read_lines
from PIL import Image
from released import RELEASED, restore
from safetensors.torch import load_file
from scenes import layout, placed, room_on, select

from clip_layout_addon.app.bench.report import Figure
from clip_layout_addon.app.cli import main
from clip_layout_addon.blender import libraries
from clip_layout_addon.blender.read.roles import mark_of
from clip_layout_addon.domain.roomfile import read_rooms, write_rooms
from clip_layout_addon.evaluation.study import RESULTS
from clip_layout_addon.evaluation.table import table
from clip_layout_addon.library.index import load_library
from clip_layout_addon.library.indexing import add_source
from clip_layout_addon.library.starter import DESIGNS
from clip_layout_addon.networks.checkpoint import checkpoint_path, load_checkpoint
from clip_layout_addon.networks.storage import fingerprint
from clip_layout_addon.training import trainer
from clip_layout_addon.training.state import read_corpus

BED, NIGHTSTAND, WARDROBE = (f"furniture/{name}" for name in ("bed.glb", "nightstand.obj", "storage.blend/Wardrobe"))
FRIDGE = "furniture/fridge.glb"
ABSOLUTE_PATH = re.compile(rb"(?<![\w./:-])/(tmp|home|root|work|usr|opt|var|mnt|Users)/|\b[A-Z]:[\\/]+[A-Za-z]{4}")


@pytest.fixture
def released(tmp_path):
    return restore(tmp_path / "released")


def command(*arguments):
    assert main(list(map(str, arguments))) == 0


def test_no_fixture_holds_an_absolute_path():
    assert ABSOLUTE_PATH.search(b"\0/home/someone/a.png") and ABSOLUTE_PATH.search(rb'"C:\\Users\\someone"')
    for path in (path for path in RELEASED.rglob("*") if path.is_file()):
        content = path.read_bytes()
        if path.suffix == ".blend":
            content = zstandard.ZstdDecompressor().stream_reader(io.BytesIO(content), read_across_frames=True).read()
            assert content.startswith(b"BLENDER")
        assert not ABSOLUTE_PATH.search(content), path


def test_a_room_file_keeps_every_value(tmp_path):
    guest, study = rooms = read_rooms(RELEASED / "rooms.jsonl")
    assert (guest.room_type, guest.ceiling_height, guest.walkway, study.room_type) == ("bedroom", 2.5, 0.6, "library")
    assert (len(guest.holes), len(guest.fittings), len(guest.keep_clear), guest.ceiling_zones[0].height) == (
        1,
        1,
        1,
        1.6,
    )
    assert guest.objects[0].locked and guest.made_with["seed"] == 3
    write_rooms(tmp_path / "again.jsonl", rooms)
    for again, stored in zip(read_lines(tmp_path / "again.jsonl"), read_lines(RELEASED / "rooms.jsonl"), strict=True):
        assert again | {"version": 1} == stored
    for piece in (piece for room in rooms for piece in room.objects if piece.asset):
        asset = DESIGNS[piece.asset].asset
        assert piece.kind == asset.kind and (piece.kind in ("curtain", "ceiling_lamp") or piece.size == asset.size)


def test_a_blend_file_keeps_its_rooms_settings_marks_and_pieces(empty_file):
    bpy.ops.wm.open_mainfile(filepath=str(RELEASED / "furnished.blend"))
    settings, objects = bpy.context.scene.clip_layout, bpy.data.objects
    assert [(r.name, r.room_type, r.chosen, r.floor.name, round(r.area, 1)) for r in settings.rooms] == [
        ("Bedroom", "bedroom", True, "Floor", 18.4),
        ("Library or Study", "library", True, "Floor 2", 9),
    ]
    assert (settings.room_type, settings.prompt, settings.describe) == ("bedroom", "dark wood", "no plant")
    assert (settings.seed, settings.view, settings.unit, settings.model) == (7, "TOP", "1", "default")
    assert (settings.fullness, settings.walkway) == pytest.approx((0.25, 0.6))
    assert (settings.use.keys(), settings.never.keys()) == ([WARDROBE], [BED])
    assert (mark_of(objects["Panel"]), mark_of(objects["Crate"])) == ("door", "ignore")

    room = room_on(objects["Floor"])
    assets = {piece.kind: piece.asset for piece in room.objects}
    assert len(room.objects) == len(placed()) == 16 and [opening.kind for opening in room.openings] == ["door"]
    assert (assets["bed"], assets["wardrobe"]) == ("starter/children/oak/bed-180", WARDROBE)
    assert sorted(piece.asset for piece in room.objects) == sorted(root["clip_layout_asset"] for root in placed())
    assert [root.name for root in placed() if root.get("clip_layout_locked")] == ["Bed"]
    assert [part.name for part in objects["Wardrobe"].children] == ["Sign"]

    kept = layout([objects["Bed"], objects["Ceiling Lamp"]])
    select(objects["Floor"])
    assert bpy.ops.clip_layout.shuffle(prompt="", describe="") == {"FINISHED"}
    assert layout([*placed("bed"), objects["Ceiling Lamp"]]) == kept


def test_a_library_lists_furnishes_and_takes_a_correction(released, capsys):
    library = released / "library"

    def listed(*options):
        capsys.readouterr()
        command("library", "list", library, "--json", *options)
        return {asset["asset"]: asset for asset in json.loads(capsys.readouterr().out)}

    before = listed()
    assert {name: (a["kind"], a["size"], a["author"], a["licence"], a["tags"]) for name, a in before.items()} == {
        BED: ("bed", [1.68, 2.1, 1.05], "the test suite", "CC0-1.0", []),
        NIGHTSTAND: ("nightstand", [0.5538, 0.4615, 0.6], "the test suite", "CC0", ["red", "small"]),
        WARDROBE: ("wardrobe", [1.2, 0.58, 2], "CLIP-Layout tests", "CC0", ["Heirloom", "Furniture", "Storage"]),
    }
    assert before[BED]["source"] == str(released / "furniture/bed.glb") and before[NIGHTSTAND]["surfaces"]
    assert listed("--left-out")[FRIDGE]["notes"] == ["no furniture: like a refrigerator"]
    embeddings = load_library([str(library)]).embeddings.whole
    stored = torch.nn.functional.normalize(load_file(RELEASED / "library/index.safetensors")["embeddings"].float())
    torch.testing.assert_close(embeddings, stored, atol=1e-3, rtol=0)

    options = ["--room-type", "bedroom", "--library", library, "--format", "blend", "--out", released / "made"]
    assert batch("--generate", 1, *options) == 0
    assert BED in [piece["asset"] for piece in read_lines(released / "made/rooms.jsonl")[0]["objects"]]
    bpy.ops.wm.open_mainfile(filepath=str(next((released / "made").glob("*.blend"))))
    assert len(placed("bed")[0].data.polygons) > 100, "the store's mesh, and no plain box"

    # Without its source, the index is worked out again from the catalogue, the scans and the corrections.
    shutil.rmtree(released / "furniture")
    command("library", "correct", library, "Wardrobe", "--author", "A joinery")
    after = listed()
    assert after.pop(FRIDGE)["kind"] == "fridge", "what that release left out is of a kind now"
    assert after[WARDROBE].pop("author") == "A joinery" and before[WARDROBE].pop("author")
    assert [asset | {"source": ""} for asset in after.values()] == [asset | {"source": ""} for asset in before.values()]
    rebuilt = load_library([str(library)])
    rows = [row for row, asset in enumerate(rebuilt.assets) if asset.id != FRIDGE]
    torch.testing.assert_close(rebuilt.embeddings[rows], embeddings, atol=1e-3, rtol=0)


def test_a_library_knows_its_source_and_reads_it_again_once(released, tools):
    earlier = {path.name for path in (released / "library").rglob("*.blend")}
    report = add_source(released / "furniture", released / "library", tools)
    assert (report.name, report.scanned) == ("furniture", 4), "for what the importer mends now"
    assert earlier.isdisjoint(path.name for path in (released / "library").rglob("*.blend"))
    assert add_source(released / "furniture", released / "library", tools).scanned == 0
    heights = {asset.id: asset.size[2] for asset in report.assets}
    assert heights == {BED: 1.05, FRIDGE: 1.8, NIGHTSTAND: 0.6, WARDROBE: 2}


def test_the_list_of_libraries_is_found_where_that_release_kept_it(tmp_path, monkeypatch, addon):
    (tmp_path / "profile").mkdir()
    monkeypatch.setenv("BLENDER_USER_RESOURCES", str(tmp_path / "profile"))
    released, kept = restore(tmp_path / "released"), tmp_path / "profile/datafiles/clip_layout_addon"
    shutil.copytree(released / "library", kept / "libraries/furniture")
    shutil.copy(released / "libraries.json", kept)
    starter, unticked, own = libraries.entries()
    assert [(entry.name, entry.enabled, entry.listed) for entry in (starter, unticked, own)] == [
        ("Starter", True, True),
        ("library", False, True),
        ("furniture", True, True),
    ]
    assert (unticked.folder, own.source) == (str(released / "library"), str(released / "furniture"))
    assert libraries.enabled_folders() == ["starter", own.folder]
    assert load_library([own.folder]).by_id[BED].licence == "CC0-1.0"


def test_a_checkpoint_keeps_its_configuration_and_weights():
    model = load_checkpoint(RELEASED / "checkpoint.safetensors")
    assert (model.config.width, model.config.layers, model.config.heads, model.config.pair_width) == (8, 1, 2, 4)
    assert model.config.customs["library"].repeated == ("bookcase", "decor") and model.config.tasted == ("starter",)
    stored = {name: tensor.float() for name, tensor in load_file(RELEASED / "checkpoint.safetensors").items()}
    torch.testing.assert_close(dict(model.state_dict()), stored, atol=0, rtol=0)


def test_an_unfinished_run_goes_on_from_its_step_moments_and_rooms(released, monkeypatch):
    out, start = released / "unfinished.safetensors", released / "checkpoint.safetensors"
    state, corpus = (load_file(f"{out}.{part}") for part in ("state", "corpus"))
    arrays = read_corpus(released / "unfinished.safetensors.corpus")
    torch.testing.assert_close({name: torch.from_numpy(array) for name, array in arrays.items()}, corpus)
    restore_state, steps = trainer.restore_state, []

    def checked(path, run, model, optimiser):
        steps.append(restore_state(path, run, model, optimiser))
        moments = optimiser.state_dict()["state"]
        restored = {f"optimiser/{n}/{key}": value for n in moments for key, value in moments[n].items()}
        torch.testing.assert_close(dict(model.state_dict()) | restored, state, atol=0, rtol=0)
        return steps[0]

    monkeypatch.setattr(trainer, "restore_state", checked)
    monkeypatch.setattr(trainer, "save_state", lambda path, run, step, *_: steps.append(step))
    command("train", "--start", start, "--rooms", 6, "--steps", 4, "--batch", 2, "--device", "cpu", "--out", out)
    assert steps == [2, 3, 4]
    assert not torch.equal(load_checkpoint(out).kind_in.weight.half(), state["kind_in.weight"].half())


def test_an_unfinished_run_says_that_it_began_from_other_weights(released, capsys):
    options = ["--rooms", "6", "--steps", "4", "--batch", "2", "--out", str(released / "unfinished.safetensors")]
    assert main(["train", "--start", "default", *options]) == 1
    assert "began from other weights" in capsys.readouterr().err


def test_a_batch_is_read_as_layouts(released, empty_file):
    assert batch("--layouts", released / "batch", "--format", "blend", "--out", released / "again") == 0
    (stored,), (again,) = (read_lines(released / name / "rooms.jsonl") for name in ("batch", "again"))
    assert again["objects"] == stored["objects"]
    now, then = (
        read_json(folder / "0001-study-ids.json")["ids"] for folder in (released / "again", RELEASED / "batch")
    )
    for row, old in zip(now, then, strict=True):
        box = () if row["kind"] in ("door", "window") else ("center", "size", "yaw")  # their frames have grown
        assert all(row.get(key) == old.get(key) for key in ("id", "object", "kind", "asset", *box))


def test_an_unfinished_batch_goes_on_with_newer_bundled_weights_but_not_with_others(released, empty_file, capsys):
    folder, options = released / "batch", ["--format", "none", "--views", "eye", "--width", 64]
    options += ["--rooms", released / "study.json", "--out", folder]
    for lost in (*folder.glob("0001-*"), *folder.glob("job-state/f*"), *folder.glob("job-state/layouts-*")):
        lost.unlink()
    assert batch(*options, "--model", released / "checkpoint.safetensors") == 1
    assert "differs in: model." in capsys.readouterr().err
    assert batch(*options, "--candidates", 2) == 1
    assert "candidates" in capsys.readouterr().err
    assert batch(*options) == 0
    assert "begun with another release's weights" in capsys.readouterr().out
    assert read_lines(folder / "rooms.jsonl")[0]["made_with"]["model"] == fingerprint(checkpoint_path("default"))


def test_a_batch_resumes_and_its_camera_still_fits_its_pictures(released, empty_file):
    folder = released / "batch"
    picture = (folder / "0001-study-eye.png").stat().st_mtime_ns
    (folder / "rooms.jsonl").unlink()
    options = ["--format", "none", "--views", "eye", "--width", 64, "--out", folder]
    assert batch("--rooms", released / "study.json", *options) == 0
    assert read_lines(folder / "rooms.jsonl") == read_lines(RELEASED / "batch/rooms.jsonl")
    assert read_json(folder / "manifest.json")["layouts"] == read_json(RELEASED / "batch/manifest.json")["layouts"]
    assert (folder / "0001-study-eye.png").stat().st_mtime_ns == picture

    camera, depth = read_json(folder / "0001-study-eye-camera.json"), np.load(folder / "0001-study-eye-depth.npy")
    v, u = np.indices(depth.shape) + 0.5
    seen = np.dstack([u, v, np.ones_like(u)]) @ np.linalg.inv(camera["intrinsics"]).T * depth[..., None]
    pose = np.array(camera["camera_to_room"])
    heights = seen @ pose[2, :3] + pose[2, 3]
    floor = heights[np.array(Image.open(folder / "0001-study-eye-mask.png")) == 1]
    assert len(floor) > 50 and np.abs(floor).max() < 0.002


def test_evaluation_results_make_their_table():
    figures = RESULTS.read(RELEASED / "results.json")["figures"]
    assert list(figures) == ["default", "Test rooms"] and figures["default"]["One step: precision"] == [0.6, 0.375]
    assert re.search(r"\| Pieces in a room +\| 24\.0 ± 2\.1 +\| 19\.5 ", table(figures))


def test_bench_figures_mean_what_they_did():
    stored = read_json(RELEASED / "bench.json")["figures"]
    figures = [Figure(**{name: value for name, value in figure.items() if name != "met"}) for figure in stored]
    assert [figure.met for figure in figures] == [figure["met"] for figure in stored]
    assert " ".join(str(figures[0]).split()) == "One warm bedroom, mean of 10 0.152 s at most 0.3: met"
