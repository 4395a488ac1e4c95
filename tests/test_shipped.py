"""A zip holds all that the add-on runs and nothing else, and is the one for this computer."""

import ast
import json
import re
import sys
from importlib.metadata import packages_distributions, requires
from pathlib import PurePosixPath

import build_extension
import extension_wheels
import pytest
from drawn import flat_file
from extension_sources import package_files
from helpers import python
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from clip_layout_addon.networks import flavours

# All that the worker uses a package for, in a Python where the packages in sys.argv[1] seem not to be installed.
WITHOUT_THEM = """
import json, sys
from pathlib import Path
absent, weights, drawing = json.loads(sys.argv[1]), Path(sys.argv[2]), Path(sys.argv[3])
sys.modules |= dict.fromkeys(set(absent) - set(sys.modules))
import clip_layout_addon as api, clip_layout_addon.app.worker.server, clip_layout_addon.library.indexing
from clip_layout_addon.networks import checkpoint, clip, clip_weights
clip_weights.BUNDLED = weights
assert clip.TextEncoder(clip_weights.find_clip_weights())(["a sofa"]).shape == (1, 512)
room = api.Furnisher().furnish(api.read_drawing(drawing)[1]).room
for suffix in (".pdf", ".svg", ".png"):
    api.write_plan(drawing.with_suffix(suffix), [room])
checkpoint.load_checkpoint(checkpoint.checkpoint_path("sceneformer"))
print(json.dumps([name for name, module in sys.modules.items() if module]))
"""
# CUDA's libraries are no modules, open_clip's tokenizer is loaded by its path, and Windows has no time zones.
LOADED_OTHERWISE = re.compile(r"nvidia-.*|cuda-toolkit|open-clip-torch|tzdata")


def test_the_zip_has_every_module_that_it_imports_and_none_of_the_command_lines():
    files = package_files()
    for name, path in files.items():
        tree = ast.parse(path.read_bytes() if path.suffix == ".py" else "")
        for node in (node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom) and node.level):
            module = PurePosixPath(name).parents[node.level - 1].joinpath(*(node.module or "").split("."))
            assert {f"{module}.py", str(module / "__init__.py")} & files.keys(), f"{name} imports {module}"
    by_name = ("app/worker/server", "blender/importing/service", "blender/render/service", "library/things/belongings")
    assert {f"{name}.py" for name in by_name} | {"data/models/default.safetensors"} <= files.keys()
    others = ("evaluation/", "app/bench/", "app/commands/", "app/cli", "training/front/", "training/trainer")
    assert not [name for name in files if name.startswith(others) or "__pycache__" in name]


def shipped_packages():
    pending, shipped = extension_wheels.requirements(), {"numpy"}
    while pending:
        need = pending.pop()
        if (name := canonicalize_name(need.name)) not in extension_wheels.UNUSED:
            shipped.add(name)
            pending += [
                each
                for each in map(Requirement, requires(name) or [])
                if not each.marker or any(each.marker.evaluate({"extra": extra}) for extra in ("", *need.extras))
            ]
    return shipped


def test_the_worker_runs_on_the_zips_wheels_and_loads_each(clip_weights, tmp_path):
    shipped = shipped_packages()
    owners = {module: set(map(canonicalize_name, names)) for module, names in packages_distributions().items()}
    absent = [module for module, names in owners.items() if not names & {*shipped, "clip-layout"}]
    assert {"huggingface_hub", "timm", "trimesh"} <= set(absent)
    done = python("-c", WITHOUT_THEM, json.dumps(absent), clip_weights, flat_file(tmp_path / "flat.dxf"))
    assert done.returncode == 0, done.stderr
    loaded = {name for module in json.loads(done.stdout) for name in owners.get(module, ())}
    assert not [name for name in shipped - loaded if not LOADED_OTHERWISE.fullmatch(name)], "Add them to UNUSED"


@pytest.fixture
def built(monkeypatch, tmp_path):
    """Builds on a stand-in computer. Returns the platform and the Python of each zip."""
    zips = []
    monkeypatch.setenv("BLENDER", str(tmp_path / "blender"))
    for name in ("shrink", "find_clip_weights", "wheels_for"):
        monkeypatch.setattr(build_extension, name, lambda *_: None)
    monkeypatch.setattr(build_extension, "write_zip", lambda _, flavour, *__: zips.append(flavour))
    monkeypatch.setattr(build_extension, "write_full_zip", lambda _, *target: zips.append(" ".join(target[:2])))

    def build(options="", on="linux-x64", card=False):
        zips.clear()
        monkeypatch.setattr(extension_wheels, "default_environment", lambda: extension_wheels.PLATFORMS[on].markers)
        monkeypatch.setattr(flavours, "has_nvidia_driver", lambda: card)
        build_extension.main([*options.split(), "--out", str(tmp_path)])
        return list(zips)

    return build


def test_without_options_it_builds_one_zip_and_the_options_build_what_they_name(built, capsys):
    ours, other = ("3.11", "3.13") if sys.version_info < (3, 12) else ("3.13", "3.11")
    for platform in extension_wheels.PLATFORMS:
        assert built(on=platform) == built("--torch-index file:///index", on=platform) == [f"{platform} {ours}"]
        assert f"--platform {platform} --python {other}" in capsys.readouterr().out
    assert built("--platform windows-x64") == ["windows-x64 3.11", "windows-x64 3.13"]
    assert built("--python 3.13") == ["linux-x64 3.13", "windows-x64 3.13", "macos-arm64 3.13"]
    assert built("--no-wheels") == ["no-wheels"] and len(set(built("--all"))) == 7


@pytest.mark.skipif(sys.platform == "win32", reason="its stand-in is a shell script")
@pytest.mark.parametrize("version", ["3.11", "3.13"])
def test_the_zip_is_for_the_python_of_the_users_blender(built, tmp_path, version):
    (blender := tmp_path / "blender").write_text(f"#!/bin/sh\necho Blender; echo Python is {version}\n")
    blender.chmod(0o755)
    assert built() == [f"linux-x64 {version}"]


@pytest.mark.parametrize(
    ("options", "on", "card", "advised"),
    [
        ("", "linux-x64", False, ["CPU"]),
        ("", "linux-x64", True, []),
        ("", "windows-x64", True, ["CUDA"]),
        ("", "windows-x64", False, []),
        ("", "macos-arm64", False, []),
        ("--torch-index file:///index", "linux-x64", False, []),
        ("--platform windows-x64", "linux-x64", True, []),
    ],
)
def test_the_build_says_when_another_torch_suits_this_computer(built, capsys, options, on, card, advised):
    built(options, on, card)
    assert re.findall(r"Choose (\w+) at .*--torch-index", capsys.readouterr().out) == advised


def test_a_python_of_the_users_is_advised_to_install_and_not_to_build(monkeypatch):
    monkeypatch.setattr(flavours, "has_nvidia_driver", lambda: True)
    said = flavours.advice(has_cuda=False, in_zip=False)
    assert "Choose CUDA" in said and "furnishing gains nothing" in said and "make extension" not in said
