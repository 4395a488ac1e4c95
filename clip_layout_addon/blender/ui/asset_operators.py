"""Finding, choosing and correcting single assets."""

import base64
from typing import Any

import bpy
import bpy.utils.previews
import numpy as np
from bpy.props import BoolProperty, EnumProperty, IntProperty, StringProperty
from bpy.types import Context, Event

from ...domain.errors import ClipLayoutError
from ...domain.kinds import SHOWN_KINDS, spoken
from ...process.client import Job
from ..actions import counted
from ..backend import ask, headless_blender
from ..libraries import enabled_folders
from ..properties import ASSET
from ..read.targets import selected_pieces
from .jobs import Dialog, InstantOperator, JobOperator

PAGE = 6
ASSET_ID = {"name": "Asset", "description": "Its id. Empty means the selected furniture", "options": {"SKIP_SAVE"}}


class Found:
    """The page of search results that the panel shows."""

    page: list[dict[str, Any]] = []
    ids: list[str] = []  # of every page
    start = 0
    searched = False
    previews: Any = None

    @classmethod
    def clear(cls) -> None:
        if cls.previews is not None:
            bpy.utils.previews.remove(cls.previews)
        cls.page, cls.ids, cls.previews, cls.searched = [], [], None, False

    @classmethod
    def search(cls, context: Context, start: int) -> Job[None]:
        settings = context.window_manager.clip_layout_search
        wishes = {"text": settings.text, "left_out": settings.left_out, "start": start, "count": PAGE}
        reply = yield from ask("Searching", "search", libraries=enabled_folders(), **wishes)
        cls.clear()
        cls.page, cls.ids, cls.start, cls.searched = reply["page"], reply["ids"], start, True
        cls.previews = bpy.utils.previews.new()
        for n, result in enumerate(cls.page):
            pixels, result["icon"] = np.frombuffer(base64.b64decode(result.pop("picture")), np.int32), 0
            if side := round(len(pixels) ** 0.5):
                preview = cls.previews.new(str(n))
                preview.image_size = side, side
                preview.image_pixels.foreach_set(pixels.reshape(side, side)[::-1].ravel())
                result["icon"] = preview.icon_id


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
        yield from Found.search(context, self.first)
        return [f"Found {len(Found.ids)}"]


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
            patterns=Found.ids if self.scope == "FOUND" else _meant(context, self.asset),
            whole_pack=self.scope == "PACK",
            typed=typed,
            reset=self.reset,
            blender=headless_blender(),
        )
        if Found.searched:
            yield from Found.search(bpy.context, Found.start)
        return [f"Corrected {counted(reply['count'], 'asset')}"]
