"""What the panels are built from. Blender cuts a label short where it does not fit, so text is wrapped here.

Lengths are pixels at an interface scale of 1.
"""

import re
from functools import lru_cache
from typing import Any

import blf
import bpy
from bpy.types import UILayout

UNIT = 20  # a row's height, and the width of a button that has only an icon
ICON = 25  # before a label
GAP = 8  # between the parts of a split
MARGINS = 56  # the sidebar's tabs and a panel's padding
LONGEST_TEXT = 1000  # characters


class Section:
    """A part of the sidebar below the main job."""

    bl_parent_id = "CLIP_LAYOUT_PT_sidebar"
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_options = {"DEFAULT_CLOSED"}


def _region_width() -> float:
    return bpy.context.region.width / bpy.context.preferences.system.ui_scale


def panel_width() -> float:
    return _region_width() - MARGINS


def text_width(text: str) -> float:
    blf.size(0, _points())
    return blf.dimensions(0, text)[0]


def _points() -> float:
    return bpy.context.preferences.ui_styles[0].widget.points


@lru_cache(maxsize=1024)
def _wrapped(text: str, width: float, points: float) -> list[str]:
    """`points` is here for the cache, as the user may change the font's size."""
    lines: list[str] = []
    for word in text.split():
        if lines and text_width(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        elif text_width(word) <= width:
            lines.append(word)
        else:  # such as a path, which breaks after a slash if it can
            lines.append("")
            for part in re.split(r"(?<=[/\\_-])", word):
                for unit in [part] if text_width(part) <= width else part:
                    if text_width(lines[-1] + unit) > width:
                        lines.append("")
                    lines[-1] += unit
    return lines


def paragraph(layout: UILayout, text: str, icon: str = "NONE", width: float | None = None) -> None:
    """`width` is that of `layout`, if it is less than the panel's."""
    has_icon = icon != "NONE"
    width = (width or panel_width()) - (ICON if has_icon else 0)
    text = f"{text[:LONGEST_TEXT]}…" if len(text) > LONGEST_TEXT else text
    lines, column = _wrapped(text, width, _points()), layout.column(align=True)
    if len(lines) > 1:
        column.scale_y = 0.8
    for n, line in enumerate(lines):
        column.label(text=line, icon="BLANK1" if n and has_icon else icon, translate=False)


def field(layout: UILayout, owner: Any, name: str, share: float = 0.3, **look: Any) -> None:
    """A text or a menu beside its name. Blender's own division leaves the name less than its `share`."""
    split = layout.split(factor=share, align=True)
    split.label(text=owner.bl_rna.properties[name].name)
    split.prop(owner, name, text="", **look)


def fold(layout: UILayout, key: str, title: str, closed: bool = True) -> UILayout | None:
    """The body of a part that the user can fold away, or None while it is closed."""
    header, body = layout.panel(f"CLIP_LAYOUT_{key}", default_closed=closed)
    header.label(text=title)
    return body
