"""FID and CLIP-FID over eight views of each room. torchmetrics computes the distance."""

import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from PIL import Image
from safetensors.torch import load_file
from torch import Tensor, nn

from ..domain.errors import ClipLayoutError
from ..domain.room import Room
from ..domain.schema import room_to_json
from ..library.importer import Importer, Unreadable
from ..library.index import Library
from ..library.listing import for_placing
from ..networks.clip import ImageEncoder
from ..networks.clip_weights import find_clip_weights
from ..networks.device import or_on_the_cpu
from ..networks.hub import download, extra, reading

INCEPTION = "timm/inception_v3.tv_in1k"
RENDER_SECONDS = 600.0

Embed = Callable[[list[Image.Image]], Tensor]
Features = dict[str, Tensor]


def _inception(device: torch.device) -> Embed:
    with reading(download(INCEPTION)) as path:
        weights, timm = load_file(path), extra("timm")
    network = timm.create_model("inception_v3.tv_in1k", num_classes=0).eval()
    network.load_state_dict({name: weights[name] for name in network.state_dict()})
    network_on = cache(lambda device: deepcopy(network).to(device))
    prepare = timm.data.create_transform(**timm.data.resolve_model_data_config(network) | {"crop_pct": 1.0})

    def embed(views: list[Image.Image]) -> Tensor:
        pixels = torch.stack([prepare(view) for view in views])
        return or_on_the_cpu(device, lambda device: network_on(device)(pixels.to(device)).cpu())

    return embed


def _clip(device: torch.device) -> Embed:
    return ImageEncoder(find_clip_weights(), device).features


def embedders(device: torch.device) -> dict[str, Embed]:
    """By the name of the metric. One whose weights cannot be had is left out, with a note."""
    found = {}
    for name, load in (("FID", _inception), ("CLIP-FID", _clip)):
        try:
            found[name] = load(device)
        except ClipLayoutError as error:
            print(f"note: {name} is left empty. {error}", file=sys.stderr)
    return found


@contextmanager
def photographer(library: Library, pixels: int) -> Iterator[Callable[[Room], list[Image.Image]]]:
    with TemporaryDirectory(prefix="clip-layout-", ignore_cleanup_errors=True) as scratch:
        blender = Importer([sys.executable], Path(scratch), RENDER_SECONDS, threading.Event())

        def views(room: Room) -> list[Image.Image]:
            blender.wake()
            assets = for_placing(library, {piece.asset for piece in room.objects})
            try:
                reply = blender.ask(
                    "render_room", room=room_to_json(room), assets=assets, folder=scratch, pixels=pixels
                )
            except Unreadable as error:
                raise ClipLayoutError(f"{room.id} cannot be rendered: {error}") from error
            return [Image.open(path).convert("RGB") for path in reply["views"]]

        try:
            yield views
        finally:
            blender.stop()


@torch.no_grad()
def features_of(rooms: Iterator[list[Image.Image]], embed: dict[str, Embed]) -> Features:
    each = [{name: network(views) for name, network in embed.items()} for views in rooms]
    return {name: torch.cat([features[name] for features in each]) for name in embed}


def frechet_distance(real: Tensor, made: Tensor) -> float:
    # Few pictures span few dimensions. In those the distance is the same, and takes no minutes.
    both = torch.cat([real, made]).double()
    spanned = both @ torch.linalg.svd(both, full_matrices=False).Vh.T
    given = nn.Identity()
    given.num_features = spanned.shape[1]
    with warnings.catch_warnings(action="ignore"):
        metric = extra("torchmetrics.image.fid").FrechetInceptionDistance(given)
    metric.update(spanned[: len(real)], real=True)
    metric.update(spanned[len(real) :], real=False)
    return float(metric.compute())
