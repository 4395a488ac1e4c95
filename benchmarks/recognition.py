"""How often kinds, fronts and sizes come out right. The libraries stay in DIR, so a second run is quick."""

import argparse
import json
import math
import re
import shutil
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from clip_layout_addon.domain.asset import Asset
from clip_layout_addon.library.indexing import add_source
from clip_layout_addon.library.recognition.axes import FRONTS, facing, upright
from clip_layout_addon.library.recognition.recogniser import FACE_OF
from clip_layout_addon.library.recognition.things import FIXTURES
from clip_layout_addon.library.scanning import Tools
from clip_layout_addon.library.sources import find_entries
from clip_layout_addon.library.sources.archive import Unpacker
from clip_layout_addon.library.sources.entry import Entry

HERE = Path(__file__).resolve().parent
SHARED = HERE.parent.parent / "shared" / "furniture"
SWEET_HOME = Path("/usr/share/sweethome3d/furniture")


def indexed(source: Path, folder: Path) -> dict[str, Asset]:
    report = add_source(source, folder, Tools())
    return {asset.id.partition("/")[2]: asset for asset in (*report.assets, *report.left_out, *report.skipped)}


def show(what: str, results: Iterable[tuple[str, bool]]) -> None:
    found = dict(results)
    wrong = [name for name, right in found.items() if not right]
    share = f"{len(found) - len(wrong)} of {len(found)} ({1 - len(wrong) / len(found):.0%})"
    print(f"  {what}: {share}" + (f"; wrong: {', '.join(wrong)}" if 0 < len(wrong) < 8 else ""))


def within(size: Iterable[float], truth: Iterable[float]) -> bool:
    return all(abs(a - b) <= max(0.05 * b, 0.001) for a, b in zip(size, truth, strict=True))


def shared(folder: Path) -> None:
    assets, truth = indexed(SHARED, folder), json.loads((SHARED / "truth.json").read_text())["files"].items()
    show("kinds", ((name, assets[name].kind == true["kind"]) for name, true in truth))
    show("fronts", ((name, assets[name].front == true["front"]) for name, true in truth if true["front"]))
    show("sizes", ((name, within(assets[name].size, true["size_m"])) for name, true in truth if true["size_m"]))


def disguise(entry: Entry, seed: int, folder: Path) -> tuple[str, str]:
    """Write the model as an OBJ with no names, at any scale and facing any way. Returns its up axis and front."""
    assert entry.size
    rng = np.random.default_rng(seed)
    up, side = "Z" if rng.random() < 0.25 else "Y", int(rng.integers(4))
    scale = math.exp(rng.uniform(math.log(0.01), math.log(1000)))
    if folder.exists():
        return up, FRONTS[side]
    text = re.sub(r"(?m)^[go#].*\n", "", entry.path.read_text(errors="replace"))
    rows = {mark: np.loadtxt(re.findall(rf"(?m)^{mark} (.*)", text) or ["0 0 1"], ndmin=2) for mark in ("v", "vn")}
    turn = upright("Y") @ np.reshape(entry.rotation or np.eye(3), (3, 3))
    fitted = (entry.size / np.ptp(rows["v"] @ turn.T, axis=0).clip(1e-6))[:, None] * turn
    pose = upright(up).T @ facing(side).T
    moved = {"v": rows["v"] @ (scale * pose @ fitted).T, "vn": rows["vn"] @ (pose @ turn).T}
    head = "".join(f"{mark} {x:.7g} {y:.7g} {z:.7g}\n" for mark in moved for x, y, z in moved[mark].tolist())
    shutil.copytree(entry.path.parent, folder, ignore=shutil.ignore_patterns("*.obj", "*.txt", "*.html"))
    (folder / "0.obj").write_text(head + re.sub(r"(?m)^vn? .*\n", "", text))
    return up, FRONTS[side]


def sweet_home(folder: Path, hidden: bool) -> None:
    lines = (HERE / "sweethome3d-kinds.txt").read_text().splitlines()
    kinds = {key: kind for kind, _, key in (line.partition("\t") for line in lines)}
    with TemporaryDirectory() as scratch:
        found = enumerate(
            entry for entry in find_entries(SWEET_HOME, Unpacker(Path(scratch))) if isinstance(entry, Entry)
        )
        entries = {n: entry for n, entry in found if "BlendSwap" in entry.key}  # the others were learnt from
        poses = {n: disguise(e, n, folder / "models" / str(n)) if hidden else ("Y", "-Y") for n, e in entries.items()}
    if not hidden:
        (folder / "models").mkdir(parents=True, exist_ok=True)
        for archive in SWEET_HOME.glob("BlendSwap*"):
            shutil.copy2(archive, folder / "models")
    assets = indexed(folder / "models", folder / "library")
    rows = [(e, kinds.get(e.key, ""), assets[f"{n}/0.obj" if hidden else e.key], poses[n]) for n, e in entries.items()]
    furniture = [row for row in rows if row[1] not in ("", "decor", *FIXTURES)]
    show("kinds of furniture", ((e.key, a.kind == kind) for e, kind, a, _ in furniture))
    show("kinds of fixture", ((e.key, a.kind == kind) for e, kind, a, _ in rows if kind in FIXTURES))
    show("no furniture, and left out", ((e.key, not a.kind) for e, kind, a, _ in rows if not kind))
    show("up axes", ((e.key, a.up == pose[0]) for e, _, a, pose in furniture))
    show("fronts", ((e.key, (a.up, a.front) == pose) for e, kind, a, pose in furniture if kind in FACE_OF))
    sized = [
        (e.key, (*sorted(a.size[:2]), a.size[2]), (*sorted(s[:2]), s[2])) for e, _, a, _ in furniture if (s := e.size)
    ]
    show("sizes within 5%", ((key, within(size, true)) for key, size, true in sized))
    show("longest side within 20%", ((key, abs(max(size) / max(true) - 1) < 0.2) for key, size, true in sized))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", choices=["shared", "sweethome3d", "hidden"])
    parser.add_argument("folder", type=Path, metavar="DIR")
    args = parser.parse_args()
    shared(args.folder) if args.set == "shared" else sweet_home(args.folder, hidden=args.set == "hidden")


if __name__ == "__main__":
    main()
