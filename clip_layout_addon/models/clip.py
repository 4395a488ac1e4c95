"""CLIP's two towers. open_clip takes seconds to import, so that waits until a text or picture needs it."""

from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors import safe_open
from torch.nn.functional import normalize

ARCHITECTURE = "ViT-B-32-quickgelu"
CLIP_NAME = f"{ARCHITECTURE}/openai"
EMBEDDING_SIZE = 512


class TextEncoder:
    """The text tower alone: two fifths of CLIP's weights."""

    def __init__(self, weights: Path) -> None:
        import open_clip
        from open_clip.transformer import QuickGELU, TextTransformer

        config = open_clip.get_model_config(ARCHITECTURE)["text_cfg"]
        self._tokenize = open_clip.get_tokenizer(ARCHITECTURE)
        self._tower = TextTransformer(**config, output_dim=EMBEDDING_SIZE, act_layer=QuickGELU).eval()
        with safe_open(weights, "pt") as file:
            self._tower.load_state_dict({key: file.get_tensor(key) for key in self._tower.state_dict()})

    @torch.no_grad()
    def __call__(self, texts: Sequence[str]) -> torch.Tensor:
        tokens = self._tokenize(list(texts))
        # The tower is causal, so the padding after the longest text changes nothing and costs most of the time.
        return normalize(self._tower(tokens[:, : int(tokens.argmax(dim=-1).max()) + 1]), dim=-1)


class ImageEncoder:
    def __init__(self, weights: Path) -> None:
        import open_clip

        model, _, self._prepare = open_clip.create_model_and_transforms(ARCHITECTURE, pretrained=str(weights))
        self._tower = model.visual.eval()

    @torch.no_grad()
    def __call__(self, views: Sequence[Path]) -> torch.Tensor:
        """An asset's embedding: the mean of the normalised embeddings of its views."""
        from PIL import Image

        pixels = torch.stack([self._prepare(Image.open(path)) for path in views])
        return normalize(self._tower(pixels), dim=-1).mean(dim=0)
