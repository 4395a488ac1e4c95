import gc
import json
from dataclasses import replace
from random import Random

import numpy as np
import pytest
import torch
from helpers import BEDROOM, read_lines, rectangle, room, write_lines

from clip_layout_addon.app.cli import main
from clip_layout_addon.app.commands import rooms as room_commands
from clip_layout_addon.app.worker import parallel
from clip_layout_addon.domain.brief import Brief
from clip_layout_addon.domain.errors import RoomRefused
from clip_layout_addon.networks.memory import Memory, read_on
from clip_layout_addon.networks.tokens import Tokens, encode, kind_ids
from clip_layout_addon.sampling.engine import Engine
from clip_layout_addon.sampling.filling import Filling
from clip_layout_addon.sampling.placing import Sampler
from clip_layout_addon.training.designer.plans import random_plan

PLANS = [replace(random_plan(Random(f"batching {n}")), id=n) for n in range(6)]
ACCELERATORS = [
    pytest.param("cuda", marks=pytest.mark.skipif(not torch.cuda.is_available(), reason="needs CUDA")),
    pytest.param("mps", marks=pytest.mark.skipif(not torch.backends.mps.is_available(), reason="needs MPS")),
]


@pytest.fixture(scope="module")
def alone(engine):
    return [engine.furnish(plan, Brief(seed=3)) for plan in PLANS]


@torch.no_grad()
def test_reading_one_piece_at_a_time_gives_what_training_reads(engine, alone):
    model, library, layout = engine.model, engine.library, alone[0].room
    sampler = Sampler(model, library, torch.Generator())
    proposer, pieces = sampler.proposer(sampler.site(PLANS[0])), layout.objects
    shell, parts = len(proposer.shell), proposer.shell + pieces
    boxes = torch.from_numpy(encode(parts, parts[0]))[None]
    kinds = torch.tensor([kind_ids(proposer.shell, pieces, proposer.kinds)])
    styles = torch.cat([torch.zeros(shell, 512), library.centred[[library.rows[p.asset] for p in pieces]]])[None]
    tokens = Tokens(boxes, kinds, styles[:, shell:], torch.tensor([proposer.room_type_id]), torch.tensor([0.4]), shell)
    whole = model.read(tokens, torch.arange(len(pieces) + 1))

    memory = Memory.stacked([Memory.blank(model, proposer.room_type_id, 0.4).with_space_for(len(parts))])
    for start, end in [(0, shell + 1), (shell + 1, shell + 4), *((n, n + 1) for n in range(shell + 4, len(parts)))]:
        read_on(model, memory, boxes[:, start:end], kinds[:, start:end], styles[:, start:end])
        for found, wanted in (
            (memory.sums[:, -1], whole.steps[:, end - shell]),
            (memory.states[:, :end], whole.states[:, :end]),
            (memory.views[:, :end], whole.views[:, end - shell, :end]),
        ):
            torch.testing.assert_close(found, wanted, atol=1e-3, rtol=1e-3)


def test_a_batch_gives_each_room_its_very_own_layout_and_error(engine, alone):
    closet = room(floor=rectangle(1, 1), openings=[])
    refused, *results = engine.furnish_many([(plan, 0) for plan in [closet, *PLANS[::-1], *PLANS]], Brief(seed=3))
    assert isinstance(refused, RoomRefused) and results == alone[::-1] + alone


def test_a_crash_in_one_room_leaves_no_other_paused(engine, monkeypatch):
    monkeypatch.setattr(Filling, "_finish", lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        engine.furnish_many([(plan, 0) for plan in PLANS[:3]], Brief(fullness=0))
    gc.collect()  # a paused room would end here, and put torch back into its inference mode
    assert not torch.is_inference_mode_enabled()


def test_described_rooms_can_be_batched(engine):
    brief = Brief(description="a desk under the window, no rug")
    assert engine.furnish_many([(room(), n) for n in (0, 1)], brief)[1] == engine.furnish(room(), brief, variant=1)


@torch.inference_mode()
def test_the_fit_test_on_tensors_drops_only_what_the_vetoes_would(engine, alone):
    sampler, dropped = Sampler(engine.model, engine.library, torch.Generator().manual_seed(0)), []
    for layout in (result.room for result in alone[:3]):
        proposer = sampler.proposer(sampler.site(layout))
        for piece in {piece.kind: piece for piece in layout.objects}.values():
            draws = proposer.poses(engine.library.by_id[piece.asset], 24, 1.0)
            dropped += [draw.site.veto(draw.piece) is not None for draw in draws if draw.misfit]
    assert len(dropped) > 100 and np.mean(dropped) > 0.99  # an ornament may still settle on another shelf


def test_several_workers_write_the_same_file_as_one(tmp_path, monkeypatch, capsys):
    for module in (parallel, room_commands):
        monkeypatch.setattr(module, "CHUNK", 2)
    source = write_lines(tmp_path / "in.jsonl", BEDROOM | {"id": "closet", "floor": rectangle(1, 1)}, BEDROOM)
    for workers in "12":
        assert (
            main(["furnish", str(source), "--out", str(tmp_path / workers), "--count", "3", "--workers", workers]) == 1
        )
        assert "closet: The room is too small" in capsys.readouterr().err
    assert (tmp_path / "1").read_text() == (tmp_path / "2").read_text()
    assert [bool(layout["objects"]) for layout in read_lines(tmp_path / "2")] == [False] * 3 + [True] * 3


def test_bench_reports_a_batch_beside_single_rooms(capsys):
    assert main(["bench", "--parts", "batch", "--batch", "4", "--quick", "--json"]) == 0
    figures = {figure["name"].strip(): figure for figure in json.loads(capsys.readouterr().out)["figures"]}
    assert figures["layouts that are the very same as the single ones"]["value"] == 100
    assert figures["rooms a second"]["value"] > 0


@pytest.mark.parametrize("device", ACCELERATORS)
def test_an_accelerator_furnishes_as_the_cpu_does(device, alone):
    """Its rounding differs, so a layout may go another way after a few pieces."""
    results = Engine(device=device).furnish_many([(plan, 0) for plan in PLANS], Brief(seed=3))
    firsts = [[result.room.objects[0].asset for result in each] for each in (results, alone)]
    assert sum(a == b for a, b in zip(*firsts, strict=True)) >= len(PLANS) - 1
    assert all(len(result.room.objects) >= 5 for result in results)
