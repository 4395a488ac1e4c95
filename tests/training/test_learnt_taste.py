"""A taste that is learnt from the user's rooms, among the assets of their own library."""

from dataclasses import replace

import numpy as np
import pytest
import torch

from clip_layout_addon.domain.asset import Asset
from clip_layout_addon.domain.brief import Brief
from clip_layout_addon.domain.room import Room
from clip_layout_addon.library.index import Index, load_library, write_index
from clip_layout_addon.sampling import chooser
from clip_layout_addon.sampling.engine import Engine
from clip_layout_addon.training.recorded import RecordedCorpus

BEDS = [Asset(f"mine/bed-{n}", "bed", (1.6, 2.0, 1.0)) for n in range(6)]
WARDROBES = [Asset(f"mine/wardrobe-{n}", "wardrobe", (1.2, 0.6, 2.0)) for n in range(6)]
BEDROOM = Room(
    id="own", floor=[(0, 0), (4, 0), (4, 4), (0, 4)], room_type="bedroom", objects=[BEDS[0].at(2, 3, 0, 2.6)]
)


@pytest.fixture
def mine(tmp_path):
    write_index(tmp_path, Index(BEDS + WARDROBES, torch.randn(12, 512, generator=torch.Generator().manual_seed(0))))
    return str(tmp_path)


def test_the_rivals_of_a_piece_are_of_its_own_library(mine):
    library = load_library(["starter", mine])
    offered = RecordedCorpus([BEDROOM], library, True).batch(np.zeros(8, int), np.random.default_rng(0)).offered
    assert offered.sizes[offered.present].unique(dim=0).tolist() == [pytest.approx(BEDS[0].size)]
    assert offered.present.sum(dim=1).min() > 1


def test_plain_likeness_does_not_overrule_it(mine, monkeypatch):
    engine = Engine(libraries=[mine])
    engine.model.config = replace(engine.model.config, tasted=("mine",))

    def wardrobes(likeness):
        monkeypatch.setattr(chooser, "LIKENESS", likeness)
        return [engine.add(BEDROOM, "wardrobe", None, Brief(seed=seed)).room.objects[-1].asset for seed in range(4)]

    assert wardrobes(1000.0) == wardrobes(-1000.0)
