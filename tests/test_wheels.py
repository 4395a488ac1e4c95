"""What goes into the zips with wheels. Small stand-ins take the place of the real wheels and indexes."""

import importlib
import tomllib
from zipfile import ZipFile

import numpy as np
import pytest
import safetensors.torch
import torch
from helpers import ROOT
from packaging.requirements import Requirement
from PIL import Image
from safetensors.numpy import load_file, save_file

from clip_layout_addon.domain.errors import ClipLayoutError
from clip_layout_addon.networks import clip_weights as weights_module
from clip_layout_addon.networks.clip import ARCHITECTURE, ImageEncoder, TextEncoder

WANTED = [Requirement("torch")]
TORCH_NEEDS = ("numpy", "cuda[blas]; sys_platform == 'linux'", "colorama; os_name == 'nt'")


def publish(index, name, version, tag="py3-none-any", needs=(), fields=(), files=None):
    (folder := index / name).mkdir(parents=True, exist_ok=True)
    with ZipFile(folder / f"{name}-{version}-{tag}.whl", "w") as wheel:
        lines = [f"Name: {name}", f"Version: {version}", "Provides-Extra: blas", *fields]
        lines += [f"Requires-Dist: {need}" for need in needs]
        wheel.writestr(f"{name}-{version}.dist-info/METADATA", "\n".join(["Metadata-Version: 2.1", *lines, ""]))
        wheel.writestr(f"{name}-{version}.dist-info/WHEEL", f"Wheel-Version: 1.0\nTag: {tag}\n")
        for path, content in (files or {}).items():
            wheel.writestr(path, content)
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


def test_a_zip_with_wheels_names_their_licences_and_holds_their_notices(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    builder = importlib.import_module("build_extension")
    monkeypatch.setattr(builder, "sources", lambda: {"__init__.py": ROOT / "clip_layout_addon/__init__.py"})
    proprietary = "Classifier: License :: Other/Proprietary License"
    stated = {
        "torch": (
            ["License-Expression: BSD-3-Clause AND BSL-1.0", "License-File: third_party/TERMS"],
            {"torch-1.dist-info/licenses/third_party/TERMS": "Terms of torch", "torch/license.py": "Only code"},
        ),
        "nvidia_blas": (
            ["License: LicenseRef-NVIDIA-Proprietary", proprietary],
            {"nvidia_blas-1.dist-info/License.txt": "End user agreement ©".encode("latin-1")},
        ),
        "nvidia_sparse": (["License: NVIDIA Proprietary Software"], {"nvidia/sparse/LICENSE.txt": "Terms of sparse"}),
        "vague": (["License: BSD", "Author: Équipe vague"], {}),
        "silent": ([], {}),
    }
    for name, (fields, files) in stated.items():
        publish(tmp_path / "index", name, "1", fields=fields, files=files)
    (weights := tmp_path / "weights.safetensors").touch()
    builder.write_full_zip(tmp_path, "linux-x64", "3.11", sorted(tmp_path.rglob("*.whl")), weights)  # Blender validates

    with ZipFile(next(tmp_path.glob("*.zip"))) as archive:
        manifest = tomllib.loads(archive.read("blender_manifest.toml").decode())
        notices = archive.read("THIRD-PARTY-NOTICES.txt").decode()
    assert manifest["license"] == [
        "SPDX:GPL-3.0-or-later",
        "SPDX:Apache-2.0",
        "SPDX:BSD-3-Clause AND BSL-1.0",
        "SPDX:LicenseRef-NVIDIA-Proprietary",
        "SPDX:LicenseRef-nvidia-sparse",
        "SPDX:LicenseRef-silent",
        "SPDX:LicenseRef-vague",
        "SPDX:MIT",
    ]
    sections = {section.split()[0]: section for section in notices.split("=" * 79)[1:]}
    assert sections.keys() == stated.keys() and "nvidia_sparse 1: LicenseRef-nvidia-sparse" in notices
    assert "Terms of torch" in sections["torch"] and "Only code" not in notices
    assert "End user agreement" in sections["nvidia_blas"] and "Other/Proprietary" in sections["nvidia_blas"]
    assert "NVIDIA Proprietary Software" in sections["nvidia_sparse"] and "Terms of sparse" in sections["nvidia_sparse"]
    assert "Équipe vague" in sections["vague"] and "no licence file" in sections["silent"]


def test_shrunk_weights_keep_every_value_and_are_found_first(tmp_path, monkeypatch):
    tensors = {"coarse": np.float32([0.5, -3]), "fine": np.float32([0.5, 0.1])}
    save_file(tensors, tmp_path / "full")
    weights_module.shrink(tmp_path / "full", small := tmp_path / "small")
    shrunk = load_file(small)
    assert shrunk["coarse"].dtype == np.float16 and all((shrunk[name] == tensors[name]).all() for name in tensors)
    monkeypatch.setattr(weights_module, "BUNDLED", small)
    assert weights_module.find_clip_weights(online=False) == small
    small.write_bytes(b"cut short")
    with pytest.raises(ClipLayoutError, match="weights is damaged"):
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
