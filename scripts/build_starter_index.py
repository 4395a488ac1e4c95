"""Render and embed the starter furniture. Run it with the checkout's Python after changing the furniture."""

import math
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import bpy
import torch
from mathutils import Matrix
from PIL import Image
from tqdm import tqdm

from clip_layout_addon.blender.build.starter import Workshop, assemble
from clip_layout_addon.blender.importing.turntable import TILE, render_tiles
from clip_layout_addon.domain.files import DATA
from clip_layout_addon.domain.kinds import DRESSING
from clip_layout_addon.domain.room import Vector
from clip_layout_addon.library.index import Index, write_index
from clip_layout_addon.library.starter import DESIGNS, FAMILIES, PALETTES, SHAPES, STARTER
from clip_layout_addon.networks.clip import ImageEncoder
from clip_layout_addon.networks.clip_weights import find_clip_weights

# Degrees around and above. The front is known, so no view is spent on a back.
VIEWS = {"rug": [(-20, 55)], "plant": [(-25, 15)], **{kind: [(-25, 18)] for kind in DRESSING}}
USUAL_VIEWS = [(-32, 24), (22, 14)]
GROUND = (232, 232, 232, 255)


def _view(size: Vector, around: float, above: float) -> Matrix:
    """Takes the piece into the unit cube, as large as it fits."""
    turn = Matrix.Rotation(math.radians(above - 90), 4, "X") @ Matrix.Rotation(math.radians(around), 4, "Z")
    seen = max(sum(abs(turn[row][axis]) * size[axis] for axis in range(3)) for row in range(2))
    return turn @ Matrix.Scale(0.96 / seen, 4) @ Matrix.Translation((0, 0, -size[2] / 2))


def _pictures(workshop: Workshop, family: str, kind: str, model: str, path: Path) -> list[Image.Image]:
    """The model's views in each palette."""
    design = DESIGNS[f"starter/{family}/{PALETTES[0]}/{kind}-{model}"]
    parts, tiles = assemble(design, design.asset.size), []
    mesh = parts.to_mesh("Subject", design.asset.size)
    for _ in parts.roles:
        mesh.materials.append(None)
    for palette in PALETTES:
        subject = bpy.data.objects.new("Subject", mesh)
        for slot, role in zip(subject.material_slots, parts.roles, strict=True):
            slot.link, slot.material = "OBJECT", workshop.material(palette, role)
        tiles += [([subject], _view(design.asset.size, *view)) for view in VIEWS.get(kind, USUAL_VIEWS)]
    render_tiles(tiles, path)
    with Image.open(path) as strip:
        row = Image.alpha_composite(Image.new("RGBA", strip.size, GROUND), strip).convert("RGB")
    return [row.crop((n * TILE, 0, (n + 1) * TILE, TILE)) for n in range(len(tiles))]


def main() -> None:
    embed, workshop, looks = ImageEncoder(find_clip_weights()), Workshop(), {}
    shapes = [(kind, shape, next(iter(models))) for kind in SHAPES for shape, models in SHAPES[kind].items()]
    with TemporaryDirectory() as folder:
        for family, (kind, shape, model) in tqdm(list(product(FAMILIES, shapes)), unit="shape"):
            views = embed(_pictures(workshop, family, kind, model, Path(folder) / "views.png"))
            for palette, own in zip(PALETTES, views.chunk(len(PALETTES)), strict=True):
                looks[family, palette, kind, shape] = own.mean(dim=0)
    embeddings = [looks[d.family, d.palette, d.asset.kind, d.shape] for d in DESIGNS.values()]
    write_index(DATA / STARTER, Index([design.asset for design in DESIGNS.values()], torch.stack(embeddings)))


if __name__ == "__main__":
    main()
