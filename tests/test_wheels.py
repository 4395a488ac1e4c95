"""What goes into the zips with wheels. Small stand-ins take the place of the real wheels and indexes."""

import importlib
from zipfile import ZipFile

import numpy as np
import pytest
import safetensors.torch
import torch
from helpers import ROOT
from packaging.requirements import Requirement
from PIL import Image
from safetensors.numpy import load_file, save_file

from clip_layout_addon.errors import ClipLayoutError
from clip_layout_addon.models import clip_weights as weights_module
from clip_layout_addon.models.clip import ARCHITECTURE, ImageEncoder, TextEncoder

WANTED = [Requirement("torch")]
TORCH_NEEDS = ("numpy", "cuda[blas]; sys_platform == 'linux'", "colorama; os_name == 'nt'")


def publish(index, name, version, tag="py3-none-any", needs=()):
    (folder := index / name).mkdir(parents=True, exist_ok=True)
    with ZipFile(folder / f"{name}-{version}-{tag}.whl", "w") as wheel:
        lines = [f"Name: {name}", f"Version: {version}", "Provides-Extra: blas"]
        lines += [f"Requires-Dist: {need}" for need in needs]
        wheel.writestr(f"{name}-{version}.dist-info/METADATA", "\n".join(["Metadata-Version: 2.1", *lines, ""]))
        wheel.writestr(f"{name}-{version}.dist-info/WHEEL", f"Wheel-Version: 1.0\nTag: {tag}\n")
    (folder / "index.html").write_text("".join(f'<a href="{w.name}">{w.name}</a>' for w in folder.glob("*.whl")))


@pytest.fixture
def gather(tmp_path, monkeypatch):
    usual = tmp_path / "usual"
    for tag in ("cp311-cp311-win_amd64", "cp313-cp313-win_amd64", "cp311-cp311-manylinux_2_28_x86_64"):
        publish(usual, "torch", "2.10.0", tag, TORCH_NEEDS)
    publish(usual, "cuda", "1", "py3-none-manylinux2014_x86_64", ["blas; extra == 'blas'"])
    for name, version in (("blas", "1"), ("colorama", "1"), ("numpy", "1.24.3")):
        publish(usual, name, version)
    publish(usual, "colorama", "2", needs=["numpy>=2"])
    for variable in ("UV_DEFAULT_INDEX", "PIP_INDEX_URL"):
        monkeypatch.setenv(variable, usual.as_uri())
    monkeypatch.setenv("UV_NO_CACHE", "1")
    monkeypatch.syspath_prepend(ROOT / "scripts")
    wheels = importlib.import_module("extension_wheels")

    def gather(platform, index=None):
        found = wheels.fetch(
            platform, "3.11", wheels.resolve(platform, "3.11", WANTED, index), index, tmp_path / "kept"
        )
        wheels.check_complete(platform, "3.11", WANTED, found)
        for left_out in found:
            with pytest.raises(ClipLayoutError, match=f"lack {left_out.name.split('-')[0]}"):
                wheels.check_complete(platform, "3.11", WANTED, [wheel for wheel in found if wheel != left_out])
        return {wheel.name.split("-")[0]: wheel.stem.split("-", 1)[1] for wheel in found}

    return gather


def test_each_platform_gets_its_own_requirements_and_only_torch_comes_from_another_index(gather, tmp_path):
    assert set(gather("linux-x64")) == {"torch", "cuda", "blas"}
    publish(flavours := tmp_path / "flavours", "torch", "2.9.0+cu1", "cp311-cp311-win_amd64", TORCH_NEEDS)
    publish(flavours, "colorama", "3")
    colorama = {"colorama": "1-py3-none-any"}  # the newer one would not run on Blender's NumPy
    assert gather("windows-x64", flavours.as_uri()) == {"torch": "2.9.0+cu1-cp311-cp311-win_amd64"} | colorama
    assert gather("windows-x64") == {"torch": "2.10.0-cp311-cp311-win_amd64"} | colorama


def test_shrunk_weights_keep_every_value_and_are_found_first(tmp_path, monkeypatch):
    tensors = {"coarse": np.float32([0.5, -3]), "fine": np.float32([0.5, 0.1])}
    save_file(tensors, tmp_path / "full")
    weights_module.shrink(tmp_path / "full", small := tmp_path / "small")
    shrunk = load_file(small)
    assert shrunk["coarse"].dtype == np.float16 and all((shrunk[name] == tensors[name]).all() for name in tensors)
    monkeypatch.setattr(weights_module, "BUNDLED", small)
    assert weights_module.find_clip_weights(online=False) == small
    small.write_bytes(b"cut short")
    with pytest.raises(ClipLayoutError, match="weights are damaged"):
        TextEncoder(small)


def test_the_towers_agree_with_open_clips(clip_weights):
    import open_clip  # it takes seconds, which collecting the tests should not pay

    with torch.device("meta"):
        model = open_clip.CLIP(**open_clip.get_model_config(ARCHITECTURE)).eval()
    model.load_state_dict(safetensors.torch.load_file(clip_weights), assign=True)
    model.attn_mask = torch.full((77, 77), -torch.inf).triu(1)  # a buffer that the file does not hold
    texts, picture = ["a royal blue sofa", "dark wood " * 60], Image.effect_mandelbrot((300, 300), (-2, -1, 1, 1), 50)
    with torch.no_grad():
        words = model.encode_text(open_clip.tokenize(texts), normalize=True)
        look = model.encode_image(open_clip.image_transform(224, is_train=False)(picture)[None], normalize=True)
    assert torch.allclose(TextEncoder(clip_weights)(texts), words, atol=1e-5)
    assert torch.allclose(ImageEncoder(clip_weights)([picture]), look, atol=1e-5)
