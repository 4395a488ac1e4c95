"""Fit the recogniser to generated mock-ups and to Debian's sweethome3d-furniture, less its BlendSwap libraries."""

import argparse
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from recogniser_fitting import Example, fit_recogniser
from recogniser_mockups import Mockup
from tqdm import tqdm

from clip_layout_addon.library.recognition.axes import UPS
from clip_layout_addon.library.recognition.things import FIXTURES
from clip_layout_addon.library.scanning import Task, Tools, scan_all
from clip_layout_addon.library.scans import Scan, is_current, scan_name
from clip_layout_addon.library.sources import find_entries
from clip_layout_addon.library.sources.archive import Unpacker
from clip_layout_addon.library.sources.entry import Entry
from clip_layout_addon.networks.clip import TextEncoder

LABELS = Path(__file__).resolve().parent.parent / "benchmarks" / "sweethome3d-kinds.txt"
FURNITURE = Path("/usr/share/sweethome3d/furniture")
MOCKUPS = 460
REAL, MOCK, OTHER = 2.0, 0.5, 0.6  # weights: real furniture is scarce


def mockup_entries(folder: Path) -> dict[Entry, str]:
    entries = {}
    for seed in range(MOCKUPS):
        mockup, path = Mockup(seed), folder / f"mockup-{seed}.obj"
        mockup.write(path)
        entries[Entry(path.name, path, folder, path, "")] = mockup.thing.kind
    return entries


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scans", type=Path, metavar="DIR", help="keeps the scans, so that a second run only fits")
    store = parser.parse_args().scans.resolve()
    labels = {key: kind for kind, _, key in (line.partition("\t") for line in LABELS.read_text().splitlines())}
    labels = {key: kind for key, kind in labels.items() if kind not in FIXTURES}
    with TemporaryDirectory() as name, tqdm(unit="scan") as bar:
        scratch = Path(name)
        found = (e for e in find_entries(FURNITURE, Unpacker(scratch)) if isinstance(e, Entry))
        kinds = {e: labels.get(e.key, "") for e in found if not e.key.startswith("BlendSwap")} | mockup_entries(scratch)
        ups = {entry: "Y" if entry.dialect else "Z" for entry in kinds}
        toppled = {}
        for n, entry in enumerate(e for n, e in enumerate(kinds) if kinds[e] and (e.dialect or n % 3 == 0)):
            toppled[entry] = replace(entry, key=f"toppled/{entry.key}")
            ups[toppled[entry]] = [up for up in UPS if up != ups[entry]][n % 5]
        tools = Tools(progress=lambda done, _: bar.update(done - bar.n))
        stale = [entry for entry in ups if not is_current(store / scan_name(entry), entry, tools.seconds)]
        bar.total = len(stale)
        scan_all([Task(entry, {"": ups[entry]}.get) for entry in stale], store, scratch, tools)

    examples = []
    for entry, kind in kinds.items():
        scan = Scan.read(store / scan_name(entry))
        (member,) = scan.members
        size = np.subtract(member["high"], member["low"])
        stances = np.roll(member["stances"], -UPS.index(member["up"]), axis=0)
        wrong = Scan.read(store / scan_name(toppled[entry])).views[0] if entry in toppled else None
        weight = MOCK if not entry.dialect else OTHER if kind in ("", "decor") else REAL
        sides = np.array(member["sides"])
        examples.append(Example(kind, weight, size.clip(1e-4 * size.max()), scan.views[0], stances, sides, wrong))
    fit_recogniser(examples, TextEncoder(tools.clip_weights())).save()


if __name__ == "__main__":
    main()
