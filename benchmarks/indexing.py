"""Time and memory of `library add` at 80 and 800 models, beside the plain way to embed an asset. For Linux."""

import argparse
import re
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

SWEET_HOME = "/usr/share/sweethome3d/furniture"
COUNTS = (80, 800)
BASELINE_ASSETS = 24


def megabytes(process: int) -> float:
    """Of a process and its children. Pages that they share count once."""
    with suppress(OSError, IndexError):  # it has just ended
        tasks = Path(f"/proc/{process}/task").iterdir()
        children = [int(child) for task in tasks for child in (task / "children").read_text().split()]
        own = int(re.findall(r"Pss: +(\d+)", Path(f"/proc/{process}/smaps_rollup").read_text())[0]) / 1000
        return own + sum(map(megabytes, children))
    return 0.0


def index(count: int, folder: Path) -> None:
    command = [Path(sys.executable).with_name("clip-layout"), "library", "add", SWEET_HOME, "--out", folder]
    start, samples = time.monotonic(), []
    with subprocess.Popen([*map(str, command), "--limit", str(count)]) as process:
        while process.poll() is None:
            samples.append(megabytes(process.pid))
            time.sleep(1)
    seconds = (time.monotonic() - start) / count
    usual = sorted(samples)[len(samples) // 2]
    print(
        f"{count} models: {seconds:.2f} s each with start-up; {usual:.0f} MB as a rule, {max(samples):.0f} MB at most"
    )


def baseline(folder: Path) -> None:
    """Eight separate Cycles renders and fp32 CLIP, on both cores. Importing and measuring are not even counted."""
    import bpy
    from eight_views import ViewRenderer
    from mathutils import Matrix
    from PIL import Image

    from clip_layout_addon.blender.build.stock import Stock
    from clip_layout_addon.domain.asset import Asset
    from clip_layout_addon.library.index import load_library
    from clip_layout_addon.library.listing import for_placing
    from clip_layout_addon.networks.clip import ImageEncoder
    from clip_layout_addon.networks.clip_weights import find_clip_weights

    library, seconds = load_library([str(folder)]), 0.0
    sample = library.assets[:: len(library.assets) // BASELINE_ASSETS][:BASELINE_ASSETS]
    embed, renderer = ImageEncoder(find_clip_weights()), ViewRenderer()
    for fields in for_placing(library, {asset.id for asset in sample}).values():
        (root,) = Stock({}).objects(Asset(**fields), "Asset")
        root.data.transform(Matrix.Translation(root.location))
        with TemporaryDirectory() as views:
            start = time.monotonic()
            embed([Image.open(path) for path in renderer.render(root.data, fields["size"], Path(views))])
            seconds += time.monotonic() - start
        bpy.data.objects.remove(root)
    print(f"baseline, on {len(sample)} of the first 80: {seconds / len(sample):.2f} s each")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="DIR", help="a new folder for the two libraries")
    folder = parser.parse_args().folder
    folder.mkdir(parents=True)
    for count in COUNTS:
        index(count, folder / str(count))
    baseline(folder / str(COUNTS[0]))


if __name__ == "__main__":
    main()
