"""A stand-in for Blender's `UILayout` that measures a panel, since the bpy module draws none.

Lengths are pixels at an interface scale of 1, as screenshots of Blender 4.3 show them.
"""

from types import SimpleNamespace

import blf
import bpy

SIDEBAR, CONTENT = 280, 226  # the default width, and what the tabs and the padding leave of it
ROW, ICON, HEADER, ROW_GAP, COLUMN_GAP = 20, 25, 25, 5, 8
PADDING, ARROW, BOX, LIST, SCROLL_BAR = 10, 16, 10, 12, 16


def text_width(text):
    blf.size(0, 11)
    return blf.dimensions(0, text)[0]


class Widget:
    ui_units_x = 10  # its share of a row, unless it has a `width`

    def __init__(self, texts, trim, icon="NONE", does=None, height=ROW, width=None):
        """`texts` are all that it may show, and `trim` is the space that it needs beside them."""
        if icon != "NONE":
            assert icon in bpy.types.UILayout.bl_rna.functions["label"].parameters["icon"].enum_items
            trim, width = trim + ICON, None if any(texts) else ROW
        self.texts, self.trim, self.does, self.height, self.width = texts, trim, does, height, width

    def placed(self, width, top):
        return [SimpleNamespace(**vars(self), space=width - self.trim, bottom=top + self.height)], self.height


class Layout:
    ui_units_x = 10

    def __init__(self, sort="column", align=False, factor=0.0, columns=0, inset=0, unfolded=True):
        self.sort, self.align, self.factor, self.columns, self.inset = sort, align, factor, columns, inset
        self.items, self.scale_y, self.unfolded = [], 1.0, unfolded

    @property
    def width(self):
        """Blender leaves a narrow part of a row its size, and shrinks the wide ones."""
        return self.ui_units_x * ROW if self.ui_units_x < 2 else None

    def _nested(self, sort, align=False, **options):
        self.items.append(nested := Layout(sort, align, unfolded=self.unfolded, **options))
        return nested

    def column(self, align=False):
        return self._nested("column", align)

    def row(self, align=False):
        return self._nested("row", align)

    def split(self, factor, align=False):
        return self._nested("row", align, factor=factor)

    def box(self):
        return self._nested("column", inset=BOX)

    def grid_flow(self, columns, align, **_):
        return self._nested("grid", align, columns=columns)

    def panel(self, name, default_closed):
        header = self._nested("row", inset=ROW)
        return header, self.column() if self.unfolded or not default_closed else None

    def separator(self, type="SPACE"):
        self.items.append(Widget([], 0, height=ROW_GAP))

    def label(self, text, icon="NONE", translate=True):
        self.items.append(Widget([text], 0, icon))

    def template_icon(self, icon, scale):
        self.items.append(Widget([], 0, height=scale * ROW, width=scale * ROW))

    def operator(self, name, text=None, icon="NONE", trim=PADDING, **_):
        rna = getattr(bpy.ops.clip_layout, name.removeprefix("clip_layout.")).get_rna_type()
        self.items.append(Widget([rna.name if text is None else text], trim, icon, does=name.partition(".")[2]))
        return SimpleNamespace()

    def operator_menu_enum(self, name, argument, **look):
        return self.operator(name, **look, trim=PADDING + ARROW)

    def prop(self, owner, name, text=None, icon="NONE", placeholder="", expand=False):
        rna, value = owner.bl_rna.properties[name], getattr(owner, name)
        text = rna.name if text is None else text
        choices = [item.name for item in rna.enum_items if item.identifier] if rna.type == "ENUM" else []
        if expand:
            self.items += [Widget([choice], PADDING, does=name) for choice in choices]
        elif choices or rna.type == "STRING":
            assert not text, f"Blender would cut the label of {name} short"
            button = ARROW if choices else ROW if rna.subtype.endswith("PATH") else 0
            self.items.append(Widget(choices or [placeholder], PADDING + button, does=name))
        elif rna.type == "BOOLEAN":
            self.items.append(Widget([text], 0, "BLANK1" if icon == "NONE" else icon, does=name))
        else:
            self.items.append(Widget([text and f"{text}  {value:.6g} px"], 2 * ARROW, does=name))

    def template_list(self, kind, name, owner, items, active_owner, active, rows, maxrows):
        entries, draw_item = getattr(owner, items), getattr(bpy.types, kind).draw_item
        listed = self._nested("column", align=True, inset=LIST + (SCROLL_BAR if len(entries) > maxrows else 0))
        listed.most_height = ROW * (min(len(entries), maxrows) + 1) + LIST / 2
        for entry in entries:
            draw_item(None, bpy.context, listed.row(), owner, entry, 0, active_owner, active)

    def _widths(self, width):
        if self.sort == "grid":
            return [width / self.columns] * self.columns
        width -= 0 if self.align and not self.factor else COLUMN_GAP * (len(self.items) - 1)
        if self.factor:
            return [self.factor * width, (1 - self.factor) * width]
        free = width - sum(item.width or 0 for item in self.items)
        shares = sum(item.ui_units_x for item in self.items if not item.width)
        return [item.width or free * item.ui_units_x / shares for item in self.items]

    def placed(self, width=CONTENT, top=0):
        """Its widgets, each with the `space` for its text and its `bottom`, and then its own height."""
        widths = [width - self.inset] if self.sort == "column" else self._widths(width - self.inset)
        widgets, height, gap = [], 0, 0 if self.align else ROW_GAP
        for start in range(0, len(self.items), max(1, len(widths))):
            line = [item.placed(w, top + height) for item, w in zip(self.items[start:], widths, strict=False)]
            widgets += [widget for its, _ in line for widget in its]
            height += max(its for _, its in line) + gap
        return widgets, getattr(self, "most_height", max(0, height - gap) * self.scale_y)


def drawn(panel, unfolded=True):
    """The widgets of a panel's body, and its height."""
    stand_in = type("Panel", (), {name: value for name, value in vars(panel).items() if callable(value)})()
    stand_in.layout = Layout(unfolded=unfolded)
    stand_in.draw(bpy.context)
    return stand_in.layout.placed()


def cut_short(widgets):
    return {text for widget in widgets for text in widget.texts if text and text_width(text) > widget.space}
