import json
from dataclasses import replace
from itertools import pairwise
from random import Random

import numpy as np
import pytest
import torch
from helpers import BEDROOM, read_lines, rectangle, room, write_lines
from torch.nn.functional import pad

from clip_layout_addon.app.cli import main
from clip_layout_addon.app.commands import rooms as room_commands
from clip_layout_addon.app.worker import parallel
from clip_layout_addon.domain.brief import Brief
from clip_layout_addon.domain.errors import RoomRefused
from clip_layout_addon.domain.kinds import KIND_NUMBERS
from clip_layout_addon.networks.cache import Cache
from clip_layout_addon.networks.tokens import PADDING, Tokens, encode, kind_ids, shell_of
from clip_layout_addon.rules.site import Site
from clip_layout_addon.sampling.engine import Engine
from clip_layout_addon.training.designer.recipes import random_plan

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
    model, library, site = engine.model, engine.library, Site(PLANS[0])
    shell, pieces = shell_of(site), list(map(site.to_site, alone[0].room.objects))
    first, last, boxes = len(shell), len(shell) + len(pieces), torch.from_numpy(encode(shell + pieces))[None]
    kinds, room_type = torch.tensor([kind_ids(shell, pieces, KIND_NUMBERS)]), torch.tensor([1])
    styles = torch.cat([torch.zeros(first, 512), library.centred[[library.rows[p.asset] for p in pieces]]])[None]
    whole = model.read(
        Tokens(boxes, kinds, styles[:, first:], room_type, torch.tensor([0.4]), first), torch.arange(len(pieces) + 1)
    )

    cache, row = Cache(model, room_type, torch.tensor([0.4]), slots=4), torch.tensor([0])
    for start, end in pairwise([0, first + 1, *range(first + 4, last + 1)]):
        padded = pad(boxes[:, start:end], (0, 0, 0, 2)), pad(kinds[:, start:end], (0, 2), value=PADDING)
        cache.extend(row, start, *padded, model.style_input(pad(styles[:, start:end], (0, 0, 0, 2))))
        reading = cache.reading(row, end)
        for found, wanted in (
            (reading.steps[:, 0], whole.steps[:, end - first]),
            (reading.states, whole.states[:, :end]),
            (reading.views[:, 0], whole.views[:, end - first, :end]),
        ):
            torch.testing.assert_close(found, wanted, atol=1e-3, rtol=1e-3)


def assert_same_but_for_rounding(results, others):
    for result, other in zip(results, others, strict=True):
        pieces, theirs = result.room.objects, other.room.objects
        assert [piece.asset for piece in pieces] == [piece.asset for piece in theirs]
        np.testing.assert_allclose([piece.center for piece in pieces], [piece.center for piece in theirs], atol=0.002)


def test_each_room_of_a_batch_keeps_its_own_random_stream_and_its_own_error(engine, alone):
    closet = room(floor=rectangle(1, 1), openings=[])
    refused, *results = engine.furnish_many([(plan, 0) for plan in [closet, *PLANS[::-1], *PLANS]], Brief(seed=3))
    assert isinstance(refused, RoomRefused)
    assert_same_but_for_rounding(results, alone[::-1] + alone)


def test_described_rooms_can_be_batched(engine):
    brief = Brief(description="a desk under the window, no rug")
    results = engine.furnish_many([(room(), n) for n in (0, 1)], brief)
    assert_same_but_for_rounding(results[1:], [engine.furnish(room(), brief, variant=1)])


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
    assert figures["sound, of the first 4"]["value"] == 100
    assert figures["rooms a second"]["value"] > 0


@pytest.mark.parametrize("device", ACCELERATORS)
def test_an_accelerator_furnishes_as_the_cpu_does(device, alone):
    """Its rounding differs, so a layout may go another way after a few pieces."""
    results = Engine(device=device).furnish_many([(plan, 0) for plan in PLANS], Brief(seed=3))
    firsts = [[result.room.objects[0].asset for result in each] for each in (results, alone)]
    assert sum(a == b for a, b in zip(*firsts, strict=True)) >= len(PLANS) - 1
    assert all(len(result.room.objects) >= 5 for result in results)
