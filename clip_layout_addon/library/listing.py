"""Assets as plain data, for `library list`, `search` and the add-on."""

from pathlib import Path
from typing import Any

from ..domain.asset import Asset
from ..domain.errors import ClipLayoutError
from .choices import Matcher
from .index import Library, alias

_SHOWN = (
    "name",
    "tags",
    "author",
    "licence",
    "pack",
    "up",
    "front",
    "scale",
    "outline",
    "surfaces",
    "on_request",
    "notes",
)


def describe(library: Library, asset: Asset, folder: Path) -> dict[str, Any]:
    first = {"asset": asset.id, "kind": asset.kind or None, "size": list(asset.size)}
    where = {"source": library.source_of(asset, folder), "library": str(folder)}
    return first | where | {name: getattr(asset, name) for name in _SHOWN}


def by_library(library: Library, patterns: list[str], whole_pack: bool) -> dict[Path, list[str]]:
    """The matching assets that can be corrected, or all of their packs, by the ids that their own library has."""
    every = [*zip(library.folders, library.assets, strict=True), *library.left_out]
    ids = Matcher(asset.id for _, asset in every).all(patterns)
    packs = {(folder, asset.pack) for folder, asset in every if whole_pack and asset.id in ids}
    targets: dict[Path, list[str]] = {}
    for folder, asset in every:
        if asset.model and (asset.id in ids or (folder, asset.pack) in packs):
            targets.setdefault(folder, []).append(asset.id.removesuffix(alias(asset)))
    if not targets:
        raise ClipLayoutError("Only assets of your own libraries can be corrected")
    return targets


def for_placing(library: Library, ids: set[str | None]) -> dict[str, dict[str, Any]]:
    """The fields of those assets that have a model, with its full path."""
    rows = (library.rows[name] for name in ids if name in library.rows)
    found = [(library.folders[row], library.assets[row]) for row in rows] + [
        f for f in library.left_out if f[1].id in ids
    ]
    return {asset.id: vars(asset) | {"model": str(folder / asset.model)} for folder, asset in found if asset.model}
