"""The papers' own networks."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest
import torch
from helpers import kinds, room, starter

from clip_layout_addon.domain.brief import Brief
from clip_layout_addon.domain.errors import ClipLayoutError
from clip_layout_addon.domain.kinds import KINDS
from clip_layout_addon.evaluation.soundness import is_sound
from clip_layout_addon.networks.checkpoint import CHECKPOINT
from clip_layout_addon.networks.names import PRESET_NAMES
from clip_layout_addon.networks.papers.sceneformer import COLUMNS
from clip_layout_addon.networks.presets import PRESETS, build, configured
from clip_layout_addon.networks.tokens import SHELL_KINDS
from clip_layout_addon.rules.site import Site
from clip_layout_addon.sampling.batch import Setup
from clip_layout_addon.sampling.engine import Engine
from clip_layout_addon.training import trainer
from clip_layout_addon.training.baselines import frequency_order
from clip_layout_addon.training.corpus import GeneratedCorpus
from clip_layout_addon.training.descriptions import describe
from clip_layout_addon.training.examples import generate
from clip_layout_addon.training.styles import Styles

CPU = torch.device("cpu")


@pytest.fixture(scope="module")
def corpus(engine):
    return GeneratedCorpus(generate(range(40), False, []), Styles(engine.library))


@pytest.mark.parametrize("preset", PRESET_NAMES)
def test_each_preset_trains_in_mixed_precision_and_proposes(tmp_path, monkeypatch, preset):
    monkeypatch.setattr(trainer, "mixed_precision", lambda device: torch.bfloat16)
    trainer.train(tmp_path / "weights", trainer.Run(3, 1, 0, preset=preset, small=True, batch=2), CPU)
    header = CHECKPOINT.read(tmp_path / "weights")[1]
    assert (header["preset"], header["clip"]) == (preset, "ViT-B-32-quickgelu/openai")
    engine, begun = Engine(str(tmp_path / "weights"), device="cpu"), replace(room(), objects=[starter("bed-160", 2, 2)])
    text = "The room has a bed and a desk." * engine.reads_text
    layouts = [engine.furnish(begun, Brief(seed=seed, raw=True, most=2, description=text)).room for seed in range(6)]
    assert all(layout.objects[0] == begun.objects[0] for layout in layouts)
    assert max(len(layout.objects) for layout in layouts) in (2, 3)


def test_the_published_sizes():
    assert tuple(PRESETS) == PRESET_NAMES
    with torch.device("meta"):
        four, single = (build(PRESETS[name]) for name in ("sceneformer", "sceneformer-single"))
        assert [(len(stage.blocks), stage.norm.weight.numel()) for stage in four.stages] == [
            (8, 256),
            (8, 256),
            (8, 1024),
            (8, 256),
        ]
        assert four.stages[0].memory(torch.zeros(1, 1, 512, 512)).shape == (1, 256, 256)
    weights = [sum(value.numel() for value in model.parameters()) for model in (four, single)]
    assert weights[1] == pytest.approx(weights[0], rel=0.15)


@pytest.mark.parametrize("preset", ["sceneformer", "sceneformer-single", "sceneformer-text"])
@torch.no_grad()
def test_drafts_get_the_logits_of_training_whatever_the_cache_has_read(preset):
    torch.manual_seed(0)
    model, room_type = build(configured(preset, small=True)).eval(), torch.tensor([1])
    condition = torch.rand(1, 40, 768) if model.config.text else torch.rand(1, 1, 64, 64)
    rows, drafts = torch.randint(20, (4, 8)), torch.randint(20, (2, 8))
    for column in COLUMNS:
        stage, unfinished = model.stage_of(column), drafts * (torch.arange(8) < column)
        cache = stage.new_cache(memory := stage.memory(condition))
        for placed in (rows[:0], rows[:2], rows[:3], rows[[0, 3, 1, 2]], rows[:1]):
            whole = stage(
                torch.stack([torch.cat([placed, draft[None], rows]) for draft in drafts]),
                room_type,
                None if memory is None else memory.expand(2, -1, -1),
            )
            found = stage.next(column, placed, unfinished, room_type, cache)
            torch.testing.assert_close(found, whole[column][:, len(placed)], atol=1e-4, rtol=0)


def test_a_sequence_has_the_openings_and_then_the_most_frequent_kinds(corpus):
    config = replace(PRESETS["sceneformer"], order=frequency_order(corpus, furniture_first=False))
    sketch = corpus.sketch(0, np.random.default_rng(0))[0].cornered(np.zeros(2))
    rows, order = config.quantised(sketch.kinds, sketch.boxes, sketch.room_type), config.order[sketch.room_type]
    labels = corpus.arrays["labels"][np.repeat(corpus.room_types, corpus.rooms[:, :2].sum(axis=1)) == sketch.room_type]
    counts = [(labels[:, 0] == [*SHELL_KINDS, *KINDS].index(kind)).sum() for kind in order]
    assert counts == sorted(counts, reverse=True) and "decor" in config.order["living_room"][:2]
    assert (rows[: sketch.openings, 0] > config.stop).all()
    ranks = [order.index(list(KINDS)[kind]) for kind in rows[sketch.openings :, 0]]
    assert ranks == sorted(ranks) and rows[:, 1].max() < 360 and rows[:, 2:].max() < 256


def test_descriptions_follow_the_appendix():
    pieces = [starter("bed-160", 0, 0), *(starter("nightstand-48", x, 0.85) for x in (-1.1, 1.1))]
    texts = {describe(pieces, Random(seed)).text for seed in range(200)}
    assert "In the room we see a bed and two nightstands." in texts
    assert "The room has a bed and a nightstand. There is a second nightstand to the right of the bed." in texts
    assert not any("the nightstand" in text for text in texts)


@pytest.mark.parametrize("room_type", ["bedroom", "living_room", "library"])
def test_the_bundled_sceneformer_makes_sound_rooms(room_type):
    engine = Engine("SceneFormer", device="cpu")
    furnished = engine.furnish(room(room_type=room_type)).room
    assert is_sound(furnished) and len(furnished.objects) > 5
    assert kinds(engine.add(room(room_type=room_type), "bookcase", None, Brief()).room) == ["bookcase"]


def test_the_bundled_text_model_follows_its_text():
    engine = Engine("sceneformer-text", device="cpu")

    def count(kind, text):
        return sum(
            kind in kinds(engine.furnish(room(), Brief(seed=n, raw=True, most=3, description=text)).room)
            for n in range(4)
        )

    assert count("wardrobe", "The room has a bed, a nightstand and a wardrobe.") >= 3
    assert count("wardrobe", "The room has a bed and two nightstands.") <= 1
    with pytest.raises(ClipLayoutError, match="Give one with --describe"):
        engine.furnish(room())


@torch.inference_mode()
def test_the_paper_blends_the_prompt_into_its_embedding(engine):
    class Guide:
        embedding, leads = engine.library.embeddings[0], True

    torch.manual_seed(0)
    model = build(configured("paper", small=True)).eval()

    def logits(guide):
        sampler, candidates = Setup(model, engine.library, guide).sampler([(Site(room()), 0)])
        sampler.proposer.read(candidates)
        return sampler.proposer.fits(candidates, ["bed"])[0]

    before, after = logits(None), logits(Guide)
    assert int((after - 0.65 * before).argmax()) in (0, 1)  # two sizes of one bed share their embedding


def test_a_preset_without_weights_says_how_to_get_some():
    with pytest.raises(ClipLayoutError, match="train --preset atiss"):
        Engine("atiss")
