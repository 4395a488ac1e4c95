"""A folder of the user's own images, for the frames. Each is read only when a frame might take it."""

import hashlib
import math
import os
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from io import BytesIO
from itertools import islice
from pathlib import Path
from random import Random

from PIL import ExifTags, Image, ImageCms, ImageOps

from ..domain.errors import ClipLayoutError
from ..domain.files import atomic
from ..domain.limits import CountLimit
from .images import opened
from .private import art_copy

SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".tif", ".tiff", ".bmp", ".gif")
ART_FILES = CountLimit("files", 10_000)
SIDE = 1280  # the most pixels that a copy has along a side
SHORTLIST = 6  # of the unused images, a frame takes the one that it crops least


class ArtFolder:
    def __init__(self, paths: list[Path]) -> None:
        self._paths, self.faults = paths, dict[Path, str]()

    def readable(self, rng: Random) -> Iterator[tuple[Path, str, float]]:
        """In a random order, each with its name and aspect."""
        for path in rng.sample(self._paths, len(self._paths)):
            if path not in self.faults:
                try:
                    yield path, *_described(path, (stat := path.stat()).st_mtime_ns, stat.st_size)
                except (ClipLayoutError, OSError) as error:
                    self.faults[path] = str(error)

    def take(self, aspect: float, shown: Counter[str], seed: str) -> str | None:
        """The name of one that is shown least, now with its copy. `shown` counts it."""
        while True:
            some = list(islice((image for image in self.readable(Random(seed)) if not shown[image[1]]), SHORTLIST))
            if not (some := some or list(self.readable(Random(seed)))):
                return None
            path, name, _ = min(some, key=lambda image: (shown[image[1]], abs(math.log(image[2] / aspect))))
            try:
                _copy(path, art_copy(name))
            except ClipLayoutError as error:  # its header was sound
                self.faults[path] = str(error)
            else:
                shown[name] += 1
                return name


def art_folder(name: str) -> ArtFolder:
    """With its subfolders, and without what is hidden."""
    if not os.path.isdir(folder := Path(name).expanduser()):  # noqa: PTH112 - Path.is_dir raises for too long a name
        raise ClipLayoutError(f"{folder} is no folder. Art is a folder of images")
    paths, seen = list[Path](), 0
    for parent, folders, files in os.walk(folder):
        ART_FILES.check(str(folder), seen := seen + len(folders) + len(files), ". Choose a smaller folder")
        folders[:] = [each for each in folders if not each.startswith(".")]
        paths += [Path(parent, each) for each in files if each.lower().endswith(SUFFIXES) and each[0] != "."]
    art = ArtFolder(sorted(filter(Path.is_file, paths)))
    if not any(art.readable(Random(0))):
        why = next(iter(art.faults.values()), "Use JPEG, PNG, WebP or TIFF")
        raise ClipLayoutError(f"{folder} holds no image that can be read. {why}")
    return art


@lru_cache(maxsize=ART_FILES.most)
def _described(path: Path, *stamp: int) -> tuple[str, float]:
    """An image goes by the hash of its bytes, which tells nothing of where it lies."""
    with opened(path) as image, path.open("rb") as file:
        on_its_side = image.getexif().get(ExifTags.Base.Orientation) in (5, 6, 7, 8)
        width, height = image.size[:: -1 if on_its_side and image.format != "TIFF" else 1]  # Pillow turns a TIFF
        return hashlib.file_digest(file, "sha256").hexdigest()[:16], width / height


def _copy(path: Path, copy: Path) -> None:
    """Upright, in sRGB, on white, and without the camera's notes of time and place."""
    if copy.exists():
        return
    with opened(path) as file:
        file.draft(None, (SIDE // 2, SIDE // 2))
        image, profile = ImageOps.exif_transpose(file), file.info.get("icc_profile")
        if image.mode.startswith("I"):  # 16 bits of grey
            image = image.convert("I").point(lambda value: value / 257)
        image = image if image.mode in ("RGB", "CMYK") else image.convert("RGBA")
        image.thumbnail((SIDE, SIDE))
        if profile:
            with suppress(ImageCms.PyCMSError):
                srgb, mode = ImageCms.createProfile("sRGB"), "RGBA" if image.mode == "RGBA" else "RGB"
                image = ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode=mode) or image
        flat = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    with atomic(copy) as partial:
        flat.convert("RGB").save(partial, "JPEG", quality=88)
