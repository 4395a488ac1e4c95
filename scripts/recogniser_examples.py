"""The labelled models that the recogniser learns from: Sweet Home 3D's, mock-ups, and the starter's."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from recogniser_mockups import Mockup
from tqdm import tqdm

from clip_layout_addon.domain.files import DATA
from clip_layout_addon.library.index import read_index
from clip_layout_addon.library.recognition.axes import UPS
from clip_layout_addon.library.recognition.names import kinds_named
from clip_layout_addon.library.recognition.shape import Surface, front_features, upright_features
from clip_layout_addon.library.recognition.things import FIXTURES, LEARNT_AS
from clip_layout_addon.library.scanning import Task, Tools, scan_all
from clip_layout_addon.library.scans import Scan, digest, is_current, scan_name
from clip_layout_addon.library.sources import find_entries
from clip_layout_addon.library.sources.archive import Unpacker
from clip_layout_addon.library.sources.entry import Entry
from clip_layout_addon.library.starter import DESIGNS, STARTER, Design

LABELS = Path(__file__).resolve().parent.parent / "benchmarks" / "sweethome3d-kinds.txt"
FURNITURE = Path("/usr/share/sweethome3d/furniture")
MOCKUPS_FOR_AXES, MOCKUPS_FOR_KINDS = 460, 138


@dataclass(frozen=True)
class Example:
    """A model that stands upright, faces -Y and is in metres."""

    name: str
    kinds: tuple[str, ...]  # any of them is right; the first is its own
    size: np.ndarray
    views: np.ndarray
    stances: np.ndarray  # the upright one first
    sides: np.ndarray
    toppled_views: np.ndarray | None = None  # with a wrong axis up


def sweet_home_models(scratch: Path) -> dict[Entry, str]:
    """Without the BlendSwap libraries, on which the recogniser is measured."""
    labels = {key: kind for kind, _, key in (line.partition("\t") for line in LABELS.read_text().splitlines())}
    found = (entry for entry in find_entries(FURNITURE, Unpacker(scratch)) if isinstance(entry, Entry))
    return {entry: labels.get(entry.key, "") for entry in found if not entry.key.startswith("BlendSwap")}


def mockup_models(scratch: Path, count: int) -> dict[Entry, str]:
    models = {}
    for seed in range(count):
        mockup, path = Mockup(seed), scratch / f"mockup-{seed}.obj"
        mockup.write(path)
        models[Entry(path.name, path, scratch, path, "")] = mockup.thing.kind
    return models


def scanned(models: Mapping[Entry, str], store: Path, scratch: Path, topple: Sequence[Entry] = ()) -> Iterator[Example]:
    ups = {entry: "Y" if entry.dialect else "Z" for entry in models}
    toppled = {entry: replace(entry, key=f"toppled/{entry.key}") for entry in topple}
    for n, entry in enumerate(topple):
        ups[toppled[entry]] = [up for up in UPS if up != ups[entry]][n % 5]
    with tqdm(unit="scan", mininterval=10) as bar:
        tools = Tools(progress=lambda done, _: bar.update(done - bar.n))
        stale = [entry for entry in ups if not is_current(store / scan_name(entry), entry, tools.seconds)]
        bar.total = len(stale)
        scan_all([Task(entry, {"": ups[entry]}.get) for entry in stale], store, scratch, tools)
    for entry, kind in models.items():
        scan = Scan.read(store / scan_name(entry))
        (member,) = scan.members
        size = np.subtract(member["high"], member["low"])
        yield Example(
            entry.key,
            ("" if kind in FIXTURES else kind,),
            size.clip(1e-4 * size.max()),
            scan.views[0],
            np.roll(member["stances"], -UPS.index(member["up"]), axis=0),
            np.array(member["sides"]),
            Scan.read(store / scan_name(toppled[entry])).views[0] if entry in toppled else None,
        )


def _kinds_of(design: Design) -> tuple[str, ...]:
    """The starter counts a toaster as decor and a workbench as a desk, and the recogniser need not."""
    kinds = [design.asset.kind, *sorted(kinds_named(design.about.label, []))]
    if design.asset.kind == "decor":
        kinds.append("")
    return tuple(dict.fromkeys(kind if kind in LEARNT_AS else "" for kind in kinds))


def _measured(designs: Sequence[Design]) -> dict[str, np.ndarray]:
    import bpy  # it brings mathutils
    from mathutils import Matrix

    from clip_layout_addon.blender.build.starter import assemble
    from clip_layout_addon.blender.meshes import triangles

    rows = []
    for design in tqdm(designs, unit="mesh", mininterval=10):
        mesh = assemble(design, design.asset.size).to_mesh("Subject", design.asset.size)
        corners = triangles(mesh, Matrix())
        bpy.data.meshes.remove(mesh)
        surface = Surface.of(corners)
        rows.append(([upright_features(surface)], front_features(surface, corners.reshape(-1, 3))))
    return dict(zip(("stances", "sides"), map(np.array, zip(*rows, strict=True)), strict=True))


def starter_examples(store: Path) -> Iterator[Example]:
    """Each shape of each family, and each thing. Their index holds how they look, so nothing is rendered."""
    index, firsts = read_index(DATA / STARTER), dict[tuple[str, ...], tuple[Design, np.ndarray]]()
    for asset, embedding in zip(index.assets, index.embeddings.float().numpy(), strict=True):
        design = DESIGNS[asset.id]
        firsts.setdefault((design.family, asset.kind, design.shape), (design, embedding))
    if not (path := store / f"starter-{digest([design.asset.id for design, _ in firsts.values()])}.npz").exists():
        np.savez(path, **_measured([design for design, _ in firsts.values()]))
    with np.load(path) as file:
        shapes = zip(file["stances"], file["sides"], strict=True)
    for (design, embedding), shape in zip(firsts.values(), shapes, strict=True):
        yield Example(design.asset.id, _kinds_of(design), np.array(design.asset.size), embedding[None], *shape)


def axis_examples(store: Path, scratch: Path) -> dict[str, list[Example]]:
    """By source. All real furniture and a third of the mock-ups are also seen with a wrong axis up."""
    real, mockups = sweet_home_models(scratch), mockup_models(scratch, MOCKUPS_FOR_AXES)
    furniture = [entry for entry, kind in real.items() if kind not in ("", *FIXTURES)]
    return {
        "real": list(scanned(real, store, scratch, furniture)),
        "mock-up": list(scanned(mockups, store, scratch, list(mockups)[::3])),
    }


def kind_examples(store: Path, scratch: Path) -> dict[str, list[Example]]:
    """By source. Half of what is no furniture is enough, as there is three times as much of it."""
    real = {entry: kind for n, (entry, kind) in enumerate(sweet_home_models(scratch).items()) if kind or n % 2}
    return {
        "real": list(scanned(real, store, scratch)),
        "mock-up": list(scanned(mockup_models(scratch, MOCKUPS_FOR_KINDS), store, scratch)),
        "starter": list(starter_examples(store)),
    }
