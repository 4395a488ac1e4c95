"""Sources of furniture, told apart by what they hold."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ...domain.errors import ClipLayoutError
from ...domain.limits import CATALOGUE_FILE, MODEL_FILE
from ..recognition.names import is_heading
from ..weighing import check_model
from . import future, sweethome
from .archive import Unpacker, check_archive
from .entry import Entry, Skipped
from .licences import Notes

MODELS = (".blend", ".fbx", ".glb", ".gltf", ".obj", ".usd", ".usda", ".usdc", ".usdz")
ARCHIVES = (".sh3f", ".zip")
UNREADABLE = (".3ds", ".dae", ".max", ".skp", ".c4d", ".ply", ".stl")
_LOWER_LOD = re.compile(r"[ _.-]*(?<![a-z])LOD[ _-]?0*[1-9]\d*$", re.IGNORECASE)
_COLLISION = re.compile(r"^(?:UCX|UBX|USP|UCP)_|[ _.-]colli(?:der|sion)$", re.IGNORECASE)


def check_source(source: Path) -> None:
    """What refuses a whole source and shows at once. In a folder, a file past a limit costs only itself."""
    for name in (future.INFO, sweethome.CATALOGUE):
        CATALOGUE_FILE.check(source if source.name == name else source / name)
    if source.is_file() and source.suffix.lower() in MODELS:
        check_model(source, str(source))
    elif source.is_file() and source.suffix.lower() in ARCHIVES:
        try:
            check_archive(source)
        except ClipLayoutError as error:
            raise ClipLayoutError(f"{source}: {error}") from error


def find_entries(source: Path, unpacker: Unpacker) -> list[Entry | Skipped]:
    """Every model of a file or folder."""
    if source.is_dir():
        return list(_Tree(source, unpacker).walk())
    if source.name == future.INFO:
        parts = sorted(path for path in source.parent.iterdir() if path.is_dir() and future.PART.search(path.name))
        if not parts or future.PART.search(source.parent.name):
            return list(future.entries(source.parent, ""))
        return [entry for part in parts for entry in future.entries(part, "")]
    if source.suffix.lower() in ARCHIVES:
        try:
            return list(_Tree(unpacker.unpack(source), unpacker, archive=source).walk())
        except ClipLayoutError as error:
            raise ClipLayoutError(f"{source}: {error}") from error
    return list(_Tree(source.parent, unpacker).files(source.parent, [source.name]))


@dataclass
class _Tree:
    root: Path
    unpacker: Unpacker
    archive: Path | None = None
    prefix: str = ""

    def __post_init__(self) -> None:
        self._notes = Notes(self.root)
        self._models_under: Counter[Path] = Counter()

    def walk(self) -> Iterator[Entry | Skipped]:
        plain, seen = [], set()
        refusals: list[OSError] = []
        for name, folders, files in os.walk(self.root, onerror=refusals.append, followlinks=True):
            folder = Path(name)
            folders[:] = sorted(n for n in folders if not n.startswith((".", "__MACOSX", "clip-layout-")))
            prefix = self.prefix + "".join(f"{part}/" for part in folder.relative_to(self.root).parts)
            if folder.resolve() in seen:  # a link that leads back
                folders.clear()
            elif sweethome.CATALOGUE in files:
                folders.clear()
                yield from sweethome.entries(
                    folder, self.archive or folder / sweethome.CATALOGUE, prefix, self.unpacker
                )
            elif future.is_future(folder, files, folders):
                folders.clear()
                yield from future.entries(folder, "" if folder.name == self.root.name else prefix, self.archive)
            else:
                plain.append((folder, sorted(n for n in files if not n.startswith("."))))
                count = len({Path(n).stem for n in files if Path(n).suffix.lower() in MODELS})
                self._models_under.update(dict.fromkeys((folder, *folder.parents), count))
            seen.add(folder.resolve())
        for error in refusals:
            path = Path(error.filename)
            yield Skipped(self._key(path), self.archive or path, f"it cannot be opened: {error.strerror}")
        for folder, files in plain:
            yield from self.files(folder, files)

    def files(self, folder: Path, names: list[str]) -> Iterator[Entry | Skipped]:
        stems = {Path(name).stem.lower() for name in names if Path(name).suffix.lower() in MODELS}
        for path in (folder / name for name in names):
            key, suffix = self._key(path), path.suffix.lower()
            try:
                if suffix in ARCHIVES and not self.archive:
                    if path.stem.lower() not in stems and not (suffix == ".zip" and path.with_suffix("").is_dir()):
                        _check(path)
                        inner = self.unpacker.unpack(path)
                        yield from _Tree(inner, self.unpacker, path, f"{key[: -len(suffix)]}/").walk()
                elif suffix in UNREADABLE and path.stem.lower() not in stems:
                    raise ClipLayoutError(f"{suffix} files are not read. Export it as GLB, FBX, OBJ or USD")
                elif suffix in MODELS:
                    _check(path)
                    _check_is_main_model(path.stem, stems)
                    yield self._entry(key, path)
            except (ClipLayoutError, OSError) as error:
                yield Skipped(key, self.archive or path, str(error))

    def _key(self, path: Path) -> str:
        return self.prefix + os.fsencode(path.relative_to(self.root).as_posix()).decode(errors="replace")

    def _entry(self, key: str, path: Path) -> Entry:
        folders = [folder for folder in reversed(path.parents) if folder.is_relative_to(self.root)][1:]
        own = [folder.name for folder in folders if self._models_under[folder] < 2]
        # "Beds" and "FBX" sort a pack; they are not packs themselves.
        packs = [n for n, f in enumerate(folders, 1) if self._models_under[f] > 1 and not is_heading(f.name)]
        pack = self.prefix + "/".join(folder.name for folder in folders[: max(packs, default=0)])
        places = tuple(folder.name for folder in folders if folder.name not in own)
        author, licence = self._notes.credit(path)
        stem = Path(key).stem  # a download is often "oak chair/scene.gltf"
        name = " ".join([*(folder for folder in dict.fromkeys(own) if folder.casefold() not in stem.casefold()), stem])
        file = self.archive or path
        return Entry(key, path, self.root, file, name, pack.rstrip("/"), (), places, author=author, licence=licence)


def _check(path: Path) -> None:
    if not path.is_file():
        raise ClipLayoutError("it is not an ordinary file")
    MODEL_FILE.check(path)


def _check_is_main_model(stem: str, stems: set[str]) -> None:
    if _COLLISION.search(stem):
        raise ClipLayoutError("it is a collision shell")
    base = _LOWER_LOD.sub("", stem).lower()
    if base != stem.lower() and stems & {base, *(f"{base}{mark}lod0" for mark in ("_", "-", ".", " ", ""))}:
        raise ClipLayoutError("it is a lower level of detail")
