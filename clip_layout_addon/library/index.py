"""A library: assets and their CLIP embeddings, kept in one index file per folder."""

import base64
import copy
import os
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import MISSING, dataclass, field, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch.nn.functional import normalize

from ..domain.asset import Asset
from ..domain.errors import ClipLayoutError
from ..domain.files import DATA
from ..domain.finish import Finishes
from ..domain.kinds import ACCESSORIES, KINDS, kinds_with
from ..domain.limits import INDEX_FILE
from ..domain.room import Piece
from ..finishes.palettes import PALETTES, PLAIN
from ..networks.storage import Format, fingerprint
from .catalogue import CATALOGUE_PATH, Catalogue
from .choices import Choices, Matcher
from .offsets import offset, palette_offsets
from .starter import DESIGNS, STARTER, STARTER_DRESSING, THING_FAMILY

# Version 2 has the paths of the sources, and no checksum.
INDEX = Format("library index", version=3, oldest=2, remedy="Index its source again into a new folder")
FEW = 4  # a library of this many assets leans halfway on the others for its mean

_DEFAULTS: dict[str, Any] = {f.name: [] if f.default is MISSING else f.default for f in fields(Asset)[3:]}


class IndexLost(ClipLayoutError):
    """The index is damaged or gone, and the library's store can give a new one."""


@dataclass
class Index:
    assets: list[Asset]
    embeddings: torch.Tensor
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


def _checksum(embeddings: torch.Tensor) -> int:
    return zlib.crc32(embeddings.numpy(force=True).tobytes())


def alias(asset: Asset) -> str:
    """What is added to an id that an earlier library has for another model."""
    return f"@{Path(asset.model).stem[:6]}"


def embedding_of(piece: Piece) -> torch.Tensor:
    return torch.from_numpy(np.nan_to_num(np.frombuffer(base64.b64decode(piece.clip_look or ""), "<f2")).astype("f4"))


def _shape_of(asset: str) -> str:
    return DESIGNS[asset].plain if asset in DESIGNS else asset


def _with_palettes(index: Index) -> Index:
    """The starter's index holds its plain shapes."""
    count = sum(f"/{THING_FAMILY}/" not in asset.id for asset in index.assets)  # the things come last
    plain, assets = index.assets[:count], list[Asset]()
    embeddings = torch.empty(len(PALETTES), count, index.embeddings.shape[1])
    for own, (palette, offsets) in zip(embeddings, palette_offsets([asset.roles for asset in plain]), strict=True):
        others = (DESIGNS[asset.id.replace(f"/{PLAIN}/", f"/{palette}/")].asset for asset in plain)
        assets += plain if palette == PLAIN else others
        torch.add(index.embeddings[:count], offsets, out=own)
    return Index(assets + index.assets[count:], torch.cat([embeddings.flatten(0, 1), index.embeddings[count:]]))


def _to_unit_length(rows: torch.Tensor) -> torch.Tensor:
    """In place, as a table of the starter's takes 60 MB."""
    return normalize(rows, dim=-1, out=rows)


class Library:
    def __init__(self, indexes: Sequence[tuple[Path, Index]], digest: str = "") -> None:
        self.digest = digest
        self.assets: list[Asset] = []
        self.rows: dict[str, int] = {}
        self.by_id: dict[str, Asset] = {}
        self.left_out = [(folder, asset) for folder, index in indexes for asset in index.left_out]
        self.folders: list[Path] = []  # of each asset's index
        self._places: dict[Path, dict[str, Path | None]] = {}  # of each library's sources, once asked for
        parts = [
            _to_unit_length(index.embeddings[[n for n, a in enumerate(index.assets) if self._add(a, folder)]].float())
            for folder, index in indexes
        ]
        self.embeddings = parts[0] if len(parts) == 1 else torch.cat(parts)
        # Pictures of any two assets are alike to CLIP; what differs from their library's mean tells them apart.
        overall = self.embeddings.mean(dim=0)
        self._centres = torch.stack([p.mean(dim=0).lerp(overall, FEW / (FEW + len(p))) for p in parts])
        self._parts = torch.repeat_interleave(torch.tensor([len(part) for part in parts]))
        self.sizes = torch.tensor([asset.size for asset in self.assets]).reshape(-1, 3)
        self.wanted: list[Asset] = []  # those that the user asked for
        self.of_kind = self._usual()

    def centred_at(self, rows: list[int] | slice) -> torch.Tensor:
        return normalize(self.embeddings[rows] - self._centres[self._parts[rows]], dim=-1)

    @cached_property
    def centred(self) -> torch.Tensor:
        """Of all rows, for training. Sampling needs few of them, and saves the memory."""
        return self.centred_at(slice(None))

    def _usual(self) -> dict[str, list[int]]:
        return self._by_kind([n for n, a in enumerate(self.assets) if not a.on_request and _shape_of(a.id) == a.id])

    def roles(self, asset: str) -> dict[str, float]:
        """Of a starter asset."""
        shape = self.by_id.get(DESIGNS[asset].plain) if asset in DESIGNS else None
        return shape.roles if shape else {}

    def finishes_of(self, piece: Piece) -> Finishes:
        """Of each role of a starter piece, as it looks."""
        roles = self.roles(piece.asset or "")
        finishes = PALETTES[DESIGNS[str(piece.asset)].palette] | (piece.finishes or {}) if roles else {}
        return {role: finishes[role] for role in roles}

    def offset_of(self, piece: Piece) -> torch.Tensor:
        """What its own finishes add to its asset's embedding."""
        if not (roles := self.roles(piece.asset or "")):
            return torch.zeros(self.embeddings.shape[1])
        return offset(roles, PALETTES[DESIGNS[str(piece.asset)].palette], piece.finishes or {})

    def hold_back(self, folder: Path, kinds: set[str]) -> None:
        """Offer these kinds from that folder only on request."""
        for row, asset in enumerate(self.assets):
            if self.folders[row] == folder and asset.kind in kinds:
                self.assets[row] = self.by_id[asset.id] = replace(asset, on_request=True)
        self.of_kind = self._usual()

    def _add(self, asset: Asset, folder: Path) -> bool:
        if asset.id in self.rows and asset.model != self.assets[self.rows[asset.id]].model:
            asset = replace(asset, id=asset.id + alias(asset))
        if asset.id in self.rows:
            return False
        self.rows[asset.id], self.by_id[asset.id] = len(self.assets), asset
        self.assets.append(asset)
        self.folders.append(folder)
        return True

    def _by_kind(self, rows: Sequence[int]) -> dict[str, list[int]]:
        of_kind: dict[str, list[int]] = {}
        for row in rows:
            of_kind.setdefault(self.assets[row].kind, []).append(row)
        return of_kind

    @cached_property
    def looks(self) -> torch.Tensor:
        """What sets each asset apart from the others of its kind in its library: leather, rattan, a maker's line."""
        groups: dict[tuple[Path, str], list[int]] = {}
        for row, asset in enumerate(self.assets):
            groups.setdefault((self.folders[row], asset.kind), []).append(row)
        looks = torch.empty_like(self.embeddings)
        for rows in groups.values():
            centred = self.centred_at(rows)
            looks[rows] = centred - centred.sum(dim=0) / (len(rows) + 0.5)  # the only one of its kind keeps its look
        return _to_unit_length(looks)

    def look_of(self, embedding: torch.Tensor, kind: str) -> torch.Tensor:
        """As `looks`, for an object that is in no library."""
        return normalize(normalize(embedding, dim=-1) - self._means.get(kind, self._means[""]), dim=-1)

    @cached_property
    def _means(self) -> dict[str, torch.Tensor]:
        kinds = self._by_kind(range(len(self.assets)))
        return {"": self.embeddings.mean(dim=0)} | {kind: self.embeddings[r].mean(dim=0) for kind, r in kinds.items()}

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
        if unknown := tags - {tag.casefold() for asset in self.assets for tag in asset.tags}:
            raise ClipLayoutError(f"No asset has the tag {min(unknown)!r}")
        by_name = set(choices.only)

        def selected(asset: Asset) -> bool:
            tagged = not tags or not tags.isdisjoint(map(str.casefold, asset.tags))
            listed = not asset.on_request or asset.id in by_name
            return tagged and listed and (not only or asset.id in only)

        def offered(asset: Asset) -> bool:
            """A shape comes in a fixed palette only if that is what was selected."""
            shape = self.by_id.get(_shape_of(asset.id), asset)
            return selected(asset) and asset.id not in never and (shape is asset or not selected(shape))

        view = copy.copy(self)
        view.looks = self.looks
        wanted = sorted(self.rows[name] for name in (use - never) & self.rows.keys())
        view.wanted = [self.assets[row] for row in wanted]
        view.of_kind = self._by_kind([n for n, a in enumerate(self.assets) if offered(a)]) | self._by_kind(wanted)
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
        name = asset.id.partition("/")[0]
        return os.path.normpath((self._places[folder].get(name) or Path(name)) / asset.source)


def load_library(names: Sequence[str] = ()) -> Library:
    """Join the libraries in the named folders. `starter`, the default, is the bundled one."""
    folders = list(dict.fromkeys(map(library_folder, names or [STARTER])))
    indexes = [(folder, read_index(folder)) for folder in folders]
    indexes = [(f, _with_palettes(index) if f == library_folder(STARTER) else index) for f, index in indexes]
    library = Library(indexes, fingerprint(*(folder / INDEX_FILE for folder in folders)))
    if STARTER_DRESSING in names and STARTER not in names:
        library.hold_back(library_folder(STARTER), KINDS.keys() - ACCESSORIES - set(kinds_with("run")))
    return library
