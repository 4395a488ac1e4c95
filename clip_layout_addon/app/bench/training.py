"""How fast the default network trains, in full and in half precision."""

import time
from collections.abc import Iterator

import numpy as np
import torch

from ...library.index import load_library
from ...networks.device import pick_device
from ...networks.layout import LayoutConfig, LayoutModel
from ...training.corpus import GeneratedCorpus
from ...training.examples import generate
from ...training.loss import losses
from ...training.styles import Styles
from .report import Figure

ROOMS, SECONDS = 32, 3.0


def training_speed(device_name: str | None, threads: int) -> Iterator[Figure]:
    """Forward and backward on one batch, which is made anew for each step as in training."""
    device = pick_device(device_name)
    corpus = GeneratedCorpus(generate(range(ROOMS), True, []), Styles(load_library()))
    model = LayoutModel(LayoutConfig("default")).to(device)
    corpus.keep_on(device)
    torch.set_num_threads(threads)

    def step(half: bool) -> None:
        batch = corpus.batch(np.arange(ROOMS), np.random.default_rng(0))
        with torch.autocast(device.type, torch.bfloat16, enabled=half):
            loss = torch.stack([term.float() for term in losses(model, batch, device).values()]).sum()
        loss.backward()
        loss.item()  # waits for the device

    for name, half in (("fp32", False), ("bf16", True)):
        step(half)
        steps, began = 0, time.perf_counter()
        while (seconds := time.perf_counter() - began) < SECONDS:
            step(half)
            steps += 1
        yield Figure(f"Training in {name}, rooms a second", steps * ROOMS / seconds)
