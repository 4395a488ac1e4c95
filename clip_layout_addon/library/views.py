"""Embedding the rendered views of a model."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from itertools import islice
from pathlib import Path

import torch
from PIL import Image
from torch import Tensor
from torch.nn.functional import one_hot, pad

from ..networks.clip import LAYERS, PATCH_SIDE, PICTURE_SIDE, ImageEncoder, Weights, block

WHOLE_LAYERS, REGIONS = 3, 3  # before blank patches are merged; within so many regions across and down
BLANK = 0.05  # the most by which such a patch differs from the view's corner, in standard deviations
_GPU = threading.Lock()  # scanners run side by side, and two threads in MPS abort the process

# Each number of tokens gets kernels of its own from oneDNN, which would keep 1,024 of them, at over a megabyte each.
for _cache in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
    os.environ.setdefault(_cache, "16")


class ViewEncoder(ImageEncoder):
    """For a few views of a model on plain paper. It is quicker than `ImageEncoder`, at a cosine of 0.998 to that.

    Two fifths of a view are blank, and from the fourth layer on, blank patches that lie together are one token, as in
    Token Merging (Bolya et al., 2023). A processor that has bfloat16 uses it, and this then holds 180 MB.
    """

    def __init__(self, weights: Path, device: torch.device | None = None) -> None:
        super().__init__(weights, device)
        if self._device.type == "cpu" and torch.cpu._is_avx512_bf16_supported():
            self._read = _halving(self._read)

    def __call__(self, views: Sequence[Image.Image]) -> Tensor:
        with nullcontext() if self._device.type == "cpu" else _GPU:
            return super().__call__(views)

    def _class_tokens(self, x: Tensor, layers: Iterator[Weights], patches: Tensor) -> Tensor:
        for weights in islice(layers, WHOLE_LAYERS):
            x = block(x, weights)
        shares, mask, firsts = (part.to(x.device) for part in _merging(patches))
        x = (shares @ x.flatten(0, 1))[None]
        for weights in islice(layers, LAYERS - WHOLE_LAYERS - 1):
            x = block(x, weights, mask)
        return block(x, next(layers), mask, wanted=firsts)[0]


def _halving(read: Callable[[str], Weights]) -> Callable[[str], Weights]:
    """Matrices in bfloat16. The rest is copied, or it would keep its layer of the file in memory."""
    kept, lock = dict[str, Weights](), threading.Lock()

    def halved(prefix: str) -> Weights:
        with lock:  # threads that start together would each convert it
            if prefix not in kept:
                kept[prefix] = {
                    name: weight.bfloat16() if name.endswith("weight") and weight.ndim > 1 else weight.clone()
                    for name, weight in read(prefix).items()
                }
        return kept[prefix]

    return halved


def _merging(patches: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """The merged tokens of all views make one sequence. Returns the share of each old token in each, the mask that
    keeps the views apart and weighs a token by its size, and where the class tokens are."""
    count, side = len(patches), PICTURE_SIDE // PATCH_SIDE
    colours, band = patches.unflatten(2, (3, -1)), torch.arange(side) * REGIONS // side
    is_blank = (colours - colours[:, :1, :, :1]).abs_().amax(dim=(2, 3)) < BLANK
    region, tokens = (band[:, None] * REGIONS + band).flatten(), 1 + side**2
    labels = pad(torch.where(is_blank, tokens + region, torch.arange(1, tokens)), (1, 0))
    stride = tokens + REGIONS**2
    labels, merged, sizes = (labels + stride * torch.arange(count)[:, None]).unique(True, True, True)
    view = labels // stride
    mask = torch.where(view[:, None] == view, sizes.log(), -torch.inf)
    return one_hot(merged.flatten()).T / sizes[:, None], mask, merged[:, 0]


@contextmanager
def one_torch_thread() -> Iterator[None]:
    """For threads that each embed views of their own."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)
