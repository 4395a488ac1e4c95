"""Working out a library's index and contact sheets from its scans."""

import re
from collections.abc import Sequence, Set
from contextlib import suppress
from pathlib import Path

import numpy as np
import torch

from ..domain.asset import Asset
from ..domain.errors import ClipLayoutError
from .catalogue import Catalogue
from .corrections import Corrections
from .index import Index, write_index
from .interpret import Candidate, interpret
from .scans import Scan
from .sheet import draw_sheets

DAMAGED_SCAN = "the library's measurements of it are damaged. Add its source again"
_STORED = re.compile(r"(\.partial-\d+-)?[0-9a-f]{20}\.(blend|jpg|safetensors)")


def asset_id(source: str, key: str, member: str) -> str:
    return "/".join(filter(None, (source, key, member)))


def source_name(asset: Asset) -> str:
    """Empty for an asset that no source stands behind, as in the starter's index."""
    return asset.id_prefix if asset.source else ""


def publish(old: Index, catalogue: Catalogue, corrections: Corrections, names: Sequence[str]) -> Index:
    """Write the index with these sources worked out anew, then clear away what it no longer needs."""
    folder = catalogue.folder
    entries = [(a, row) for a, row in zip(old.assets, old.embeddings, strict=True) if source_name(a) not in names]
    left_out = [asset for asset in old.left_out if source_name(asset) not in names]
    needed: set[Path] = set()
    for name in catalogue.sources.keys() & names:
        candidates, failures = _read_scans(catalogue, corrections, name)
        left_out += failures
        if any(DAMAGED_SCAN in failure.notes for failure in failures):  # which copies are theirs is not known
            needed.update(catalogue.store(name).glob("*"))
        for candidate, asset in zip(candidates, interpret(candidates), strict=True):
            if asset.kind:
                entries.append((asset, torch.from_numpy(candidate.views.mean(axis=0, dtype=np.float32)).half()))
            else:
                left_out.append(asset)
            needed |= {folder / asset.model, (folder / asset.model).with_suffix(".jpg")}
        needed |= {catalogue.store(name) / record.scan for record in catalogue.sources[name].records}
    entries.sort(key=lambda entry: entry[0].id)
    embeddings = torch.stack([row for _, row in entries]) if entries else old.embeddings[:0]
    index = Index([asset for asset, _ in entries], embeddings, sorted(left_out, key=lambda a: a.id))
    write_index(folder, index)
    draw_sheets(folder, index.assets + index.left_out)
    for name in catalogue.sources.keys() & names:
        clear_store(catalogue.store(name), needed)
    return index


def clear_store(store: Path, needed: Set[Path] = frozenset()) -> None:
    """Of the files that indexing wrote, and no others."""
    for path in set(store.glob("*")) - needed:
        if _STORED.fullmatch(path.name):
            path.unlink()
    with suppress(OSError):
        store.rmdir()


def _read_scans(catalogue: Catalogue, corrections: Corrections, name: str) -> tuple[list[Candidate], list[Asset]]:
    store, candidates, failures = catalogue.store(name), [], []
    for record in catalogue.sources[name].records:
        try:
            scan = Scan.read(store / record.scan) if record.scan else Scan(failures={"": record.failure})
        except ClipLayoutError:
            scan = Scan(failures={"": DAMAGED_SCAN})
        for part, reason in scan.failures.items():
            failures.append(Asset(asset_id(name, record.key, part), "", (0, 0, 0), notes=[reason], source=record.file))
        for member, views in zip(scan.members, scan.views, strict=True):
            its_id, pack = asset_id(name, record.key, member["member"]), asset_id(name, record.pack, "")
            model = (store / f"{member['model']}.blend").relative_to(catalogue.folder).as_posix()
            candidates.append(Candidate(its_id, pack, model, record, member, views, corrections.of(its_id)))
    return candidates, failures
