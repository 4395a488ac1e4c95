"""Finding, choosing and correcting single assets."""

import base64
import zlib

import bpy
import numpy as np
from bpy.props import BoolProperty, EnumProperty, IntProperty, StringProperty
from bpy.types import Context, Event

from ...batch.png import rgb_8
from ...domain.errors import ClipLayoutError
from ...domain.kinds import SHOWN_KINDS, spoken
from ...process.client import Job
from ...process.headless import scratch_folder
from ..actions import counted
from ..backend import ask, headless_blender
from ..libraries import enabled_folders
from ..properties import ASSET
from ..read.targets import selected_pieces
from .gallery import Gallery
from .jobs import Dialog, InstantOperator, JobOperator

PAGE = 6
ASSET_ID = {"name": "Asset", "description": "Its id. Empty means the selected furniture", "options": {"SKIP_SAVE"}}


class SearchResults(Gallery):
    """Its items are the page that the panel shows."""

    ids: list[str] | None = None  # of every page, once there has been a search
    start = 0

    def clear(self) -> None:
        super().clear()
        self.ids = None

    def search(self, context: Context, start: int) -> Job[None]:
        settings = context.window_manager.clip_layout_search
        query = {"text": settings.text, "left_out": settings.left_out, "start": start, "count": PAGE}
        reply = yield from ask("Searching", "search", libraries=enabled_folders(), **query)
        self.show([result | {"picture": _saved(result["picture"]), "finishes": None} for result in reply["page"]])
        self.ids, self.start = reply["ids"], start


results = SearchResults()


def _saved(picture: str) -> str:
    """A square of RGBA bytes in base64, as a file. Empty stays empty."""
    if not (pixels := base64.b64decode(picture)):
        return ""
    side, path = round((len(pixels) / 4) ** 0.5), scratch_folder() / f"result-{zlib.crc32(pixels):x}.png"
    path.write_bytes(rgb_8(np.frombuffer(pixels, np.uint8).reshape(side, side, 4)[..., :3]))
    return str(path)


def _meant(context: Context, asset: str) -> list[str]:
    if ids := [asset] if asset else [*{root[ASSET] for root in selected_pieces(context) if root.get(ASSET)}]:
        return ids
    raise ClipLayoutError("No placed furniture is selected")


class FindAssets(JobOperator):
    """Search the enabled libraries by a description, a name or a tag"""

    bl_idname = "clip_layout.find_assets"
    bl_label = "Find"
    bl_options = set()

    first: IntProperty(min=0, options={"HIDDEN", "SKIP_SAVE"})

    def job(self, context: Context) -> Job[list[str]]:
        yield from results.search(context, self.first)
        return [f"Found {len(results.ids or ())}"]


class ChooseAsset(InstantOperator):
    bl_idname = "clip_layout.choose_asset"
    bl_label = "Choose Asset"
    bl_options = {"UNDO"}

    asset: StringProperty(**ASSET_ID)
    choice: EnumProperty(
        items=[
            ("USE", "Use This Asset", "Use this asset for its kind when furnishing in this scene"),
            ("NEVER", "Never This One", "Never use this asset in this scene"),
            ("FORGET", "Forget", "Take this choice back"),
        ]
    )

    @classmethod
    def description(cls, context: Context, properties: bpy.types.OperatorProperties) -> str:
        return properties.bl_rna.properties["choice"].enum_items[properties.choice].description

    def act(self, context: Context) -> None:
        settings = context.scene.clip_layout
        for asset in _meant(context, self.asset):
            for choice, chosen in (("USE", settings.use), ("NEVER", settings.never)):
                if asset in chosen:
                    chosen.remove(chosen.find(asset))
                if choice == self.choice:
                    chosen.add().name = asset


class CorrectAsset(Dialog, JobOperator):
    """Set right what was guessed about an asset. Furniture that is placed already stays as it is"""

    bl_idname = "clip_layout.correct_asset"
    bl_label = "Correct Asset…"
    bl_options = set()

    asset: StringProperty(**ASSET_ID)
    scope: EnumProperty(
        name="Apply To",
        items=[("ASSET", "This Asset", ""), ("PACK", "Its Whole Pack", ""), ("FOUND", "All Search Results", "")],
        options={"SKIP_SAVE"},
    )
    kind: EnumProperty(
        name="Place Like",
        items=[("KEEP", "As It Is", ""), *((k, spoken(k).title(), "") for k in SHOWN_KINDS), ("none", "Leave Out", "")],
        options={"SKIP_SAVE"},
    )
    turn: EnumProperty(
        name="Its Front Is",
        description="Where its real front lies, as the picture shows it",
        items=[
            ("0", "As Shown", ""),
            ("90", "On the Right", ""),
            ("180", "At the Back", ""),
            ("270", "On the Left", ""),
        ],
        options={"SKIP_SAVE"},
    )
    up: StringProperty(name="Up Axis", description="Z, Y, X, or one of them with a minus", options={"SKIP_SAVE"})
    height: StringProperty(name="Height", description="Such as 75 cm. Keeps its proportions", options={"SKIP_SAVE"})
    size: StringProperty(name="Size", description="Such as 160 x 210 x 90 cm", options={"SKIP_SAVE"})
    scale: StringProperty(name="Scale", description="Metres in a unit of the file, or cm, mm", options={"SKIP_SAVE"})
    reset: BoolProperty(name="Take Back Earlier Corrections", options={"SKIP_SAVE"})

    def invoke(self, context: Context, event: Event) -> set[str]:
        self.from_dialog = True
        return context.window_manager.invoke_props_dialog(self, width=400, confirm_text="Correct")

    def job(self, context: Context) -> Job[list[str]]:
        typed = {name: text for name in ("up", "height", "size", "scale") if (text := getattr(self, name).strip())}
        typed |= {"turn": int(self.turn)} | ({"kind": self.kind} if self.kind != "KEEP" else {})
        reply = yield from ask(
            "Correcting",
            "correct",
            libraries=enabled_folders(),
            patterns=(results.ids or []) if self.scope == "FOUND" else _meant(context, self.asset),
            whole_pack=self.scope == "PACK",
            typed=typed,
            reset=self.reset,
            blender=headless_blender(),
        )
        if results.ids is not None:
            yield from results.search(bpy.context, results.start)
        return [f"Corrected {counted(reply['count'], 'asset')}"]
