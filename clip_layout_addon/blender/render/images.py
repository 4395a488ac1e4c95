"""Where a finished picture goes: into the .blend file, or to a file of its own."""

from pathlib import Path

import bpy

from ...batch.png import SIGNATURE
from ...domain.errors import ClipLayoutError
from ...domain.files import atomic, is_stream
from ..colour_spaces import SRGB, set_space

IMAGE_NAME = "CLIP Layout Preview"
IMAGE_MARK = "clip_layout_preview"


def store_preview(png: bytes) -> bpy.types.Image:
    """Pack the picture into the file. It takes the place of the last preview, unless the user has made use of that."""
    image = bpy.data.images.get(IMAGE_NAME)
    if image is None or IMAGE_MARK not in image or image.is_dirty or image.filepath or _is_used(image):
        if image is not None:
            image.name = f"{IMAGE_NAME} (kept)"
        image = bpy.data.images.new(IMAGE_NAME, 1, 1)
        image[IMAGE_MARK] = True
    image.pack(data=png, data_len=len(png))
    image.source = "FILE"
    set_space(image, SRGB)
    image.buffers_free()
    return image


def save_preview(png: bytes, path: Path) -> None:
    """It replaces only a PNG, whatever the file is called."""
    try:
        if path.is_file() and not is_stream(path):
            with path.open("rb") as file:
                if file.read(len(SIGNATURE)) not in (SIGNATURE, b""):
                    raise ClipLayoutError(f"{path} is not a PNG picture, so it was not replaced. Name another file")
        with atomic(path) as partial:
            partial.write_bytes(png)
    except OSError as error:
        raise ClipLayoutError(f"Cannot write {path}: {error.strerror}") from error


def _is_used(image: bpy.types.Image) -> bool:
    if image.use_fake_user or not image.users:
        return image.use_fake_user
    return any(not isinstance(user, bpy.types.Screen) for user in bpy.data.user_map(subset=[image])[image])
