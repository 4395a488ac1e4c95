"""CLIP's two towers, run straight from the file of weights. Importing open_clip would cost 4 s and 200 MB."""

import importlib.util
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import layer_norm, linear, normalize, scaled_dot_product_attention, silu

from .clip_weights import open_weights
from .device import CPU, cpu_unless_named, or_on_the_cpu

if TYPE_CHECKING:
    from PIL.Image import Image

ARCHITECTURE = "ViT-B-32-quickgelu"
CLIP_NAME = f"{ARCHITECTURE}/openai"
EMBEDDING_SIZE = 512
LAYERS, HEAD_SIZE, PICTURE_SIDE, PATCH_SIDE = 12, 64, 224, 32
PIXEL_MEAN, PIXEL_SPREAD = (0.48145466, 0.4578275, 0.40821073), (0.26862954, 0.26130258, 0.27577711)

GELU_SLOPE = 1.702

Weights = dict[str, Tensor]


def _reader(path: Path, device: torch.device, keep: bool) -> Callable[[str], Weights]:
    """What is not kept leaves the memory with its last use, as the file is mapped anew for each read."""

    def read(prefix: str) -> Weights:
        """The tensors whose names start so, by the rest of their names."""
        file = kept or open_weights(path)
        names = [name for name in file.keys() if name.startswith(prefix)]  # noqa: SIM118
        return {name.removeprefix(prefix): file.get_tensor(name).to(device, torch.float32) for name in names}

    kept = open_weights(path) if keep else None
    return cache(read) if keep else read


def _normed(x: Tensor, weights: Weights, name: str = "") -> Tensor:
    return layer_norm(x, x.shape[-1:], weights[f"{name}weight"], weights[f"{name}bias"])


def block(x: Tensor, weights: Weights, mask: Tensor | None = None, wanted: Tensor | slice = slice(None)) -> Tensor:
    """[batch, tokens, width] in, and the `wanted` tokens out. The `mask` is added to the attention's logits."""

    def dense(x: Tensor, name: str) -> Tensor:
        weight = weights[f"{name}weight"]
        return linear(x.to(weight.dtype), weight, weights[f"{name}bias"].to(weight.dtype))

    heads = dense(_normed(x, weights, "ln_1."), "attn.in_proj_").float().unflatten(-1, (3, -1, HEAD_SIZE))
    query, key, value = heads.permute(2, 0, 3, 1, 4)  # each [batch, heads, tokens, HEAD_SIZE]
    attended = scaled_dot_product_attention(query, key, value, mask).transpose(1, 2)[:, wanted]
    x = x[:, wanted] + dense(attended.flatten(2), "attn.out_proj.")
    # QuickGELU is SiLU of a scaled input, which needs no further copy of the largest tensor.
    hidden = silu(dense(_normed(x, weights, "ln_2."), "mlp.c_fc.").mul_(GELU_SLOPE), inplace=True).div_(GELU_SLOPE)
    return x.add_(dense(hidden, "mlp.c_proj."))


@cache
def _tokenizer() -> Callable[[list[str]], Tensor]:
    """open_clip's, loaded by its path so that the rest of that package is not."""
    package = importlib.util.find_spec("open_clip")
    if not package or not package.origin:
        raise ModuleNotFoundError("No module named 'open_clip'", name="open_clip")
    spec = importlib.util.spec_from_file_location("clip_tokenizer", Path(package.origin).with_name("tokenizer.py"))
    assert spec and spec.loader
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    return module.tokenize


class TextEncoder:
    """The text tower alone: two fifths of CLIP's weights."""

    def __init__(self, weights: Path) -> None:
        self._tokenize, self._read = _tokenizer(), _reader(weights, CPU, keep=True)

    @torch.no_grad()
    def __call__(self, texts: Sequence[str]) -> Tensor:
        read, tokens = self._read, self._tokenize(list(texts))
        ends = tokens.argmax(dim=-1)
        # The tower is causal, so the padding after the longest text changes nothing and costs most of the time.
        length = int(ends.max()) + 1
        x = read("token_embedding.")["weight"][tokens[:, :length]] + read("positional_embedding")[""][:length]
        causal = torch.full((length, length), -torch.inf).triu(1)
        for layer in range(LAYERS):
            x = block(x, read(f"transformer.resblocks.{layer}."), causal)
        last = _normed(x[torch.arange(len(x)), ends], read("ln_final."))
        return normalize(last @ read("text_projection")[""], dim=-1)


class ImageEncoder:
    """The picture tower alone. It may be called from several threads."""

    def __init__(self, weights: Path, device: torch.device | None = None) -> None:
        """Without a device it is for a few pictures, which are not worth a GPU unless the user has named one."""
        self._weights, self._device = weights, device or cpu_unless_named()
        # On the CPU, mapping each layer again when it is due costs little time, and saves 320 MB.
        self._read = _reader(weights, self._device, keep=self._device.type != "cpu")

    def features(self, views: "Sequence[Image]") -> Tensor:
        return or_on_the_cpu(self._device, partial(self._features, _patches(views)))

    @torch.no_grad()
    def _features(self, patches: Tensor, device: torch.device) -> Tensor:
        if device.type == "cpu" and self._device != CPU:
            self._read, self._device = _reader(self._weights, CPU, keep=False), CPU
        # Another thread may have left the GPU since this call began, so the patches follow the weights.
        read = self._read
        kernel = read("visual.conv1.")["weight"].flatten(1)
        x = linear(patches.to(kernel), kernel).float()
        x = torch.cat([read("visual.class_embedding")[""].expand(len(x), 1, -1), x], dim=1)
        x = _normed(x + read("visual.positional_embedding")[""], read("visual.ln_pre."))
        layers = (read(f"visual.transformer.resblocks.{layer}.") for layer in range(LAYERS))
        x = self._class_tokens(x, layers, patches)
        return (_normed(x, read("visual.ln_post.")) @ read("visual.proj")[""]).cpu()

    def _class_tokens(self, x: Tensor, layers: Iterator[Weights], patches: Tensor) -> Tensor:
        for weights in islice(layers, LAYERS - 1):
            x = block(x, weights)
        return block(x, next(layers), wanted=slice(1))[:, 0]

    def __call__(self, views: "Sequence[Image]") -> Tensor:
        """The normalised embedding of each view. An asset's is their mean."""
        return normalize(self.features(views), dim=-1)


def _patches(views: "Sequence[Image]") -> Tensor:
    """[views, patches, 3 * PATCH_SIDE * PATCH_SIDE]"""
    from PIL.ImageOps import fit

    squares = np.stack([np.asarray(fit(view.convert("RGB"), (PICTURE_SIDE, PICTURE_SIDE))) for view in views])
    cut = torch.from_numpy(squares).unfold(1, PATCH_SIDE, PATCH_SIDE).unfold(2, PATCH_SIDE, PATCH_SIDE)
    mean, spread = (255 * torch.tensor(colour)[:, None] for colour in (PIXEL_MEAN, PIXEL_SPREAD))
    return cut.flatten(4).flatten(1, 2).float().sub_(mean).div_(spread).flatten(2)
