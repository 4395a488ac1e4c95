"""A library: assets and their CLIP embeddings, kept in one index file per folder."""

import base64
import copy
import os
import zlib
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import MISSING, dataclass, field, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize

from ..domain.asset import Asset
from ..domain.errors import ClipLayoutError
from ..domain.files import DATA
from ..domain.finish import Finishes
from ..domain.kinds import ACCESSORIES, CARRIED, KINDS, kinds_with
from ..domain.limits import INDEX_FILE
from ..domain.room import Piece
from ..finishes.palettes import PALETTES
from ..networks.storage import Format, fingerprint
from .catalogue import CATALOGUE_PATH, Catalogue
from .choices import Choices, Matcher
from .offsets import offset
from .palette_rows import PaletteRows
from .rows import ROWS_AT_ONCE, Lookup, Table
from .starter import DESIGNS, STARTER, STARTER_DRESSING

# Version 2 has the paths of the sources, and no checksum.
INDEX = Format("library index", version=3, oldest=2, remedy="Index its source again into a new folder")
FEW = 4  # a library of this many assets leans halfway on the others for its mean

_DEFAULTS: dict[str, Any] = {f.name: [] if f.default is MISSING else f.default for f in fields(Asset)[3:]}


class IndexLost(ClipLayoutError):
    """The index is damaged or gone, and the library's store can give a new one."""


@dataclass
class Index:
    assets: list[Asset]
    embeddings: Tensor
    left_out: list[Asset] = field(default_factory=list)  # what is no furniture, and what could not be read
    outdated: bool = False  # read from an earlier version


def library_folder(name: str) -> Path:
    path = DATA / STARTER if name in (STARTER, STARTER_DRESSING) else Path(name).expanduser()
    return (path.parent if path.name == INDEX_FILE else path).absolute()


def write_index(folder: Path, index: Index) -> None:
    def stored(assets: list[Asset]) -> list[dict[str, Any]]:
        return [{key: value for key, value in vars(a).items() if value != _DEFAULTS.get(key)} for a in assets]

    embeddings = index.embeddings.half()
    header = {"assets": stored(index.assets), "left_out": stored(index.left_out), "checksum": _checksum(embeddings)}
    INDEX.write(folder / INDEX_FILE, {"embeddings": embeddings}, header)


def read_index(folder: Path) -> Index:
    """As stored: an asset's `model` is a path from the folder, and its `source` one from its source."""
    try:
        return _parsed(folder / INDEX_FILE)
    except ClipLayoutError as error:
        if not (folder / CATALOGUE_PATH).is_file():
            raise
        how = f'run `clip-layout library rebuild "{folder}"`, or press Update Library in the add-on'
        if error.__cause__ is None:  # the file is whole, but of another kind or version, so not ours to replace
            raise ClipLayoutError(f"{error}. For a new index, move this file away and {how}") from error
        raise IndexLost(f"{error}. Nothing is lost: {how}") from error


def _parsed(path: Path) -> Index:
    tensors, header = INDEX.read(path)
    try:
        assets, left_out = (
            [Asset(**entry | {"size": tuple(entry["size"])}) for entry in header.get(key, [])]
            for key in ("assets", "left_out")
        )
        embeddings, outdated = tensors["embeddings"], header["version"] < INDEX.version
        if len(assets) != len(embeddings) or not (outdated or header["checksum"] == _checksum(embeddings)):
            raise ValueError("its embeddings are not those that were written")
    except (KeyError, TypeError, ValueError) as error:
        raise ClipLayoutError(f"{path} is damaged: {error}") from error
    return Index(assets, embeddings, left_out, outdated)


def _checksum(embeddings: Tensor) -> int:
    return zlib.crc32(embeddings.numpy(force=True).tobytes())


def alias(asset: Asset) -> str:
    """What is added to an id that an earlier library has for another model."""
    return f"@{Path(asset.model).stem[:6]}"


def embedding_of(piece: Piece) -> Tensor:
    return torch.from_numpy(np.nan_to_num(np.frombuffer(base64.b64decode(piece.clip_look or ""), "<f2")).astype("f4"))


def _as_designed(index: Index) -> Index:
    """The starter's index adds what was measured to its tables. What only one of the two has is not on offer."""
    rows = [n for n, asset in enumerate(index.assets) if asset.id in DESIGNS]
    pairs = ((DESIGNS[index.assets[n].id].asset, index.assets[n]) for n in rows)
    assets = [
        replace(own, roles=found.roles, surfaces=own.surfaces if own.kind in CARRIED else found.surfaces)
        for own, found in pairs
    ]
    return Index(assets, index.embeddings[rows])


def _means(values: Tensor, weights: Tensor, groups: Tensor, spare: float = 0.0) -> Tensor:
    """[groups, 512]. `spare` is the weight of a further row of zeros in each."""
    count = int(groups.max()) + 1 if len(groups) else 0
    sums = values.new_zeros(count, values.shape[1]).index_add_(0, groups, values * weights[:, None])
    return sums / (torch.bincount(groups, weights, count) + spare).clamp(min=1e-6)[:, None]


def _numbered(keys: Iterable[Hashable]) -> Tensor:
    numbers: dict[Hashable, int] = {}
    return torch.tensor([numbers.setdefault(key, len(numbers)) for key in keys], dtype=torch.long)


class Library:
    """Its first rows are the `stored` assets. The starter's shapes in the other palettes follow, and take no memory."""

    def __init__(self, indexes: Sequence[tuple[Path, Index]], digest: str = "") -> None:
        self.digest = digest
        self.stored: list[Asset] = []
        self._stored_rows: dict[str, int] = {}
        self.left_out = [(folder, asset) for folder, index in indexes for asset in index.left_out]
        self.folders: list[Path] = []  # of each asset's index
        self._places: dict[Path, dict[str, Path | None]] = {}  # of each library's sources, once asked for
        parts = [
            index.embeddings[[n for n, asset in enumerate(index.assets) if self._add(asset, folder)]]
            for folder, index in indexes
        ]
        embeddings = normalize(torch.cat(parts).float(), dim=-1)
        self._palettes = palettes = PaletteRows(self.stored, self._stored_rows, embeddings)
        self.assets: Sequence[Asset] = palettes
        self.rows = Lookup(palettes.row_of, palettes.ids)
        self.by_id = Lookup(palettes.asset_of, palettes.ids)
        self.folders += [library_folder(STARTER)] * (len(palettes) - len(self.stored))
        self.embeddings = Table(embeddings, palettes.embeddings, len(palettes))
        self.sizes = torch.tensor([asset.size for asset in self.stored]).reshape(-1, 3)[palettes.shapes]
        self._parts = _numbered(self.folders[: len(self.stored)])
        self.wanted: list[Asset] = []  # those that the user asked for
        self.of_kind = self._usual()

    def table(self, compute: Callable[[Tensor], Tensor]) -> Table:
        """Of what `compute` gives for any rows."""
        parts = [compute(rows) for rows in torch.arange(len(self.stored)).split(ROWS_AT_ONCE)]
        return Table(torch.cat(parts), compute, len(self.assets))

    @cached_property
    def _centres(self) -> Tensor:
        """Pictures of any two assets are alike to CLIP; what differs from their library's mean tells them apart."""
        sample, weights = self._palettes.sample
        overall = _means(sample, weights, torch.zeros_like(self._parts))
        few = FEW / (FEW + torch.bincount(self._parts)[:, None])
        return _means(sample, weights, self._parts).lerp(overall, few)

    def centred_at(self, rows: list[int] | Tensor) -> Tensor:
        return normalize(self.embeddings[rows] - self._centres[self._parts[self._palettes.shapes[rows]]], dim=-1)

    @cached_property
    def centred(self) -> Tensor:
        """Of all rows, for training."""
        return self.table(self.centred_at).whole

    def _usual(self) -> dict[str, list[int]]:
        return self._by_kind([n for n, asset in enumerate(self.stored) if not asset.on_request])

    def roles(self, asset: str) -> dict[str, float]:
        """Of a starter asset."""
        shape = self.by_id.get(DESIGNS[asset].plain) if asset in DESIGNS else None
        return shape.roles if shape else {}

    def finishes_of(self, piece: Piece) -> Finishes:
        """Of each role of a starter piece, as it looks."""
        roles = self.roles(piece.asset or "")
        finishes = PALETTES[DESIGNS[str(piece.asset)].palette] | (piece.finishes or {}) if roles else {}
        return {role: finishes[role] for role in roles}

    def offset_of(self, piece: Piece) -> Tensor:
        """What its own finishes add to its asset's embedding."""
        if not (roles := self.roles(piece.asset or "")):
            return torch.zeros(self.embeddings.stored.shape[1])
        return offset(roles, PALETTES[DESIGNS[str(piece.asset)].palette], piece.finishes or {})

    def hold_back(self, folder: Path, kinds: set[str]) -> None:
        """Offer these kinds from that folder only on request."""
        for row, asset in enumerate(self.stored):
            if self.folders[row] == folder and asset.kind in kinds:
                self.stored[row] = replace(asset, on_request=True)
        self.of_kind = self._usual()

    def _add(self, asset: Asset, folder: Path) -> bool:
        rows = self._stored_rows
        if asset.id in rows and asset.model != self.stored[rows[asset.id]].model:
            asset = replace(asset, id=asset.id + alias(asset))
        if asset.id in rows:
            return False
        rows[asset.id] = len(self.stored)
        self.stored.append(asset)
        self.folders.append(folder)
        return True

    def _by_kind(self, rows: Sequence[int]) -> dict[str, list[int]]:
        of_kind: dict[str, list[int]] = {}
        for row in rows:
            of_kind.setdefault(self.stored[self._palettes.shape_of(row)].kind, []).append(row)
        return of_kind

    @cached_property
    def looks(self) -> Table:
        """What sets each asset apart from the others of its kind in its library: leather, rattan, a maker's line."""
        groups = _numbered(zip(self._parts.tolist(), (asset.kind for asset in self.stored), strict=True))
        sample, weights = self._palettes.sample
        # With the spare weight, the only one of its kind keeps its look.
        means = _means(normalize(sample - self._centres[self._parts], dim=-1), weights, groups, spare=0.5)
        shapes = self._palettes.shapes
        return self.table(lambda rows: normalize(self.centred_at(rows) - means[groups[shapes[rows]]], dim=-1))

    def look_of(self, embedding: Tensor, kind: str) -> Tensor:
        """As `looks`, for an object that is in no library."""
        return normalize(normalize(embedding, dim=-1) - self._kind_means.get(kind, self._kind_means[""]), dim=-1)

    @cached_property
    def _kind_means(self) -> dict[str, Tensor]:
        kinds, (sample, weights) = [asset.kind for asset in self.stored], self._palettes.sample
        each = zip(dict.fromkeys(kinds), _means(sample, weights, _numbered(kinds)), strict=True)
        return {"": _means(sample, weights, torch.zeros_like(self._parts))[0], **dict(each)}

    def chosen(self, choices: Choices) -> "Library":
        """The library with less on offer. It still knows the rest, which may stand in a room already."""
        if not (choices.use or choices.never or choices.tags or choices.only):
            return self
        match = Matcher([*self.rows, *(asset.id for _, asset in self.left_out)])
        if choices.remembered:
            use, never = ([name for name in names if name in self.rows] for names in (choices.use, choices.never))
            choices = replace(choices, use=use, never=never)
        matched = [match.all(patterns) for patterns in (choices.use, choices.never, choices.only)]
        if refused := [pattern for pattern in choices.use if self.rows.keys().isdisjoint(match(pattern))]:
            raise ClipLayoutError(f"{refused[0]} is left out of the library. Give it a kind first")
        return self._narrowed(choices, *matched)

    def _narrowed(self, choices: Choices, use: set[str], never: set[str], only: set[str]) -> "Library":
        tags = {tag.casefold() for tag in choices.tags}
        assets = list(self.assets) if tags or only else self.stored  # nothing else selects a palette
        if unknown := tags - {tag.casefold() for asset in assets for tag in asset.tags}:
            raise ClipLayoutError(f"No asset has the tag {min(unknown)!r}")
        by_name = set(choices.only)

        def selected(asset: Asset) -> bool:
            tagged = not tags or not tags.isdisjoint(map(str.casefold, asset.tags))
            listed = not asset.on_request or asset.id in by_name
            return tagged and listed and (not only or asset.id in only)

        def offered(row: int, asset: Asset) -> bool:
            """A shape comes in a fixed palette only if that is what was selected."""
            shape = self.stored[self._palettes.shape_of(row)]
            return selected(asset) and asset.id not in never and (shape is asset or not selected(shape))

        view = copy.copy(self)
        view.looks = self.looks
        wanted = sorted(self.rows[name] for name in (use - never) & self.rows.keys())
        view.wanted = [self.assets[row] for row in wanted]
        view.of_kind = self._by_kind([n for n, a in enumerate(assets) if offered(n, a)]) | self._by_kind(wanted)
        return view

    def source_of(self, asset: Asset, folder: Path) -> str:
        """The user's file. Where the place of its source is not known, the source's name stands for that."""
        if not asset.source:
            return str(folder / INDEX_FILE)
        if folder not in self._places:
            self._places[folder] = {}
            with suppress(ClipLayoutError):  # furnishing needs no catalogue, so listing does without it too
                catalogue = Catalogue(folder)
                self._places[folder] = {name: catalogue.path_of(name) for name in catalogue.sources}
        name = asset.id_prefix
        return os.path.normpath((self._places[folder].get(name) or Path(name)) / asset.source)


def load_library(names: Sequence[str] = ()) -> Library:
    """Join the libraries in the named folders. `starter`, the default, is the bundled one."""
    folders = list(dict.fromkeys(map(library_folder, names or [STARTER])))
    indexes = [(folder, read_index(folder)) for folder in folders]
    indexes = [(f, _as_designed(index) if f == library_folder(STARTER) else index) for f, index in indexes]
    library = Library(indexes, fingerprint(*(folder / INDEX_FILE for folder in folders)))
    if STARTER_DRESSING in names and STARTER not in names:
        library.hold_back(library_folder(STARTER), KINDS.keys() - ACCESSORIES - set(kinds_with("run")))
    return library
