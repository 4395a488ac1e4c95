"""CLIP's two towers. open_clip takes seconds to import, so that waits until a text or picture needs it."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import torch
from safetensors import safe_open
from torch.nn.functional import normalize

if TYPE_CHECKING:
    from PIL.Image import Image

CPU = torch.device("cpu")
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
    """The picture tower alone. It may be called from several threads."""

    def __init__(self, weights: Path, device: torch.device = CPU) -> None:
        import open_clip
        from open_clip.transformer import QuickGELU, VisionTransformer

        config = open_clip.get_model_config(ARCHITECTURE)["vision_cfg"]
        self._prepare, self._device = open_clip.image_transform(config["image_size"], is_train=False), device
        with torch.device("meta"):
            tower = VisionTransformer(**config, heads=12, mlp_ratio=4, output_dim=EMBEDDING_SIZE, act_layer=QuickGELU)
        with safe_open(weights, "pt") as file:
            tower.load_state_dict({key: file.get_tensor(f"visual.{key}") for key in tower.state_dict()}, assign=True)
        self._tower = tower.to(device, torch.float32).eval()

    @torch.no_grad()
    def features(self, views: "Sequence[Image]") -> torch.Tensor:
        return self._tower(torch.stack([self._prepare(view) for view in views]).to(self._device)).cpu()

    def __call__(self, views: "Sequence[Image]") -> torch.Tensor:
        """The normalised embedding of each view. An asset's is their mean."""
        return normalize(self.features(views), dim=-1)
