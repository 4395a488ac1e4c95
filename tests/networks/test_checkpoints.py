"""Checkpoints, training states and corpora that must be refused."""

import json
import shutil
from dataclasses import asdict, fields

import pytest
import torch
from helpers import ROOT, python
from released import RELEASED
from safetensors.torch import save_file

from clip_layout_addon.domain.errors import ClipLayoutError
from clip_layout_addon.networks import checkpoint
from clip_layout_addon.networks.checkpoint import CHECKPOINT, checkpoint_path, load_checkpoint
from clip_layout_addon.networks.presets import PRESETS, build, configured
from clip_layout_addon.networks.storage import Format, shapes_of
from clip_layout_addon.networks.stored_config import RANGES, parse_config, weight_shapes
from clip_layout_addon.training import trainer
from clip_layout_addon.training.state import CORPUS, STATE, Run

TINY = RELEASED / "checkpoint.safetensors"


def stored(config):
    return json.loads(json.dumps({name: value for name, value in asdict(config).items() if name != "preset"}))


def never(*_):
    pytest.fail("It was not refused from its header")


@pytest.fixture
def resume(tmp_path):
    """Goes on with the released run, whose files are `run.state` and `run.corpus`."""
    for part in ("state", "corpus"):
        shutil.copy(RELEASED / f"unfinished.safetensors.{part}", tmp_path / f"run.{part}")
    return lambda: trainer.train(tmp_path / "run", Run(6, 4, 0, batch=2), torch.device("cpu"), TINY)


def test_wrong_checkpoints_are_refused_by_name(tmp_path):
    (tmp_path / "cut").write_bytes(checkpoint_path("default").read_bytes()[:50_000])
    save_file({"a": torch.zeros(1)}, tmp_path / "foreign")
    save_file({}, tmp_path / "future", {"clip_layout": json.dumps({"format": "checkpoint", "version": 9})})
    save_file({}, tmp_path / "list", {"clip_layout": "[]"})
    weights, header = CHECKPOINT.read(checkpoint_path("sceneformer"))
    (tmp_path / "flipped").write_bytes(checkpoint_path("sceneformer").read_bytes()[:-2] + b"\x01\x02")
    for name, change in (
        ("odd", {"preset": "diffuscene"}),
        ("mixed", {"preset": "default"}),
        ("clip", {"clip": "L-14"}),
    ):
        CHECKPOINT.write(tmp_path / name, weights, header | change)
    for name, message in (
        ("flipped", "checksum"),
        ("odd", "diffuscene"),
        ("mixed", "damaged"),
        ("clip", "CLIP L-14"),
        ("cut", "damaged"),
        ("foreign", "not a CLIP-Layout"),
        ("list", "not a CLIP-Layout"),
        ("future", "version 9.*Update"),
    ):
        with pytest.raises(ClipLayoutError, match=f"{name} .*{message}"):
            load_checkpoint(tmp_path / name)


@pytest.mark.parametrize("version", [1, 2])
def test_a_checkpoint_that_was_never_released_is_refused(tmp_path, version):
    weights, header = CHECKPOINT.read(TINY)
    CHECKPOINT.write(tmp_path / "old", weights, header | {"version": version})
    with pytest.raises(ClipLayoutError, match=f"checkpoint of version {version}; .* version 3.*train it again"):
        load_checkpoint(tmp_path / "old")


@pytest.mark.parametrize("kind, part, version", [(STATE, "state", 1), (CORPUS, "corpus", 1), (CORPUS, "corpus", 2)])
def test_a_run_that_was_never_released_is_refused_and_kept(tmp_path, resume, kind, part, version):
    tensors, header = kind.read(path := tmp_path / f"run.{part}")
    kind.write(path, tensors, header | {"version": version})
    before = path.read_bytes()
    with pytest.raises(ClipLayoutError, match=f"{part} of version {version}; .*Delete it"):
        resume()
    assert path.read_bytes() == before


@pytest.mark.parametrize("preset", PRESETS)
def test_a_false_size_is_refused_before_weights_are_read_or_made(tmp_path, monkeypatch, preset):
    config = configured(preset, small=True)
    assert parse_config(preset, stored(PRESETS[preset])) == PRESETS[preset]
    weights = {name: torch.zeros(shape, dtype=torch.uint8) for name, shape in weight_shapes(config).items()}
    assert shapes_of(weights) == shapes_of(build(config).state_dict())
    numbers = [field.name for field in fields(config) if type(getattr(config, field.name)) in (int, float)]
    assert set(numbers) <= RANGES.keys()

    monkeypatch.setattr(checkpoint, "build", never)
    monkeypatch.setattr(Format, "read", never)
    impossible = [{name: value} for name in numbers for value in (10**9, -1, "8", float("nan"))]
    impossible += [{name: ["bed"] * 100_000} for name in ("kinds", "room_types")]
    impossible += [{"floor_layers": [10**9]}, {"floor_layers": [1] * 1000}, {"heads": 3}, {"kinds": "bed"}]
    impossible += [{"customs": {"bedroom": 1}}, {"customs": {"bedroom": {"optional": [1]}}}]
    for claim in impossible:
        CHECKPOINT.write(tmp_path / "claimed", {}, {"preset": preset, "config": stored(config) | claim})
        with pytest.raises(ClipLayoutError, match=f"claimed is damaged: .*{next(iter(claim))}"):
            load_checkpoint(tmp_path / "claimed")
    for claim in ({name: 16_384 for name in numbers if "width" in name}, {"room_types": ["bedroom"] * 900}):
        CHECKPOINT.write(tmp_path / "claimed", weights, {"preset": preset, "config": stored(config) | claim})
        with pytest.raises(ClipLayoutError, match="claimed is damaged: its weights do not match its configuration"):
            load_checkpoint(tmp_path / "claimed")


def test_checking_a_header_does_not_load_torchs_compiler(tmp_path):
    weights, header = CHECKPOINT.read(TINY)
    CHECKPOINT.write(tmp_path / "wide", weights, header | {"config": header["config"] | {"width": 8192}})
    script = """
import pathlib, sys
from clip_layout_addon.domain.errors import ClipLayoutError
from clip_layout_addon.networks.checkpoint import load_checkpoint
try:
    load_checkpoint(pathlib.Path(sys.argv[1]))
except ClipLayoutError as error:
    print(error, "torch._dynamo" in sys.modules)
"""
    done = python("-c", script, tmp_path / "wide", cwd=ROOT)
    assert done.stdout.endswith("its weights do not match its configuration False\n"), done.stderr


@pytest.mark.parametrize(
    "tensors, header",
    [
        ({"kind_in.weight": torch.zeros(30, 4096)}, {}),
        ({"optimiser/0/exp_avg": torch.zeros(1)}, {}),
        ({"optimiser/999999/step": torch.zeros(())}, {}),
        ({}, {"step": 10**12}),
        ({}, {"run": {"width": 10**9}}),
    ],
)
def test_a_false_training_state_is_refused_from_its_header(tmp_path, monkeypatch, resume, tensors, header):
    true_tensors, true_header = STATE.read(tmp_path / "run.state")
    STATE.write(tmp_path / "run.state", true_tensors | tensors, true_header | header)
    read = Format.read
    monkeypatch.setattr(Format, "read", lambda kind, path: never() if kind == STATE else read(kind, path))
    with pytest.raises(ClipLayoutError, match=r"run\.state is damaged.*Delete it"):
        resume()
