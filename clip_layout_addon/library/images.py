"""Opening an image of the user's, within the limits and with plain words for its faults."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image, UnidentifiedImageError

from ..domain.errors import ClipLayoutError
from ..domain.limits import PICTURE_FILE

MAX_PIXELS = 80_000_000


@contextmanager
def opened(path: Path) -> Iterator[Image.Image]:
    PICTURE_FILE.check(path)
    try:
        with (
            warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning),
            Image.open(path) as file,
        ):
            if file.width * file.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            yield file
    except Image.DecompressionBombError as error:
        raise ClipLayoutError(f"{path} has over {MAX_PIXELS // 10**6} megapixels, which is the limit") from error
    except UnidentifiedImageError as error:
        raise ClipLayoutError(f"{path} is not a picture that can be read. Use PNG, JPEG or WebP") from error
    except (OSError, ValueError) as error:
        raise ClipLayoutError(f"Cannot read the picture {path}: {getattr(error, 'strerror', None) or error}") from error
