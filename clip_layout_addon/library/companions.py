"""Finding the files that a model refers to. Paths in models are often those of the author's computer."""

import re
from collections.abc import Iterator
from functools import lru_cache, reduce
from pathlib import Path, PureWindowsPath

_TEXTURE_FOLDER = re.compile(r"tex|maps?$|images?$|materials?$|\.fbm$", re.IGNORECASE)
PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".tga", ".bmp", ".tif", ".tiff")


def find_companion(written: str, folder: Path, root: Path) -> Path | None:
    """A file of that name, in any letter case, near `folder` and inside `root`.

    Other models' folders are not searched: their "diffuse.png" is not this one's. A picture may have been
    converted to another format since the model was written.
    """
    wanted = PureWindowsPath(written)
    exact = reduce(_child, wanted.parts, folder) if not wanted.anchor else None
    if exact and exact.resolve().is_relative_to(root.resolve()) and exact.is_file():
        return exact
    converted = [wanted.stem + suffix for suffix in PICTURES] if wanted.suffix.lower() in PICTURES else []
    places = list(_places(folder, root, wanted.parent.name))
    found = (_listing(place).get(name.casefold()) for name in (wanted.name, *converted) for place in places)
    return next((path for path in found if path and path.is_file()), None)


def _child(folder: Path, name: str) -> Path:
    as_written = folder / name
    return (
        as_written if as_written.exists() or not folder.is_dir() else _listing(folder).get(name.casefold(), as_written)
    )


def _places(folder: Path, root: Path, named: str) -> Iterator[Path]:
    for parent in (folder, *folder.parents):
        if parent.is_relative_to(root):
            yield parent
            for name, child in _subfolders(parent).items():
                if _TEXTURE_FOLDER.search(name) or (name == named.casefold() and parent == folder):
                    yield child
                    yield from (path for name, path in _subfolders(child).items() if name == named.casefold())


def _listing(folder: Path) -> dict[str, Path]:
    return _read(folder, folder.stat().st_mtime_ns)[0]


def _subfolders(folder: Path) -> dict[str, Path]:
    return _read(folder, folder.stat().st_mtime_ns)[1]


@lru_cache(maxsize=64)
def _read(folder: Path, _changed: int) -> tuple[dict[str, Path], dict[str, Path]]:
    children = {child.name.casefold(): child for child in folder.glob("*")}
    return children, {name: child for name, child in children.items() if child.is_dir()}
