"""Training on the user's rooms, and measuring a model."""

import json
import math
from dataclasses import replace

import bpy
import pytest
import torch
from helpers import BEDROOM, from_the_wall, kinds, rectangle, room, starter, write_lines

from clip_layout_addon.app.cli import main
from clip_layout_addon.domain.brief import Brief
from clip_layout_addon.domain.errors import ClipLayoutError
from clip_layout_addon.domain.roomfile import write_rooms
from clip_layout_addon.evaluation import pictures
from clip_layout_addon.evaluation.completion import Tally
from clip_layout_addon.evaluation.distributions import category_kl
from clip_layout_addon.evaluation.held_out import held_out_rooms
from clip_layout_addon.evaluation.memorising import Neighbours
from clip_layout_addon.evaluation.soundness import is_sound, rates
from clip_layout_addon.networks.config import Customs
from clip_layout_addon.rules.site import Site
from clip_layout_addon.sampling.candidate import Candidate
from clip_layout_addon.sampling.engine import Engine
from clip_layout_addon.training.customs import customs_in
from clip_layout_addon.training.own_rooms import hold_out, read_own
from clip_layout_addon.training.recorded import RecordedCorpus
from clip_layout_addon.training.stretching import with_stretched


def island(n):
    """The bed stands 0.9 m from its wall, with a plant and no nightstand beside it."""
    width, depth = 4.4 + n / 5, 5.4 - n / 10
    pieces = [starter("bed-160", 2.2, depth - 1.95), starter("plant-45", 3.3, depth - 1.2)]
    return replace(room(floor=rectangle(width, depth), openings=BEDROOM["openings"][:1], id=str(n)), objects=pieces)


def test_customs_are_read_from_the_rooms(engine):
    customs = customs_in([island(n) for n in range(4)], engine.library)["bedroom"]
    assert customs.placed_freely == ("bed",) and {"nightstand", "ceiling_lamp"} <= set(customs.optional)


def test_stretching_keeps_a_piece_at_its_distance_from_its_wall_and_its_neighbour():
    original, *variants = with_stretched([island(0)])
    assert len({round(Site(variant).floor.area, 2) for variant in variants}) > 20
    for variant in variants:
        assert from_the_wall(variant, variant.objects[0]) == pytest.approx(0.9, abs=0.01)
        assert math.dist(*(p.center for p in variant.objects)) == pytest.approx(
            math.dist(*(p.center for p in original.objects))
        )


def test_fine_tuning_teaches_a_habit_that_the_vetoes_would_forbid(tmp_path, capsys):
    write_rooms(tmp_path / "mine.jsonl", map(island, range(10)))
    command = ["train", str(tmp_path / "mine.jsonl"), "--start", "default", "--out", str(tmp_path / "tuned")]
    assert main([*command, "--preset", "atiss"]) == 1
    assert "default.safetensors is of the preset default, not atiss" in capsys.readouterr().err
    assert main([*command, "--steps", "200", "--rooms", "20", "--batch", "2"]) == 0
    assert "validation loss on your rooms" in capsys.readouterr().out
    engine = Engine(str(tmp_path / "tuned"), device="cpu")
    layouts = [engine.furnish(replace(island(2.5), objects=[]), Brief(seed=seed)).room for seed in range(5)]
    assert sum(from_the_wall(layout, layout.objects[0]) > 0.5 for layout in layouts) >= 4
    assert sum("nightstand" not in kinds(layout) for layout in layouts) >= 4


def test_a_taught_plant_takes_its_place_before_the_wardrobe_does(monkeypatch):
    engine, draw = Engine(), Candidate.draw_kind
    engine.model.config = replace(engine.model.config, customs={"bedroom": Customs(optional=("nightstand",))})

    def plant_second(candidate, *among, **options):
        return "plant" if len(candidate.layout.placed) == 1 else draw(candidate, *among, **options)

    monkeypatch.setattr(Candidate, "draw_kind", plant_second)
    assert [piece.kind for piece in engine.furnish(room(floor=rectangle(5, 5))).room.objects[:2]] == ["bed", "plant"]


def test_a_folder_of_scenes_and_room_files(tmp_path, empty_file, engine, capsys):
    bpy.ops.mesh.primitive_plane_add(size=4)
    bpy.context.object.name = "Floor"
    bpy.ops.clip_layout.furnish_room(describe="a bed, two nightstands, nothing else")
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "a.blend"), copy=True)
    write_rooms(tmp_path / "b.JSONL", [replace(island(0), room_type=None), room()])
    scene, untyped = read_own([tmp_path], engine.library)["train"]
    assert (
        sorted(kinds(scene)) == ["bed", "nightstand", "nightstand"]
        and scene.room_type == untyped.room_type == "bedroom"
    )
    assert "left out" in capsys.readouterr().err
    with pytest.raises(ClipLayoutError, match="no furnished room"):
        read_own([write_lines(tmp_path / "empty.jsonl", BEDROOM)], engine.library)


def test_layouts_of_one_floor_are_not_on_both_sides_of_the_split():
    training, validation = hold_out([island(n % 20) for n in range(60)])
    assert len(validation) == 6 and not {room.id for room in training} & {room.id for room in validation}


def test_the_measures(engine):
    bed, plant = island(0).objects
    tally = Tally()
    tally.add([bed, bed, plant, starter("desk-100", 0, 0)], [bed, plant])
    assert tally.figures("x") == {"x: precision": 0.5, "x: recall": 1}
    assert category_kl({"bed": 0.5, "desk": 0.5}, {"bed": 0.25, "desk": 0.75}) == pytest.approx(0.1438, abs=1e-3)
    faulty = replace(
        room(),
        objects=[
            starter("bed-160", 2, 2),
            starter("desk-140", 2, 2),
            starter("plant-45", 0, 2),
            starter("rug-240", 2, 2),
        ],
    )
    assert [rates([faulty])[name] for name in ("Pieces outside", "Pieces colliding")] == [0.25, 0.5]

    known, new = held_out_rooms(2, engine.library)
    neighbours = Neighbours(RecordedCorpus([known], engine.library))
    assert neighbours.nearest(known)[0] == 1 and neighbours.nearest(new)[0] < 0.5 and is_sound(known)
    cloud = torch.randn(30, 100, generator=torch.Generator().manual_seed(0))
    assert pictures.frechet_distance(cloud, cloud + 0.5) == pytest.approx(25, abs=0.01)


def test_evaluate_leaves_a_cell_empty_where_weights_cannot_be_had(tmp_path, monkeypatch, capsys):
    def offline(repository):
        raise ClipLayoutError(f"Could not download {repository}")

    monkeypatch.setattr(pictures, "download", offline)
    write_rooms(rooms := tmp_path / "test.jsonl", [island(0), island(1)])
    written = write_lines(tmp_path / "texts.jsonl", {"room_type": "Bedroom", "text": "a desk", "counts": {"desk": 1}})
    options = [
        "--training",
        rooms,
        "--seeds",
        1,
        "--pictured",
        1,
        "--pixels",
        32,
        "--described",
        1,
        "--descriptions",
        written,
    ]
    command = list(map(str, ["evaluate", rooms, "--out", tmp_path / "out", *options]))
    assert main(command) == 0
    printed = capsys.readouterr()
    cells = {row.split("|")[1].strip(): row.split("|")[2].strip() for row in printed.out.splitlines()}
    assert cells["FID"] == "" and "FID is left empty" in printed.err and float(cells["CLIP-FID"]) > 0
    assert cells["Sound with the vetoes"] == cells["Written descriptions: named pieces"] == "100.0%"
    assert {path.stem for path in (tmp_path / "out").glob("*.png")} == {
        "completion",
        "categories",
        "pairs",
        "rooms",
        "nearest",
    }
    assert json.loads((tmp_path / "out/results.json").read_text())["version"] == 1
    assert main(command) == 1 and "is not empty" in capsys.readouterr().err
