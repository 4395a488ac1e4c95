"""Build and validate the extension's zip, with the wheels for this computer's platform."""

import argparse
import importlib.util
import json
import platform
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent
# Blender's own NumPy must not be shadowed, and triton is only for compiling models.
LEFT_OUT = ("numpy", "triton")


def blender_platform() -> str:
    system = {"linux": "linux", "win32": "windows", "darwin": "macos"}[sys.platform]
    return f"{system}-{'arm64' if platform.machine().lower() in ('arm64', 'aarch64') else 'x64'}"


def download_wheels(python: str) -> list[Path]:
    folder = ROOT / "wheels"
    for stale in folder.glob("*.whl"):
        stale.unlink()
    dependencies = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    wanted = [requirement for requirement in dependencies if not requirement.startswith("bpy")]
    if python == "3.11":  # what is bundled has to work with that Blender's NumPy
        wanted.append("numpy<2")
    options = ["--quiet", "--only-binary=:all:", "--python-version", python, "--dest", str(folder)]
    subprocess.run([sys.executable, "-m", "pip", "download", *options, *wanted], check=True)
    return [wheel for wheel in sorted(folder.glob("*.whl")) if wheel.name.split("-")[0] not in LEFT_OUT]


def stage(folder: Path, wheels: list[Path]) -> None:
    """Blender packs a whole folder, and wants the package itself at its top."""
    shutil.copytree(ROOT / "clip_layout_addon", folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("LICENSE", "scripts/batch_synth.py", *(f"wheels/{wheel.name}" for wheel in wheels)):
        (folder / name).parent.mkdir(exist_ok=True)
        shutil.copyfile(ROOT / name, folder / name)
    manifest = (ROOT / "blender_manifest.toml").read_text()
    if wheels:
        listed = json.dumps([f"./wheels/{wheel.name}" for wheel in wheels], indent=2)
        manifest = f'platforms = ["{blender_platform()}"]\nwheels = {listed}\n{manifest}'
    (folder / "blender_manifest.toml").write_text(manifest)


def run_extension_tool(*arguments: str | Path) -> None:
    spec = importlib.util.find_spec("bpy")
    assert spec and spec.origin, "Run this with the checkout's Python, after `make setup`"
    tool = next(Path(spec.origin).parent.glob("*/scripts/addons_core/bl_pkg/cli/blender_ext.py"))
    subprocess.run([sys.executable, tool, *arguments], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=ROOT / "dist", metavar="DIR")
    parser.add_argument("--no-wheels", action="store_true", help="a small zip, for users who name their own Python")
    this_python = f"{sys.version_info.major}.{sys.version_info.minor}"
    parser.add_argument("--python", default=this_python, help="3.11 for Blender up to 5.0, 3.13 from 5.1")
    args = parser.parse_args()

    version = tomllib.loads((ROOT / "blender_manifest.toml").read_text())["version"]
    flavour = "no-wheels" if args.no_wheels else f"{blender_platform()}-python{args.python}"
    archive = args.out / f"clip_layout_addon-{version}-{flavour}.zip"
    args.out.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=args.out) as name:
        staging = Path(name) / "extension"
        stage(staging, [] if args.no_wheels else download_wheels(args.python))
        run_extension_tool("build", "--source-dir", staging, "--output-filepath", archive)
    run_extension_tool("validate", archive)


if __name__ == "__main__":
    main()
