"""Build and validate the add-on's zips. Without options, the one for this computer and its Blender."""

import argparse
import importlib.util
import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Iterable, Sequence
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from extension_notices import NOTICES, notices_text, read_notice
from extension_sources import package_files
from extension_wheels import NUMPY, PLATFORMS, ROOT, this_platform, wheels_for
from packaging.utils import parse_wheel_filename

from clip_layout_addon.domain.errors import ClipLayoutError
from clip_layout_addon.domain.files import PACKAGE, atomic
from clip_layout_addon.networks.clip_weights import BUNDLED, find_clip_weights, shrink
from clip_layout_addon.networks.flavours import advice

USUAL_PLATFORMS = ["linux-x64", "windows-x64", "macos-arm64"]
FIRST_BLENDER_ON_313 = "5.1.0"
BLENDERS = {"3.11": "Blender 4.2 to 5.0", "3.13": "Blender 5.1 and later"}  # by their Python
SAY_PYTHON = "import sys; print('Python is %d.%d' % sys.version_info[:2])"
INCOMPRESSIBLE = (".whl", ".safetensors")
CLIP_LICENCES = ("MIT", "Apache-2.0")  # as in clip-licence.txt
MANIFEST_FILE = "blender_manifest.toml"
MANIFEST = (ROOT / MANIFEST_FILE).read_text(encoding="utf-8")


def sources() -> dict[str, Path]:
    return package_files() | {name: ROOT / name for name in ("LICENSE", "scripts/batch_synth.py")}


def write_zip(folder: Path, flavour: str, texts: dict[str, str], more: dict[str, Path]) -> None:
    """Blender's own `build` would spend minutes on compressing the wheels again."""
    archive = folder / f"clip_layout_addon-{tomllib.loads(MANIFEST)['version']}-{flavour}.zip"
    with atomic(archive) as partial:
        with ZipFile(partial, "w", ZIP_DEFLATED, strict_timestamps=False) as packed:
            for name, text in texts.items():
                packed.writestr(name, text)
            for name, path in (sources() | more).items():
                packed.write(path, name, ZIP_STORED if path.suffix in INCOMPRESSIBLE else ZIP_DEFLATED)
        validate(partial)
    print(f"{archive}: {archive.stat().st_size / 1e6:,.0f} MB", flush=True)


def with_licences(manifest: str, licences: Iterable[str]) -> str:
    """Blender's `license` is a list of SPDX names, each with that prefix. The add-on's own stays first."""
    listed = dict.fromkeys([*tomllib.loads(manifest)["license"], *(f"SPDX:{name}" for name in sorted(licences))])
    return re.sub(r"(?m)^license = .*", f"license = {json.dumps(list(listed), indent=2)}", manifest)


def write_full_zip(folder: Path, platform: str, python: str, wheels: Sequence[Path], weights: Path) -> None:
    files = {f"wheels/{wheel.name}": wheel for wheel in wheels}
    manifest = f'platforms = ["{platform}"]\nwheels = {json.dumps([f"./{n}" for n in files], indent=2)}\n{MANIFEST}'
    if python == "3.11":  # a newer Blender would install it, and skip the wheels without a word
        manifest = f'blender_version_max = "{FIRST_BLENDER_ON_313}"\n{manifest}'
    notices = [read_notice(wheel) for wheel in wheels]
    manifest = with_licences(manifest, [*CLIP_LICENCES, *(notice.licence for notice in notices)])
    inside = BUNDLED.relative_to(PACKAGE)
    files[inside.as_posix()] = weights
    files[inside.with_name("LICENSE.txt").as_posix()] = ROOT / "scripts/clip-licence.txt"
    torch = next(version for name, version, *_ in (parse_wheel_filename(w.name) for w in wheels) if name == "torch")
    flavour = "-".join(filter(None, [platform, f"python{python}", torch.local]))
    write_zip(folder, flavour, {MANIFEST_FILE: manifest, NOTICES: notices_text(notices)}, files)


def validate(archive: Path) -> None:
    spec = importlib.util.find_spec("bpy")
    assert spec and spec.origin, "Run this with the checkout's Python, after `make setup`"
    tool = next(Path(spec.origin).parent.glob("*/scripts/addons_core/bl_pkg/cli/blender_ext.py"))
    done = subprocess.run([sys.executable, tool, "validate", archive], capture_output=True, text=True)
    if done.returncode:
        raise ClipLayoutError(f"Blender refuses the zip: {done.stdout}{done.stderr}")


def blenders_python() -> str | None:
    """The Python version of the Blender that the variable BLENDER names, or of the one on the path."""
    if not (blender := shutil.which(os.environ.get("BLENDER") or "blender")):
        return None
    command = [blender, "--background", "--factory-startup", "--python-expr", SAY_PYTHON]
    said = subprocess.run(command, capture_output=True, text=True, errors="replace").stdout
    return next((python for python in NUMPY if f"Python is {python}" in said), None)


def targets(args: argparse.Namespace) -> list[tuple[str, str]]:
    """The platform and the Python of each zip with wheels."""
    if args.no_wheels:
        return []
    if args.all or args.platform or args.python:
        return list(product(args.platform or USUAL_PLATFORMS, args.python or NUMPY))
    platform = this_platform()
    if python := blenders_python():
        print(f"Building for your Blender, which runs on Python {python}.")
    else:
        python = "3.11" if sys.version_info < (3, 12) else "3.13"
        (other,) = NUMPY.keys() - {python}
        print(f"No Blender answered on the path, so this builds for {BLENDERS[python]}.")
        print(f'For {BLENDERS[other]}, add OPTIONS="--platform {platform} --python {other}" to make extension.')
    return [(platform, python)]


def advice_for(platform: str) -> str:
    """Only if the zip is for this computer. PyPI's torch has CUDA on Linux, and nowhere else."""
    return advice(platform.startswith("linux"), in_zip=True) if PLATFORMS[platform].is_here else ""


def build(args: argparse.Namespace) -> None:
    wanted = targets(args)
    for platform in {platform for platform, _ in wanted}:
        if not args.torch_index and (said := advice_for(platform)):
            print(said, flush=True)  # before the download, so that the user can stop it
    args.out.mkdir(parents=True, exist_ok=True)
    if args.all or args.no_wheels:
        write_zip(args.out, "no-wheels", {MANIFEST_FILE: MANIFEST}, {})
    if not wanted:
        return
    with TemporaryDirectory(dir=args.out) as scratch:
        shrink(find_clip_weights(), weights := Path(scratch) / BUNDLED.name)
        for platform, python in wanted:
            write_full_zip(args.out, platform, python, wheels_for(platform, python, args.torch_index), weights)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--out", type=Path, default=ROOT / "dist", metavar="DIR")
    add("--all", action="store_true", help="Linux, Windows and macOS on each Python, and the zip without wheels")
    add("--no-wheels", action="store_true", help="only the zip without wheels, for a Python of your own")
    add("--platform", nargs="+", action="extend", choices=PLATFORMS, help="on each Python, unless --python names one")
    pythons = "; ".join(f"{python} for {blenders}" for python, blenders in BLENDERS.items())
    add("--python", nargs="+", action="extend", choices=NUMPY, help=f"{pythons}. On each platform, unless one is named")
    add("--torch-index", metavar="URL", help="take torch and torchvision from this package index")
    args = parser.parse_args(arguments)
    if args.torch_index and (args.all or args.python) and not args.platform:
        parser.error("--torch-index needs --platform here, as no flavour of torch is made for all of them")
    try:
        build(args)
    except (ClipLayoutError, OSError) as error:
        sys.exit(f"error: {error}")
    except subprocess.CalledProcessError as error:
        sys.exit(f"error: {error.cmd[2]} could not get the wheels; its message is above")


if __name__ == "__main__":
    main()
