"""Networks know kinds and room types by name, so training can add some."""

import ast
import shutil
from dataclasses import replace

import numpy as np
import pytest
import torch
from helpers import BEDROOM, ROOT, kinds, python, read_lines, rectangle, room, starter, write_lines
from released import RELEASED

from clip_layout_addon.domain.asset import Asset
from clip_layout_addon.domain.errors import ClipLayoutError
from clip_layout_addon.domain.kinds import KINDS
from clip_layout_addon.domain.room_types import ROOM_TYPES
from clip_layout_addon.library.index import Index, write_index
from clip_layout_addon.networks.checkpoint import checkpoint_path, load_checkpoint, save_checkpoint
from clip_layout_addon.networks.growing import with_names
from clip_layout_addon.networks.presets import build, configured
from clip_layout_addon.networks.tokens import SHELL_KINDS
from clip_layout_addon.sampling.engine import Engine
from clip_layout_addon.training import trainer
from clip_layout_addon.training.corpus import GeneratedCorpus
from clip_layout_addon.training.examples import generate
from clip_layout_addon.training.loss import losses
from clip_layout_addon.training.recipes import losses_of
from clip_layout_addon.training.recorded import RecordedCorpus
from clip_layout_addon.training.state import STATE, Run
from clip_layout_addon.training.styles import Styles

CPU = torch.device("cpu")
TINY = RELEASED / "checkpoint.safetensors"
STUDY = replace(room(room_type="library"), objects=[starter("desk-140", 2, 3.4), starter("chair-45", 2, 2.8, 3.14)])


@pytest.fixture(scope="module")
def corpus(engine):
    return GeneratedCorpus(generate(range(4), False, []), Styles(engine.library))


def smaller(model):
    """Without desks and studies, and with the other names backwards."""
    names = model.config.kinds, model.config.room_types
    return with_names(model, *(tuple(name for name in each[::-1] if name not in ("desk", "library")) for each in names))


@pytest.mark.parametrize("preset", ["default", "paper", "atiss", "sceneformer", "sceneformer-single"])
@torch.no_grad()
def test_the_order_of_a_networks_names_changes_no_loss(corpus, preset):
    torch.manual_seed(0)
    model = build(configured(preset, small=True)).eval()
    backwards = with_names(model, model.config.kinds[::-1], model.config.room_types[::-1])
    before, after = (losses_of(m, CPU)(corpus, np.arange(4), np.random.default_rng(0), 0) for m in (model, backwards))
    torch.testing.assert_close(after, before, atol=1e-4, rtol=1e-4)


def test_growing_keeps_each_row_under_its_name_and_stopping_last():
    old = load_checkpoint(checkpoint_path("default"))
    new = with_names(old, (*old.config.kinds, "piano"), ("music_room", *old.config.room_types))
    stop, logits = old.config.stop, new.kind_out[-1].weight
    assert torch.equal(logits[[*range(stop), stop + 1]], old.kind_out[-1].weight)
    assert torch.equal(logits[stop], logits[:stop].mean(dim=0))
    assert torch.equal(new.kind_in.weight[: len(SHELL_KINDS) + stop], old.kind_in.weight)
    assert torch.equal(new.taste.liking[1:], old.taste.liking) and torch.equal(
        new.taste.telling[:-1], old.taste.telling
    )


def test_a_checkpoint_with_fewer_names_in_another_order_furnishes(tmp_path):
    save_checkpoint(tmp_path / "small", smaller(load_checkpoint(checkpoint_path("default"))), {})
    furnished = Engine(str(tmp_path / "small"), device="cpu").furnish(replace(room(), objects=STUDY.objects[:1])).room
    assert {"desk", "bed", "nightstand"} <= set(kinds(furnished))


@pytest.mark.parametrize("first", [TINY, checkpoint_path("sceneformer")], ids=["default", "sceneformer"])
@pytest.mark.parametrize("own", [[], [STUDY] * 301], ids=["generated", "own"])
def test_training_adds_the_names_that_a_checkpoint_lacks(tmp_path, monkeypatch, first, own):
    monkeypatch.setattr(trainer, "customs_in", lambda rooms, library, read=trainer.customs_in: read(rooms[:1], library))
    start = smaller(load_checkpoint(first))
    start.config = replace(start.config, customs={})
    save_checkpoint(tmp_path / "start", start, {})
    # Holding a family out trains the taste anew.
    run = Run(rooms=3, steps=1, seed=0, hold_out="industrial", learning_rate=1e-9, batch=2)
    trainer.train(tmp_path / "grown", run, CPU, tmp_path / "start", own=own)

    grown = load_checkpoint(tmp_path / "grown")
    assert grown.config.kinds[: start.config.stop] == start.config.kinds and set(grown.config.kinds) == set(KINDS)
    assert "library" in grown.config.room_types and (own or set(grown.config.room_types) == set(ROOM_TYPES))
    kept = dict(with_names(grown, start.config.kinds, start.config.room_types).named_parameters())
    for name, value in start.named_parameters():
        if own or not name.startswith("taste."):
            torch.testing.assert_close(kept[name], value, atol=1e-6, rtol=0)


@torch.no_grad()
def test_a_kind_that_no_library_has_teaches_its_size_and_place(engine, monkeypatch):
    monkeypatch.delitem(engine.library.of_kind, "desk")
    study = replace(STUDY, objects=[replace(STUDY.objects[0], asset=None), starter("other-basket", 1, 1)])
    corpus = RecordedCorpus([study], engine.library)
    corpus.arrays["labels"][-1, 1] = corpus.arrays["labels"][-2, 1]  # the basket is the desk's stand-in too
    batch = corpus.batch(np.zeros(1, int), np.random.default_rng(0), engine.model.config)
    assert batch.offered.piece_sizes[0, 0].tolist() == pytest.approx(study.objects[0].size)
    assert losses(engine.model, batch, CPU)["asset"] < 100


@pytest.mark.parametrize("version", [2, 3])
def test_an_unfinished_run_goes_on_after_the_tables_have_grown(tmp_path, monkeypatch, version):
    for part in ("state", "corpus"):
        shutil.copy(RELEASED / f"unfinished.safetensors.{part}", tmp_path / f"run.{part}")

    def resume():
        trainer.train(tmp_path / "run", Run(6, 4, 0, batch=2), CPU, TINY)

    def interrupt(*_):
        raise KeyboardInterrupt

    if version == 3:
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(trainer, "_validate", interrupt)
            resume()
    begun = STATE.read_header(tmp_path / "run.state")[1]
    monkeypatch.setattr(trainer, "KINDS", [*KINDS, "piano"])
    monkeypatch.setattr(trainer, "ROOM_TYPES", [*ROOM_TYPES, "music_room"])
    resume()
    assert begun["version"] == version and load_checkpoint(tmp_path / "run").config == load_checkpoint(TINY).config


def test_a_validation_room_of_a_type_that_is_not_trained_is_refused(tmp_path):
    with pytest.raises(ClipLayoutError, match="validation room is a bedroom"):
        trainer.train(tmp_path / "out", Run(1, 1, 0), CPU, own=[STUDY], validation=[room()])


def append_row(path, table, row):
    lines = path.read_text(encoding="utf-8").splitlines()
    assignments = (node for node in ast.parse("\n".join(lines)).body if isinstance(node, ast.Assign))
    end = next(node.end_lineno for node in assignments if ast.unparse(node.targets[0]) == table)
    path.write_text("\n".join([*lines[: end - 1], row, *lines[end - 1 :]]), encoding="utf-8")


def test_a_row_in_each_table_is_all_that_a_new_kind_and_room_type_need(tmp_path):
    package = shutil.copytree(ROOT / "clip_layout_addon", tmp_path / "clip_layout_addon")
    append_row(
        package / "domain/kinds/bathroom.py", "KINDS", '"piano": Kind((1.5, 0.6, 1.25), (1.2, 2.8), 2, "single"),'
    )
    music_room = '"music_room": RoomType("Music Room", 6, r"music ?room", (Need(("piano",)),)),'
    append_row(package / "domain/room_types/__init__.py", "ALL_ROOM_TYPES", music_room)

    def clip_layout(command):
        script = "import sys; from clip_layout_addon.app.cli import main; sys.exit(main())"
        done = python("-c", script, *command.split(), "--device", "cpu", cwd=tmp_path)
        assert done.returncode == 0, done.stderr

    def music(depth, pieces):
        return BEDROOM | {"room_type": "Music room", "floor": rectangle(4.4, depth), "objects": pieces}

    piano = Asset("pianos/upright", "piano", (1.5, 0.6, 1.25))
    (tmp_path / "pianos").mkdir()
    write_index(tmp_path / "pianos", Index([piano], torch.randn(1, 512, generator=torch.Generator().manual_seed(0))))
    upright = {"kind": "piano", "asset": piano.id, "size": piano.size, "yaw": 0}
    rooms = [music(depth, [upright | {"center": [2, depth - 0.3, 0.625]}]) for depth in (3.2, 3.6, 4.0)]
    write_lines(tmp_path / "mine.jsonl", *rooms)
    write_lines(tmp_path / "empty.jsonl", music(3.8, []))

    clip_layout("train mine.jsonl --start default --library pianos --steps 6 --rooms 4 --batch 2 --out grown")
    clip_layout("furnish empty.jsonl --model grown --library starter --library pianos --out layouts.jsonl")

    (layout,) = read_lines(tmp_path / "layouts.jsonl")
    assert layout["room_type"] == "music_room"
    assert [piece["asset"] for piece in layout["objects"] if piece["kind"] == "piano"] == [piano.id]
    grown, default = load_checkpoint(tmp_path / "grown"), load_checkpoint(checkpoint_path("default"))
    assert grown.config.kinds[-1] == "piano" and grown.config.room_types == (*default.config.room_types, "music_room")
    untrained = with_names(default, grown.config.kinds, grown.config.room_types)
    for table in ("kind_in", "room_type_in"):
        learnt = getattr(grown, table).weight[-1] - getattr(untrained, table).weight[-1]
        assert learnt.abs().max() > 5e-4, "more than half precision rounds away"
