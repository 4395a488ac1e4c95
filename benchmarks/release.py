"""Install the release as users do, away from the checkout, and furnish with it. Linux only.

The zips are built from the working tree and run with no network, an empty home and a Python that has only bpy.
The wheel and the git URL give the last commit. FOLDER keeps the virtual environments (9 GB) for the next run.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
BPY = {"3.11": "bpy>=4.5,<4.6", "3.13": "bpy<6"}
NO_NETWORK = ["unshare", "--net", *(["--map-root-user"] if os.geteuid() else [])]

INSTALL = """
import importlib.util, socket, sys, bpy
assert [name for _, name in socket.if_nameindex()] == ["lo"] and not importlib.util.find_spec("torch")
assert bpy.ops.extensions.package_install_files(filepath=sys.argv[1], repo="user_default", enable_on_install=True)
assert hasattr(bpy.context.scene, "clip_layout")
bpy.ops.wm.save_userpref()
"""
FURNISH = """
import collections, importlib, sys, time, bpy
bpy.ops.wm.read_userpref()
def part(name):
    return importlib.import_module("bl_ext.user_default.clip_layout_addon." + name)
backend, timing = part("blender.backend"), part("blender.timing")
assert backend.worker_python() == sys.executable and not bpy.app.online_access
timing.build_bedroom()
first = timing.click(prompt="royal blue")
assets = [obj["clip_layout_asset"] for obj in bpy.data.objects if "clip_layout_kind" in obj]
assert any("/royal/bed" in asset for asset in assets), assets
bpy.ops.clip_layout.clear()
checkup = part("app.worker.checkup")
found = checkup.examine(sys.executable, backend.worker_environment(sys.executable), backend.downloads())
assert found.clip == "Bundled" and not found.problems, found
figures = timing.measure(3)
assert figures["worker_picture_mb"] and not figures["data_block_growth"] and "torch" not in sys.modules
assert part("blender.export").main(["--out", "batch", "--prompt", "dark wood", "--render", "--width", "160"]) == 0
print(f"Blender {bpy.app.version_string}: {len(assets)} pieces for the first prompt in {first} s; {found.device}")
print({name: value for name, value in figures.items() if name.startswith(("click", "worker"))})
"""


def run(*command: str | Path, **options: Any) -> str:
    done = subprocess.run(command, capture_output=True, text=True, timeout=3600, **options)
    if done.returncode:
        sys.exit(f"{done.stdout}{done.stderr}\n{command[0]} failed with status {done.returncode}")
    return done.stdout


def environment(folder: Path, python: str) -> Path:
    if not (folder / "bin/python").exists():
        run(python, "-m", "venv", folder)
    return folder / "bin/python"


def install(python: Path, *what: str | Path) -> None:
    run(python, "-m", "pip", "install", "--no-compile", *what, cwd=python.parent)


def try_zip(version: str, base: str, folder: Path, scratch: Path) -> str:
    install(python := environment(folder / f"bpy-{version}", base), "--upgrade", BPY[version])
    options = ["--platform", "linux-x64", "--python", version, "--out", str(scratch)]
    run(sys.executable, ROOT / "scripts/build_extension.py", *options)
    (archive,), home = scratch.glob("*.zip"), scratch / "home"
    home.mkdir()
    bare = {"env": {"HOME": str(home), "PATH": os.defpath, "LANG": "C.UTF-8"}, "cwd": home}
    run(*NO_NETWORK, python, "-c", INSTALL, archive, **bare)
    archive.unlink()
    said = run(*NO_NETWORK, python, "-c", FURNISH, **bare)
    assert not list(home.glob(".cache/huggingface/hub/models*"))
    return "\n".join(line for line in said.splitlines() if line.startswith(("Blender ", "{")))


def try_package(source: str | Path, folder: Path, scratch: Path) -> str:
    python = environment(folder / "package", sys.executable)
    run(python, "-m", "pip", "uninstall", "--yes", "clip-layout", cwd=scratch)
    install(python, source)
    package = Path(run(python, "-c", "import clip_layout_addon as p; print(p.__path__[0])", cwd=scratch).strip())
    assert package.is_relative_to(folder), package
    room, out = package / "data/sample-room.json", scratch / "rooms.jsonl"
    run(python.with_name("clip-layout"), "furnish", room, "--prompt", "royal blue", "--out", out, cwd=scratch)
    assets = [piece["asset"] for piece in json.loads(out.read_text())["objects"]]
    assert any("/royal/bed" in asset for asset in assets), assets
    return f"{len(assets)} pieces"


def try_wheel(folder: Path, scratch: Path) -> str:
    run("git", "clone", ROOT, clone := scratch / "clone")  # building leaves files beside the source
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", scratch, clone)
    shutil.rmtree(clone)
    return try_package(next(scratch.glob("*.whl")), folder, scratch)


def main() -> None:
    steps: dict[str, Callable[[Path, Path], str]] = {
        "zip-3.11": lambda *places: try_zip("3.11", args.python311, *places),
        "zip-3.13": lambda *places: try_zip("3.13", args.python313, *places),
        "wheel": try_wheel,
        "git": lambda *places: try_package(f"git+{ROOT.as_uri()}", *places),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--steps", nargs="+", choices=steps, default=list(steps))
    parser.add_argument("--python311", default="python3.11", metavar="PYTHON")
    parser.add_argument("--python313", default="python3.13", metavar="PYTHON")
    args = parser.parse_args()
    (folder := args.folder.resolve()).mkdir(parents=True, exist_ok=True)
    for step in args.steps:
        start = time.monotonic()
        with TemporaryDirectory(dir=folder) as scratch:
            said = steps[step](folder, Path(scratch))
        print(f"{step} passed in {time.monotonic() - start:.0f} s: {said}", flush=True)


if __name__ == "__main__":
    main()
