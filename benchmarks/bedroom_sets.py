"""The data of the papers' comparison: real furniture in sets, and bedrooms that are each furnished from one set."""

import re
import tomllib
import zipfile
from collections.abc import Iterable, Mapping
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from multiprocessing import get_context
from pathlib import Path, PurePosixPath
from random import Random

from clip_layout_addon.domain.asset import Asset
from clip_layout_addon.domain.kinds import KINDS
from clip_layout_addon.domain.room import Room
from clip_layout_addon.domain.room_types import USUAL_FULLNESS
from clip_layout_addon.process.pool import cores
from clip_layout_addon.rules.inspection import inspect
from clip_layout_addon.rules.site import Site
from clip_layout_addon.training.designer.collection import Collection
from clip_layout_addon.training.designer.draft import Draft
from clip_layout_addon.training.designer.recipes import RECIPES, WALKWAY, random_plan

SOURCE = "models"
SETS: dict[str, dict[str, list[str]]] = {
    name: {kind: [f"{SOURCE}/{key}" for key in keys] for kind, keys in kinds.items()}
    for name, kinds in tomllib.loads(Path(__file__).with_name("bedroom-sets.toml").read_text()).items()
}
KIND_OF = {asset: kind for kinds in SETS.values() for kind, assets in kinds.items() for asset in assets}
STRAY_SHARE = 0.1  # of the kinds in a room come from any set, as nobody buys all in one place
ON_OFFER = 2  # assets of each kind, of which the designer takes the one that fits best
PIECES, LONGEST_SIDE = range(3, 14), 6.0  # the filters of ATISS's bedrooms


def index_library(packs: Path, folder: Path) -> None:
    """Each pack is unpacked beside the library, and its catalogue cut down to the models of the sets."""
    from clip_layout_addon.library.indexing import editing
    from clip_layout_addon.library.scanning import Tools
    from clip_layout_addon.library.sources.sweethome import CATALOGUE, read_properties

    source = folder.with_name(SOURCE)
    for pack in sorted({asset.split("/")[1] for asset in KIND_OF}):
        with zipfile.ZipFile(packs / f"{pack}.sh3f") as archive:
            archive.extractall(source / pack)
        catalogue = source / pack / CATALOGUE
        known, numbers = read_properties(catalogue), dict[str, str]()
        for number in (key.partition("#")[2] for key in known if key.startswith("model#")):
            name = known.get(f"id#{number}", "").rpartition("#")[2] or PurePosixPath(known[f"model#{number}"]).stem
            numbers.setdefault(f"{SOURCE}/{pack}/{name}", number)
        wanted = "|".join(number for asset, number in numbers.items() if asset in KIND_OF)
        catalogue.write_bytes(re.sub(rf"(?m)^\w+#(?!(?:{wanted})=).*\n?".encode(), b"", catalogue.read_bytes()))
    with editing(folder, Tools(), create=True) as editor:
        editor.corrections.set({asset: {"kind": kind} for asset, kind in KIND_OF.items()})
        editor.corrections.save()
        print(editor.add(source.resolve(), SOURCE).summary)


def _collection(assets: Mapping[str, Asset], rng: Random) -> Collection:
    usable: dict[str, list[Asset]] = {kind: [] for kind in KINDS}
    for kind, own in rng.choice(list(SETS.values())).items():
        among = [asset for asset in KIND_OF if KIND_OF[asset] == kind] if rng.random() < STRAY_SHARE else own
        offered = (assets[name] for name in rng.sample(among, min(ON_OFFER, len(among))))
        usable[kind] = sorted(offered, key=lambda asset: asset.size[0])
    return Collection({asset.id: asset for offered in usable.values() for asset in offered}, {}, usable)


def bedroom(seed: int, assets: Mapping[str, Asset]) -> Room:
    rng, recipe = Random(seed), RECIPES["bedroom"]
    while True:
        site = Site(random_plan(rng, "bedroom"), WALKWAY)
        left, near, right, far = site.floor.bounds
        draft = Draft(site, _collection(assets, rng), USUAL_FULLNESS, rng)
        if max(right - left, far - near) <= LONGEST_SIDE and recipe.core(draft):
            recipe.rest(draft)
            room = replace(draft.layout.room(), id=f"bedroom-{seed}")
            if len(room.objects) in PIECES and inspect([room], assets)[0].is_sound:
                return room


def bedrooms(seeds: Iterable[int], assets: Mapping[str, Asset]) -> list[Room]:
    with ProcessPoolExecutor(cores(), get_context("spawn")) as pool:
        return list(pool.map(partial(bedroom, assets=assets), seeds, chunksize=100))


def of_one_set(rooms: Iterable[Room]) -> float:
    """The share of a room's different assets that its best-filled set holds, as a mean of the rooms with several."""
    members = [{asset for assets in kinds.values() for asset in assets} for kinds in SETS.values()]
    used = [assets for room in rooms if len(assets := {piece.asset for piece in room.objects}) > 1]
    return sum(max(len(assets & own) for own in members) / len(assets) for assets in used) / len(used)
