"""Scanning many files at once. Each core gets a Blender of its own, and a thread that measures and embeds."""

import queue
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from ..networks.clip_weights import find_clip_weights
from ..networks.device import pick_device
from ..process.headless import PATIENCE
from ..process.pool import usual_workers
from .importer import Blender, Importer
from .scanner import Scanner
from .scans import Member
from .sources.entry import Entry
from .views import ViewEncoder, one_torch_thread


@dataclass
class Tools:
    """What scanning runs on."""

    blender: Sequence[str] = (sys.executable,)
    device: str | None = None
    seconds: float = PATIENCE
    clip_weights: Callable[[], Path] = find_clip_weights
    progress: Callable[[int, int], None] = lambda done, total: None
    started: Sequence[Blender] = ()  # are used first

    @cached_property
    def encoder(self) -> ViewEncoder:
        return ViewEncoder(self.clip_weights(), pick_device(self.device))


@dataclass(frozen=True)
class Task:
    entry: Entry
    up_of: Callable[[str], str | None]
    earlier: Mapping[str, Member] = field(default_factory=dict)


def scan_all(tasks: Sequence[Task], store: Path, scratch: Path, tools: Tools) -> None:
    """Each scan is written as soon as it is done, so a kill loses only those under way."""
    if not tasks:
        return
    stopping = threading.Event()
    count = min(usual_workers(), len(tasks))
    blenders: list[Blender | Sequence[str]] = [*tools.started, *[tools.blender] * count]
    importers = [Importer(blender, scratch, tools.seconds, stopping, single=True) for blender in blenders[:count]]
    idle: queue.SimpleQueue[Scanner] = queue.SimpleQueue()
    for importer in importers:
        idle.put(Scanner(importer, tools.encoder, store))

    def run(task: Task) -> None:
        scanner = idle.get()
        try:
            scanner.scan(task.entry, task.up_of, task.earlier)
        finally:
            idle.put(scanner)

    pool = ThreadPoolExecutor(len(importers))
    try:
        with one_torch_thread():
            tools.progress(0, len(tasks))
            for done, future in enumerate(as_completed([pool.submit(run, task) for task in tasks]), 1):
                future.result()
                tools.progress(done, len(tasks))
    finally:
        stopping.set()
        pool.shutdown(cancel_futures=True)
        for importer in importers:
            importer.stop()
