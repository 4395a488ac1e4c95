"""Machines that the tests do not run on, with stand-ins that fail in torch's and the system's own words."""

import errno
import os
import signal
import sys
import warnings

import bpy
import pytest
import torch
from helpers import BEDROOM, rectangle, room, write_lines
from huggingface_hub.errors import LocalEntryNotFoundError, OfflineModeIsEnabled
from PIL import Image
from scenes import add_floor, placed
from torch.overrides import TorchFunctionMode

from clip_layout_addon.app.cli import main
from clip_layout_addon.app.worker import checkup
from clip_layout_addon.batch.crews import new_worker
from clip_layout_addon.blender import backend
from clip_layout_addon.domain import causes, notices
from clip_layout_addon.domain.brief import Brief
from clip_layout_addon.domain.errors import ClipLayoutError
from clip_layout_addon.networks import clip_weights, device
from clip_layout_addon.networks.clip import ImageEncoder, TextEncoder
from clip_layout_addon.networks.papers import bert
from clip_layout_addon.networks.papers.clip_layout import PaperConfig, PaperModel
from clip_layout_addon.process.client import Child, EndedEarly
from clip_layout_addon.sampling.engine import AT_ONCE, Engine
from clip_layout_addon.training import examples, trainer

NO_KERNEL = "CUDA error: no kernel image is available for execution on the device\nSearch for `cudaErrorNoKernel"
FULL = "CUDA out of memory. Tried to allocate 20.00 MiB. GPU 0 has a total capacity of 3.94 GiB"
OLD_DRIVER = "CUDA initialization: The NVIDIA driver on your system is too old (found version 11040). Please update"
NO_RUNTIME = (
    '[WinError 126] The specified module could not be found. Error loading "c10.dll" or one of its dependencies.'
)
META = torch.device("meta")
posix = pytest.mark.skipif(os.name == "nt", reason="its stand-ins are shell scripts and signals")


@pytest.fixture(autouse=True)
def nothing_said_yet(monkeypatch):
    monkeypatch.setattr(notices, "_printed", set())
    monkeypatch.setattr(notices, "_unread", [])
    monkeypatch.setattr(device, "_unnamed", set())


class OldCard(TorchFunctionMode):
    """It allocates, and cannot compute."""

    def __torch_function__(self, function, types, args=(), kwargs=None):
        kwargs = kwargs or {}
        if kwargs.get("device") == "cuda":
            kwargs["device"] = META
        elif any(getattr(each, "is_meta", False) for each in args):
            raise RuntimeError(NO_KERNEL)
        return function(*args, **kwargs)


@pytest.fixture
def card(monkeypatch):
    """It passes the probe and takes weights, but no result comes back from it."""
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(device, "_probed", lambda name: device.CPU if name == "cpu" else META)


def fail(error):
    def raising(*_, **__):
        raise error

    return raising


def test_an_old_card_gives_way_to_the_cpu_unless_it_is_named(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    with OldCard():
        assert device.pick_device() == device.CPU
        with pytest.raises(ClipLayoutError, match=r"'cuda' is not available: .*does not support the card"):
            device.pick_device("CUDA")
    (note,) = notices.take_notices()
    assert "on the CPU" in note and "does not support the card" in note


@pytest.mark.parametrize(
    ("is_available", "said"),
    [
        (lambda: warnings.warn(OLD_DRIVER, stacklevel=1), ["driver is too old"]),
        (fail(RuntimeError("CUDA unknown error")), ["CUDA unknown error"]),
        (lambda: False, []),
    ],
)
def test_cuda_that_does_not_start_is_noted_and_no_card_is_not(monkeypatch, is_available, said):
    monkeypatch.setattr(torch.cuda, "is_available", is_available)
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: False)
    assert device.pick_device() == device.CPU
    assert all(words in note for words, note in zip(said, notices.take_notices(), strict=True))


def test_a_mac_samples_on_the_cpu_unless_mps_is_named(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: True)
    monkeypatch.setattr(device, "_probed", torch.device)
    assert next(Engine().model.parameters()).is_cpu and not notices.take_notices()
    assert device.pick_device().type == device.cpu_unless_named("mps").type == "mps"
    assert checkup._device()[0].startswith("CPU (MPS for indexing)")


def test_furnishing_uses_a_card_only_if_it_is_named(card, monkeypatch, tmp_path, capsys):
    to = torch.nn.Module.to
    monkeypatch.setattr(
        torch.nn.Module,
        "to",
        lambda model, where: (fail(torch.OutOfMemoryError(FULL)) if where == META else to)(model, where),
    )
    command = ["furnish", str(write_lines(tmp_path / "in.jsonl", BEDROOM)), "--out"]
    assert main([*command, str(tmp_path / "out.jsonl")]) == 0
    assert "GPU" not in capsys.readouterr().err
    assert main([*command, str(tmp_path / "named.jsonl"), "--device", "cuda"]) == 1
    assert "is not available: its memory is full" in capsys.readouterr().err


def test_a_named_card_that_fails_in_mid_room_is_an_error(card, monkeypatch):
    monkeypatch.setitem(AT_ONCE, "meta", 2)
    with pytest.raises(ClipLayoutError, match="is not available"):
        Engine(device="cuda").furnish_many([(room(), 0), (room(), 1)], Brief())


def test_clip_leaves_a_card_that_fails(clip_weights, card):
    views = [Image.new("RGB", (32, 32), "red")]
    assert torch.equal(ImageEncoder(clip_weights, device.pick_device())(views), ImageEncoder(clip_weights)(views))
    assert len(notices.take_notices()) == 1


def test_training_leaves_a_card_that_fails_and_does_not_touch_it_again(card, monkeypatch, tmp_path):
    monkeypatch.setattr(torch.accelerator, "current_stream", fail(RuntimeError(FULL)))
    run = trainer.Run(rooms=3, steps=1, seed=0, preset="sceneformer", small=True, batch=2)
    trainer.train(tmp_path / "weights", run, device.pick_device())
    assert (tmp_path / "weights").exists() and notices.take_notices()


def test_the_papers_network_needs_no_logspace_kernel(monkeypatch):
    model, expected = PaperModel(PaperConfig("paper", width=16, layers=1)), torch.logspace(0, 2.4, 32)
    monkeypatch.setattr(torch, "logspace", fail(NotImplementedError()))
    assert model.pieces(torch.zeros(1, 64), torch.zeros(1, 7)).isfinite().all()
    assert torch.equal(model.frequencies, expected) and "frequencies" not in model.state_dict()


@pytest.fixture
def preferences(empty_file):
    addons = bpy.context.preferences.addons
    (addon := addons.new()).module = backend.ADDON
    yield addon.preferences
    addons.remove(addon)
    backend.stop_worker()


@pytest.mark.skipif(torch.cuda.is_available(), reason="the worker's card has to fail")
def test_the_panel_follows_the_preference(preferences, monkeypatch, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import torch\ntorch.cuda.is_available = lambda: True\n")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(backend, "worker_python", lambda: sys.executable)
    backend.stop_worker()
    add_floor(rectangle(4, 4))
    backend.warm(backend.Supply())
    assert bpy.ops.clip_layout.furnish_room() == {"FINISHED"} and placed("bed")
    preferences.device = "CUDA"
    with pytest.raises(RuntimeError, match="'cuda' is not available"):
        bpy.ops.clip_layout.furnish_room()


def test_the_preference_reaches_the_checkup_and_the_finders_clip(monkeypatch, clip_weights):
    monkeypatch.setenv(backend.DEVICE_VARIABLE, "cuda")
    with OldCard():
        assert "does not support the card" in checkup._device()[1][0]
        with pytest.raises(ClipLayoutError, match="'cuda' is not available"):
            ImageEncoder(clip_weights)


def test_a_pool_has_no_more_processes_than_windows_allows(monkeypatch):
    def pool(workers, _):
        raise InterruptedError(workers)

    monkeypatch.setattr(examples, "cores", lambda: 128)
    monkeypatch.setattr(examples, "ProcessPoolExecutor", pool)
    with pytest.raises(InterruptedError, match=r"^61$"):
        examples.generate(range(100_000), False, [])


def test_windows_without_the_visual_cpp_runtime_is_told_so(tmp_path):
    (tmp_path / "torch.py").write_text(f"raise OSError({NO_RUNTIME!r})")
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    (problem,) = checkup.examine(sys.executable, environment, {"online": False, "folder": None}).problems
    assert "Visual C++" in problem
    with new_worker(sys.executable, environment) as worker, pytest.raises(ClipLayoutError, match=r"Visual C\+\+"):
        worker.call(backend.request("warm", supply={"libraries": []}))
    assert "Visual C++" in causes.explained(ImportError("DLL load failed while importing _ufuncs: not found"))
    assert "out of memory" in causes.explained(OSError(NO_RUNTIME.replace("126", "1455")))


@posix
@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("echo ValueError: harmless >&2; kill -KILL $$", "killed, as the system does when memory runs out$"),
        ("kill -TERM $$", r"stopped from outside \(SIGTERM\)"),
        ("kill -SEGV $$", r"crashed \(SIGSEGV\)"),
        ("echo std::bad_alloc >&2; kill -ABRT $$", "ran out of memory"),
        ("echo 'Unknown option: -P' >&2; echo usage >&2; exit 2", "too old: 3.11 or newer"),
        ("echo ModuleNotFoundError: No module named numpy >&2; exit 1", "a package is missing.*numpy"),
    ],
)
def test_a_worker_that_ends_says_why(script, cause):
    with pytest.raises(EndedEarly, match=cause) as ended:
        Child(["sh", "-c", script], os.environ).call({})
    assert ("or newer" in str(ended.value)) == ("too old" in cause)


def test_the_exit_statuses_of_windows_are_told_apart():
    assert "crashed (0xc0000005)" in causes.how_it_ended(0xC0000005, "")
    assert "out of memory" in causes.how_it_ended(0xC0000017, "")
    assert "from outside" in causes.how_it_ended(-signal.SIGTERM, "")


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (OSError(errno.ENOSPC, "No space left on device"), "is full"),
        (PermissionError(errno.EACCES, "Permission denied"), "cannot be written to"),
        (OfflineModeIsEnabled("offline mode is enabled"), "HF_HUB_OFFLINE"),
        (ConnectionError("[SSL: CERTIFICATE_VERIFY_FAILED]"), "certificate"),
        (ConnectionError("Name or service not known"), "no connection"),
    ],
)
def test_a_download_that_fails_says_why(monkeypatch, tmp_path, error, cause):
    (reported := LocalEntryNotFoundError("Please check your connection")).__cause__ = error
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.hf_hub_download", fail(reported))
    with pytest.raises(ClipLayoutError, match=cause) as failed:
        clip_weights.find_clip_weights()
    assert "prompt" not in str(failed.value)


@posix
def test_a_damaged_download_is_named_by_the_file_behind_the_caches_link(monkeypatch, tmp_path):
    (blob := tmp_path / "blob").write_bytes(b"half")
    (link := tmp_path / "config.json").symlink_to(blob)
    monkeypatch.setattr("huggingface_hub.hf_hub_download", lambda *_, **__: link)
    monkeypatch.setattr("huggingface_hub.try_to_load_from_cache", lambda *_, **__: str(link))
    for load in (lambda: TextEncoder(link), lambda: bert.Words(device.CPU)):
        with pytest.raises(ClipLayoutError, match="blob is damaged"):
            load()
    assert checkup._clip({"online": True, "folder": None})[0] == "Damaged"


def test_the_command_line_names_the_visual_cpp_runtime(monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(Engine, "__init__", fail(ImportError("DLL load failed while importing _C")))
    assert main(["furnish", str(write_lines(tmp_path / "in.jsonl", BEDROOM)), "--out", str(tmp_path / "out")]) == 1
    assert "Visual C++" in capsys.readouterr().err


def test_a_preview_replaces_only_a_picture(empty_file, monkeypatch, tmp_path):
    def rendered(*_):
        yield "Rendering"
        return (tmp_path / "new.png").read_bytes()

    monkeypatch.setattr("clip_layout_addon.blender.ui.picture_operators.render_preview", rendered)
    for name, colour in (("new.png", "red"), ("old.png", "blue")):
        Image.new("RGB", (4, 4), colour).save(tmp_path / name)
    add_floor(rectangle(4, 4))
    bpy.ops.clip_layout.render_preview(filepath=str(tmp_path / "old.png"))
    assert (tmp_path / "old.png").read_bytes() == (tmp_path / "new.png").read_bytes()
    for name in ("flat.blend", "misnamed.png"):
        (tmp_path / name).write_bytes(b"BLENDER-v405")
        with pytest.raises(RuntimeError, match="not a PNG picture"):
            bpy.ops.clip_layout.render_preview(filepath=str(tmp_path / name))
        assert (tmp_path / name).read_bytes() == b"BLENDER-v405"
