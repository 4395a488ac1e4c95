"""Build and validate the zips. Without options: Linux, Windows and macOS on each Python, and the small one."""

import argparse
import importlib.util
import json
import re
import subprocess
import sys
import tomllib
from collections.abc import Iterable, Sequence
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from extension_notices import NOTICES, notices_text, read_notice
from extension_wheels import NUMPY, PLATFORMS, ROOT, wheels_for
from packaging.utils import parse_wheel_filename

from clip_layout_addon.domain.errors import ClipLayoutError
from clip_layout_addon.domain.files import PACKAGE, atomic
from clip_layout_addon.networks.clip_weights import BUNDLED, find_clip_weights, shrink

USUAL_PLATFORMS = ["linux-x64", "windows-x64", "macos-arm64"]
FIRST_BLENDER_ON_313 = "5.1.0"
INCOMPRESSIBLE = (".whl", ".safetensors")
CLIP_LICENCES = ("MIT", "Apache-2.0")  # as in clip-licence.txt
MANIFEST_FILE = "blender_manifest.toml"
MANIFEST = (ROOT / MANIFEST_FILE).read_text()


def sources() -> dict[str, Path]:
    """By their names in the zip. Blender wants the package itself at its top."""
    inside = (path.relative_to(PACKAGE) for path in sorted(PACKAGE.rglob("*")) if path.is_file())
    kept = (path for path in inside if not any(part.startswith((".", "__pycache__")) for part in path.parts))
    beside = {name: ROOT / name for name in ("LICENSE", "scripts/batch_synth.py")}
    return {path.as_posix(): PACKAGE / path for path in kept} | beside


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


def build(args: argparse.Namespace) -> None:
    args.out.mkdir(parents=True, exist_ok=True)
    if not (args.platform or args.python or args.torch_index) or args.no_wheels:
        write_zip(args.out, "no-wheels", {MANIFEST_FILE: MANIFEST}, {})
    if args.no_wheels:
        return
    with TemporaryDirectory(dir=args.out) as scratch:
        shrink(find_clip_weights(), weights := Path(scratch) / BUNDLED.name)
        for platform, python in product(args.platform or USUAL_PLATFORMS, args.python or NUMPY):
            write_full_zip(args.out, platform, python, wheels_for(platform, python, args.torch_index), weights)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=ROOT / "dist", metavar="DIR")
    parser.add_argument("--no-wheels", action="store_true", help="only the small zip, for a Python of the user's")
    parser.add_argument("--platform", nargs="+", action="extend", choices=PLATFORMS)
    parser.add_argument(
        "--python", nargs="+", action="extend", choices=NUMPY, help="3.11 for Blender up to 5.0, 3.13 from 5.1"
    )
    parser.add_argument("--torch-index", metavar="URL", help="take torch and torchvision from this package index")
    args = parser.parse_args()
    if args.torch_index and not args.platform:
        parser.error("--torch-index needs --platform, as no flavour of torch is made for all of them")
    try:
        build(args)
    except (ClipLayoutError, OSError) as error:
        sys.exit(f"error: {error}")
    except subprocess.CalledProcessError as error:
        sys.exit(f"error: {error.cmd[2]} could not get the wheels; its message is above")


if __name__ == "__main__":
    main()
