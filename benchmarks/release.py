"""Install the release as users do, away from the checkout, and do a whole job with it. Linux only.

The zips are built from the working tree. Those for Linux run with no network and an empty home, in Pythons that have
only bpy and in a real Blender. The wheel and the git URL give the last commit.
FOLDER keeps the virtual environments (9 GB) for the next run, and in results/ what each step has made.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
DRAWING = ROOT / "examples/flat.dxf"
BPY = {"3.11": "bpy>=4.5,<4.6", "3.13": "bpy<6"}
NO_NETWORK = ["unshare", "--net", *(["--map-root-user"] if os.geteuid() else [])]
AT_ONCE = 2  # steps
EXPORT = "import clip_layout_addon as api; api.export('room.glb', api.read_rooms('layouts.jsonl')[0])"

_building, _installing = Lock(), Lock()  # the builds share their downloads, and the packages an environment


class Failed(Exception):
    pass


def run(*command: str | Path, **options: Any) -> str:
    done = subprocess.run(command, capture_output=True, text=True, timeout=3600, **options)
    if done.returncode:
        last_lines = f"{done.stdout}{done.stderr}".splitlines()[-40:]
        raise Failed("\n".join([f"status {done.returncode} from {' '.join(map(str, command))}", *last_lines]))
    return done.stdout


@cache
def last_commit() -> str:
    """Asked once, so that a commit during the run changes nothing."""
    return run("git", "rev-parse", "HEAD", cwd=ROOT).strip()


def environment(folder: Path, python: str) -> Path:
    if not (folder / "bin/python").exists():
        run(python, "-m", "venv", folder)
    return folder / "bin/python"


def install(python: Path, *what: str | Path) -> None:
    run(python, "-m", "pip", "install", "--no-compile", *what, cwd=python.parent)


def build(out: Path, *options: str, **variables: str) -> list[Path]:
    with _building:
        run(sys.executable, ROOT / "scripts/build_extension.py", *options, "--out", out, env=os.environ | variables)
    return sorted(out.glob("*.zip"))


def sizes(archives: list[Path]) -> str:
    return ", ".join(f"{archive.name} {archive.stat().st_size / 1e6:,.0f} MB" for archive in archives)


def try_zip(archive: Path, blender: list[str | Path], home: Path) -> str:
    """`blender` is the command that runs a script. The job has a process of its own, as after a restart."""
    size = sizes([archive])
    archive.rename(home / "add-on.zip")
    shutil.copy(DRAWING, home / "flat.dxf")
    job = [*NO_NETWORK, *blender, shutil.copy(ROOT / "benchmarks/release_job.py", home), "--"]
    bare = {"env": {"HOME": str(home), "PATH": "/usr/bin:/bin:/usr/sbin:/sbin", "LANG": "C.UTF-8"}, "cwd": home}
    run(*job, "install", **bare)
    (home / "add-on.zip").unlink()
    installed = sum(path.stat().st_size for path in home.rglob("*") if path.is_file())
    result = run(*job, "work", **bare).rpartition("Result: ")[2].splitlines()[0]
    return f"{size}, {installed / 1e6:,.0f} MB installed; {result}"


def try_in_bpy(version: str, base: str, folder: Path, scratch: Path) -> str:
    install(python := environment(folder / f"bpy-{version}", base), "--upgrade", BPY[version])
    (archive,) = build(scratch, "--platform", "linux-x64", "--python", version)
    return try_zip(archive, [python], scratch)


def try_in_blender(blender: str, scratch: Path) -> str:
    """Without options, the build has to find the zip for this Blender by itself."""
    (archive,) = build(scratch, BLENDER=(blender := shutil.which(blender) or blender))
    return try_zip(archive, [Path(blender).absolute(), "--background", "--python-exit-code", "1", "--python"], scratch)


def build_the_others(scratch: Path) -> str:
    """They cannot run here. The build validates each, and checks that its wheels are complete."""
    build(scratch, "--no-wheels")
    return sizes(build(scratch, "--platform", "windows-x64", "macos-arm64"))


def try_package(source: str | Path, folder: Path, scratch: Path) -> str:
    with _installing:
        python = environment(folder / "package", sys.executable)
        run(python, "-m", "pip", "uninstall", "--yes", "clip-layout", cwd=scratch)
        install(python, source)
        package = Path(run(python, "-c", "import clip_layout_addon as p; print(p.__path__[0])", cwd=scratch).strip())
        assert package.is_relative_to(folder), package
        committed = run("git", "ls-tree", "-r", "--name-only", last_commit(), package.name, cwd=ROOT).splitlines()
        lost = [name for name in committed if not (package.parent / name).is_file()]
        assert not lost, f"the package lacks {lost}"
        (out := scratch / "out").mkdir()
        for command in (
            ["rooms", str(DRAWING), "--out", "rooms.jsonl"],
            ["furnish", "rooms.jsonl", "--prompt", "like a ship's cabin", "--workers", "1", "--out", "layouts.jsonl"],
            ["plan", "layouts.jsonl", "--out", "plan.pdf"],
            ["schedule", "layouts.jsonl", "--out", "schedule.csv"],
        ):
            run(python.with_name("clip-layout"), *command, cwd=out)
        run(python, "-c", EXPORT, cwd=out)
    rooms = list(map(json.loads, (out / "layouts.jsonl").read_text().splitlines()))
    kinds = [piece["kind"] for room in rooms for piece in room["objects"]]
    assert {"bed", "sofa", "toilet"} <= set(kinds) and (out / "room.glb").read_bytes().startswith(b"glTF")
    return f"{len(kinds)} pieces in {len(rooms)} rooms"


def try_wheel(folder: Path, scratch: Path) -> str:
    run("git", "archive", "--prefix=source/", "--output", source := scratch / "source.tar", last_commit(), cwd=ROOT)
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", scratch, source)
    return try_package(next(scratch.glob("*.whl")), folder, scratch)


def passes(name: str, step: Callable[[Path], str], folder: Path) -> bool:
    start, kept = time.monotonic(), folder / "results" / name
    shutil.rmtree(kept, ignore_errors=True)
    with TemporaryDirectory(dir=folder) as scratch:
        try:
            passed, said = True, step(Path(scratch))
        except (Failed, AssertionError) as error:
            passed, said = False, str(error)
        if (out := Path(scratch, "out")).exists():
            out.rename(kept)
    print(f"{name} {'passed' if passed else 'FAILED'} in {time.monotonic() - start:.0f} s: {said}", flush=True)
    return passed


def main() -> None:
    steps: dict[str, Callable[[Path], str]] = {
        "blender": lambda scratch: try_in_blender(args.blender, scratch),
        "wheel": lambda scratch: try_wheel(folder, scratch),
        "zip-3.11": lambda scratch: try_in_bpy("3.11", args.python311, folder, scratch),
        "zip-3.13": lambda scratch: try_in_bpy("3.13", args.python313, folder, scratch),
        "git": lambda scratch: try_package(f"git+{ROOT.as_uri()}@{last_commit()}", folder, scratch),
        "others": build_the_others,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--steps", nargs="+", choices=steps, default=list(steps))
    parser.add_argument("--python311", default="python3.11", metavar="PYTHON")
    parser.add_argument("--python313", default="python3.13", metavar="PYTHON")
    parser.add_argument("--blender", default=os.environ.get("BLENDER") or str(ROOT / ".ci/blender"), metavar="PROGRAM")
    args = parser.parse_args()
    ((folder := args.folder.resolve()) / "results").mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(AT_ONCE) as pool:
        passed = list(pool.map(lambda name: passes(name, steps[name], folder), args.steps))
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
