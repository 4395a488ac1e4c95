"""Render and embed every starter asset. Run it with the checkout's Python after changing the furniture."""

from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from tqdm import tqdm

from clip_layout_addon.blender.starter import Workshop
from clip_layout_addon.blender.views import ViewRenderer
from clip_layout_addon.files import DATA
from clip_layout_addon.library.index import STARTER, write_index
from clip_layout_addon.library.starter import DESIGNS
from clip_layout_addon.models.clip import ImageEncoder
from clip_layout_addon.models.clip_weights import find_clip_weights


def main() -> None:
    embed, renderer, workshop = ImageEncoder(find_clip_weights()), ViewRenderer(), Workshop()
    with TemporaryDirectory() as folder:
        embeddings = [
            embed(renderer.render(workshop.mesh(design), design.asset.size, Path(folder)))
            for design in tqdm(DESIGNS.values(), unit="asset")
        ]
    write_index(DATA / STARTER, [design.asset for design in DESIGNS.values()], torch.stack(embeddings))


if __name__ == "__main__":
    main()
