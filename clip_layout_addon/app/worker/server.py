"""What the worker does for Blender."""

import base64
import json
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...domain.brief import Brief
from ...domain.errors import RoomRefused
from ...domain.files import DATA
from ...domain.notices import take_notices
from ...domain.schema import room_from_json, room_to_json
from ...library.choices import Choices
from ...networks.names import DEFAULT
from ...process.loading import for_good, preload_torch
from ...process.memory import peak_memory
from ...process.pipes import Json, is_wanted, report, serve
from ...sampling.result import Result
from ..preflight import check_inputs

if TYPE_CHECKING:
    from ...library.scanning import Tools
    from ...sampling.engine import Engine
    from .finder import Finder

UNLISTED_WORDS = "a beekeeper's hideaway"  # a prompt that needs CLIP


def _stamps(*files: Path) -> list[tuple[Path, int]]:
    return [(file, file.exists() and file.stat().st_mtime_ns) for file in files]


class Service:
    """Heavy imports wait for the request that needs them, so a bad floor is reported before torch loads."""

    _engine: "Engine"
    _opened: object = None
    _loaded: object = None
    _device: str | None = None

    def answer(self, method: str, arguments: Json, downloads: Json) -> Json:
        self._downloads = downloads
        check_inputs(arguments)
        return getattr(self, method)(**arguments)

    def warm(self, supply: Json) -> Json:
        """Load what the first click may need, until it comes."""
        _ = self._finder
        if not is_wanted():
            self._supplied(**supply)
        if not is_wanted() and supply["model"] == DEFAULT:  # its first room takes twice as long as the others
            with suppress(RoomRefused):
                self._engine.furnish(room_from_json(json.loads((DATA / "sample-room.json").read_text())))
        if not is_wanted():
            self._engine.prepare(Brief(UNLISTED_WORDS))
        return {}

    def peak_memory(self) -> Json:
        return {"bytes": peak_memory()}

    def find_rooms(self, **arguments: Any) -> Json:
        return self._finder.find(**arguments)

    def read_drawing(self, path: str, layers: dict[str, str], unit: float | None, height: float) -> Json:
        from ...buildings.drawings.reading import read_drawing
        from ...buildings.drawings.storey import storey_of

        drawing = read_drawing(Path(path), layers, unit, height)
        return {"storey": drawing.rooms and storey_of(drawing), "layers": drawing.layers, "notes": drawing.notes}

    def draw_plan(self, rooms: list[Json], path: str, feet: bool, overwrite: bool) -> Json:
        from ...handover.plan import write_plan

        paths = write_plan(Path(path), [*map(room_from_json, rooms)], feet, overwrite=overwrite)
        return {"paths": [*map(str, paths)]}

    def open_library(self, folder: str) -> Json:
        self._supplied([folder])
        return {}

    def library_of(self, source: str, folders: list[str]) -> Json:
        from ...library.lookup import library_of

        return {"folder": library_of(Path(source), folders)}

    def furnish(self, room: Json, brief: Json, supply: Json) -> Json:
        return self._placeable(self._supplied(**supply).furnish(room_from_json(room), Brief.from_json(brief)))

    def furnish_many(self, rooms: list[Json], variants: list[int], brief: Json, supply: Json) -> Json:
        """Each of the `layouts` is what `furnish` gives, or the `error` of that room alone."""
        engine, wanted = self._supplied(**supply), Brief.from_json(brief)
        engine.prepare(wanted)
        results = engine.furnish_many(list(zip(map(room_from_json, rooms), variants, strict=True)), wanted)
        return {"layouts": [{"error": str(r)} if isinstance(r, Exception) else self._placeable(r) for r in results]}

    def batch(self, step: str, **arguments: Any) -> Json:
        from ...batch.steps import Steps

        return getattr(Steps(self._supplied, self.furnish_many), step)(**arguments)

    def replace(self, room: Json, supply: Json, folder: str, **wishes: Any) -> Json:
        """A library's matches come with the file of a picture."""
        from ...library.sheet import front_view

        result, library = self._supplied(**supply).replace(room_from_json(room), **wishes), self._engine.library
        matches = []
        for asset in result.matches:
            picture = Path(folder) / f"match-{Path(asset.model).stem}-{asset.front}.png"
            if asset.model and not picture.exists():
                front_view(asset, library.folders[library.rows[asset.id]]).save(picture)
            matches.append({"asset": asset.id, "name": asset.name, "picture": str(picture) if asset.model else ""})
        return self._placeable(result) | {"matches": matches, "successors": result.successors}

    def revise(self, action: str, room: Json, brief: Json, supply: Json, **arguments: Any) -> Json:
        engine = self._supplied(**supply)
        actions: dict[str, Callable[..., Result]] = {
            "add": engine.add,
            "rearrange": engine.rearrange,
            "restyle": engine.restyle,
            "revise": engine.revise,
        }
        return self._placeable(actions[action](room_from_json(room), brief=Brief.from_json(brief), **arguments))

    def search(self, text: str, left_out: bool, start: int, count: int, libraries: list[str]) -> Json:
        """Each result's picture comes as RGBA bytes in base64."""
        from ...language.retrieval.search import share_named
        from ...library.listing import describe
        from ...library.sheet import front_view

        library = self._supplied(libraries).library
        if left_out:
            found = [(folder, asset) for folder, asset in library.left_out if share_named(text, asset) == 1]
        else:
            found = [(library.folders[row], library.assets[row]) for row in self._engine.search(text)]
        results = []
        for folder, asset in found[start : start + count]:
            pixels = front_view(asset, folder).convert("RGBA").tobytes() if asset.model else b""
            results.append(describe(library, asset, folder) | {"picture": base64.b64encode(pixels).decode()})
        return {"page": results, "ids": [asset.id for _, asset in found]}

    def add_source(self, source: str | None, folder: str, blender: list[str]) -> Json:
        """Without a source, those that the library has are read again."""
        from ...library.indexing import add_source, editing

        if source:
            reports = [add_source(Path(source), Path(folder), self._tools(blender))]
        else:
            with editing(Path(folder), self._tools(blender)) as editor:
                reports = editor.update()
        return {
            "summary": ". ".join([*(f"{report.name}: {report.summary}" for report in reports), *take_notices()]),
            "skipped": [f"{asset.id}: {asset.notes[0]}" for report in reports for asset in report.skipped],
        }

    def correct(
        self, libraries: list[str], patterns: list[str], whole_pack: bool, typed: Json, reset: bool, blender: list[str]
    ) -> Json:
        from ...library.indexing import editing
        from ...library.listing import by_library

        count = 0
        for folder, targets in by_library(self._supplied(libraries).library, patterns, whole_pack).items():
            with editing(folder, self._tools(blender)) as editor:
                count += len(editor.correct(targets, typed, reset))
        return {"count": count}

    def _tools(self, blender: list[str]) -> "Tools":
        report("Looking for models")
        from ...library.scanning import Tools

        def progress(done: int, total: int) -> None:
            report(f"Indexing: {done} of {total} files")

        return Tools(blender, clip_weights=self._clip_weights, progress=progress)

    def _placeable(self, result: Result) -> Json:
        from ...library.listing import for_placing

        assets = for_placing(self._engine.library, {piece.asset for piece in result.room.objects})
        return {"room": room_to_json(result.room), "notes": result.notes, "assets": assets}

    def _supplied(
        self, libraries: list[str], choices: Json | None = None, model: str = DEFAULT, device: str | None = None
    ) -> "Engine":
        """An index or checkpoint is read again once it has changed."""
        if self._loaded is None:
            report("Loading the model")
            with for_good():
                import_module("...language.intent", __package__)  # the tables, while torch is still being linked
                import_module("...sampling.engine", __package__)
        from ...library.index import INDEX_FILE, library_folder
        from ...networks.checkpoint import checkpoint_path
        from ...sampling.engine import Engine

        loaded = _stamps(checkpoint_path(model))
        opened = _stamps(*(library_folder(name) / INDEX_FILE for name in libraries))
        if self._loaded is None or device != self._device:
            self._engine = Engine(model, libraries, device, clip_weights=self._clip_weights)
            self._loaded, self._opened, self._device = loaded, opened, device
        engine = self._engine
        engine.online = self._downloads["online"]
        if loaded != self._loaded:
            engine.load(model)
            self._loaded = loaded
        if opened != self._opened:
            engine.open(libraries)
            self._opened = opened
        if choices is not None and Choices(**choices) != engine.choices:
            engine.choose(Choices(**choices))
        return engine

    @cached_property
    def _finder(self) -> "Finder":
        with for_good():
            from .finder import Finder

        preload_torch()  # not sooner, as NumPy's and SciPy's libraries would have to wait for it
        return Finder(self._clip_weights)

    def _clip_weights(self) -> Path:
        from ...networks.clip_weights import find_clip_weights

        path = find_clip_weights(**self._downloads, progress=report)
        report("Loading CLIP")
        return path


def main() -> None:
    serve(Service().answer)
