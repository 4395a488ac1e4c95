from dataclasses import replace

import numpy as np
import pytest
import torch

from clip_layout_addon.domain.errors import ClipLayoutError
from clip_layout_addon.domain.kinds import CARRIED, KINDS
from clip_layout_addon.library.starter import DESIGNS
from clip_layout_addon.networks.checkpoint import load_checkpoint
from clip_layout_addon.networks.mixture import Mixture
from clip_layout_addon.networks.tokens import SHELL_KINDS
from clip_layout_addon.training import trainer
from clip_layout_addon.training.corpus import GeneratedCorpus
from clip_layout_addon.training.examples import generate
from clip_layout_addon.training.loss import anchor_labels, losses
from clip_layout_addon.training.styles import Styles

CPU = torch.device("cpu")


@pytest.fixture(scope="module")
def batch(engine):
    return GeneratedCorpus(generate(range(10**8, 10**8 + 24), True, []), Styles(engine.library)).batch(
        np.arange(24), np.random.default_rng(0)
    )


def test_the_index_holds_the_starter_catalogue(engine):
    assert engine.library.by_id == {name: design.asset for name, design in DESIGNS.items()}
    assert all(a.tags == DESIGNS[a.id].asset.tags and engine.library.roles(a.id) for a in engine.library.assets)
    assert engine.library.of_kind.keys() == set(KINDS)


def test_a_family_that_is_held_out_is_in_no_training_room(engine):
    rows = Styles(engine.library, held_out="industrial").rows
    families = {DESIGNS[engine.library.assets[row].id].family for row in rows.ravel()}
    assert len(families) == 11 and "industrial" not in families


@torch.no_grad()
def test_a_step_sees_neither_later_pieces_nor_the_order_of_earlier_ones(engine, batch):
    tokens, shell = batch.tokens, batch.tokens.shell
    order = [2, 0, 1]
    columns = [*range(shell), *(shell + n for n in order)]
    shuffled = replace(
        tokens, boxes=tokens.boxes[:, columns], kinds=tokens.kinds[:, columns], styles=tokens.styles[:, order]
    )
    all_steps, one_step = engine.model.read(tokens, torch.arange(6)), engine.model.read(shuffled, torch.tensor([3]))
    torch.testing.assert_close(all_steps.steps[:, 3], one_step.steps[:, 0], atol=1e-3, rtol=1e-3)


@torch.no_grad()
def test_anchors_follow_from_geometry(engine, batch):
    names, tokens = [*SHELL_KINDS, *engine.model.config.kinds], batch.tokens
    carried = engine.model.are((tokens.kinds[:, tokens.shell :] - len(SHELL_KINDS)).clamp(min=0), CARRIED)
    anchors = anchor_labels(engine.model.read(tokens, torch.arange(batch.offered.slots.shape[1] + 1)), carried)
    in_order = batch.given == 0
    pairs = torch.stack([tokens.kinds[:, tokens.shell :], tokens.kinds.gather(1, anchors)], -1)[in_order].flatten(0, 1)
    found = {(names[piece], names[anchor]) for piece, anchor in pairs.tolist() if piece >= 0}
    assert {anchor for piece, anchor in found if piece in ("bed", "wardrobe", "wall_art", "curtain")} == {"wall"}
    assert "tv_stand" in {anchor for piece, anchor in found if piece == "tv"} <= {"tv_stand", "dresser", "wall"}
    assert {anchor for piece, anchor in found if piece == "coffee_table"} == {"sofa"}


@torch.no_grad()
def test_the_bundled_weights_predict_unseen_rooms(engine, batch):
    loss = losses(engine.model, batch, CPU)
    assert loss["kind"] < 0.8 and loss["rise"] < -2 and loss["anchor"] < 1 and loss["ahead"] < -2


def test_the_mixture_is_a_density_that_its_samples_follow():
    mixture = Mixture(torch.tensor([0.25, 0.75]).log(), torch.tensor([-1.0, 1.0]), torch.tensor([0.05, 0.1]))
    grid = torch.linspace(-4, 4, 8001)
    assert torch.trapezoid(mixture.log_prob(grid).exp(), grid) == pytest.approx(1, abs=1e-3)
    many = Mixture(*(values.expand(4000, 2) for values in (mixture.logits, mixture.means, mixture.spreads)))
    assert many.sample(torch.Generator().manual_seed(0), 1.0).mean() == pytest.approx(0.5, abs=0.05)


def test_a_stopped_run_resumes_to_the_same_weights(tmp_path, monkeypatch):
    run = trainer.Run(rooms=12, steps=4, seed=0)
    monkeypatch.setattr(trainer, "SAVE_EVERY", 2)
    trainer.train(tmp_path / "whole", run, CPU)

    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(trainer, "_validate", interrupt)
        trainer.train(tmp_path / "resumed", run, CPU)
    with pytest.raises(ClipLayoutError, match="unfinished run"):
        trainer.train(tmp_path / "resumed", replace(run, steps=5), CPU)
    trainer.train(tmp_path / "resumed", run, CPU)

    torch.testing.assert_close(*(load_checkpoint(tmp_path / name).state_dict() for name in ("whole", "resumed")))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["resumed", "whole"]
