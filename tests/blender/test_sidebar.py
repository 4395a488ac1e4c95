"""The sidebar at its default width, in each of its states."""

import json

import bpy
import pytest
from helpers import ROOT
from layouts import HEADER, SIDEBAR, cut_short, drawn

from clip_layout_addon.blender import libraries
from clip_layout_addon.blender.properties import KIND
from clip_layout_addon.blender.ui import sections, widgets
from clip_layout_addon.blender.ui.asset_operators import results
from clip_layout_addon.blender.ui.jobs import JobOperator
from clip_layout_addon.blender.ui.library_panels import Choose, Libraries
from clip_layout_addon.blender.ui.panel import Sidebar
from clip_layout_addon.blender.ui.pictures import matches, variations
from clip_layout_addon.domain.brief import Brief
from clip_layout_addon.domain.finish import ROLES, SLOTS, Finish, Scheme
from clip_layout_addon.domain.kinds import SHOWN_KINDS

ops = bpy.ops.clip_layout
PANELS = [Sidebar, *widgets.Section.__subclasses__()]
LAPTOP = 520  # the sidebar's height on a screen of 1366 × 768
LONG = "Kinderzimmer_mit_Hochbett_und_Schreibtisch, which has a name that goes on and on"


@pytest.fixture(autouse=True)
def sidebar(empty_file, monkeypatch):
    monkeypatch.setattr(widgets, "_region_width", lambda: SIDEBAR)
    for name, value in {"outcome": [], "failed": False, "in_background": False}.items():
        monkeypatch.setattr(JobOperator, name, value)
    monkeypatch.setattr(sections, "claim_on", lambda root: "duplicated")


def settings():
    return bpy.context.scene.clip_layout


def select(obj):
    for each in bpy.context.view_layer.objects:
        each.select_set(each == obj)
    bpy.context.view_layer.objects.active = obj


def readable(*panels):
    """All that they say, once it is sure that none of it is cut short."""
    shown = [panel for panel in panels or PANELS if not hasattr(panel, "poll") or panel.poll(bpy.context)]
    all_widgets = [widget for panel in shown for widget in drawn(panel)[0]]
    assert not cut_short(all_widgets)
    return " ".join(text for widget in all_widgets for text in widget.texts)


def controls(panel):
    return [widget.does for widget in drawn(panel, unfolded=False)[0] if widget.does]


def test_an_empty_scene_says_how_to_begin_and_shows_only_the_main_job():
    settings().model = "FILE"
    assert "Import a DXF drawing" in readable()
    main_job = ["import_plan", "words", "furnish_room", "furnish_flat", "revise", "render_preview", "save_plan"]
    assert [name for name in controls(Sidebar) if name in main_job] == main_job
    unfolded = [panel for panel in PANELS[1:] if "DEFAULT_CLOSED" not in panel.bl_options]
    assert unfolded == [sections.SelectedPiece] and not sections.SelectedPiece.poll(bpy.context)


def test_a_style_and_a_description_share_one_field():
    settings().prompt, settings().describe = "royal blue", "no wardrobe"
    assert not {"prompt", "describe"} & set(controls(Sidebar))
    settings().words = settings().words  # a click into the field and out of it
    assert (settings().words, settings().prompt) == ("royal blue; no wardrobe", "royal blue")
    settings().words = "navy; no wardrobe"
    assert (settings().prompt, settings().describe) == ("", "navy; no wardrobe")


def test_a_flat_fits_a_laptop_and_its_list_follows_the_selection(monkeypatch):
    ops.import_plan(filepath=str(ROOT / "examples/flat.dxf"))
    assert settings().current_room == -1 and "furnish_as" in controls(Sidebar)
    select(bpy.data.objects["Study"])
    assert settings().rooms[settings().current_room].name == "Study"
    assert {"room_type", "text"} <= set(controls(Sidebar))
    settings().current_room = bedroom = settings().rooms.find("Bedroom")
    assert not bpy.context.view_layer.objects.selected and settings().current_room == bedroom
    ops.furnish_room(describe="a double bed", fullness=0, candidates=1)
    settings().current_room = settings().rooms.find("Hall")
    select(bed := next(obj for obj in bpy.data.objects if obj.get(KIND) == "bed"))
    assert settings().current_room == bedroom
    JobOperator.outcome, settings().verdicts = JobOperator.outcome[-1:], ""
    assert HEADER + drawn(Sidebar, unfolded=False)[1] <= LAPTOP

    settings().rooms["Hall"].name, settings().rooms["Study"].area = "Wohnen/Essen/Kochen 2", 888
    bpy.context.scene.clip_layout_drawing.layers.add().name = bed.name = LONG
    for gallery in (matches, variations):
        monkeypatch.setattr(gallery, "items", [{"asset": "", "picture": "/none.png", "brief": Brief(seed=9999)}] * 4)
    monkeypatch.setattr(matches, "pieces", [bed.name])
    monkeypatch.setattr(sections, "shown_finishes", lambda root: ROLES)
    said = readable()
    assert all(text in said for text in ("Best matches", "Keep 9999", "Unlock (duplicated)", "Import Again", "Walls"))
    scheme = Scheme(dict.fromkeys(SLOTS, Finish("oak", "#b08f6d")))
    monkeypatch.setattr(sections, "scheme_on", lambda home: scheme)
    assert "Kitchen Units" in readable(sections.SchemeAndWalls)


def test_progress_notes_errors_and_wishes_can_be_read_whole(monkeypatch):
    def letters(text):
        return "".join(text.split())

    message = f"Cannot write to /home/artist/{'projects/' * 9}plan.pdf: {LONG}"
    settings().verdicts = json.dumps([{"words": LONG, "state": "not met", "why": LONG}, {"words": "a", "state": "met"}])
    for outcome, failed in (([message], True), ([message, *[LONG] * 20, "Placed 3 pieces"], False)):
        JobOperator.outcome, JobOperator.failed = outcome, failed
        assert letters(message) in letters(said := readable(Sidebar))
    assert all(text in said for text in ("Placed 3 pieces", "Notes: 21", "And 9 more", "Wishes: 1 of 2 met"))
    monkeypatch.setattr(JobOperator, "status", message)
    assert letters(message) in letters(readable(Sidebar)) and "cancel" in controls(Sidebar)
    JobOperator.in_background = True
    assert letters(message) in letters(readable(Libraries)) and "cancel" in controls(Libraries)


def test_libraries_and_search_results_can_be_read(monkeypatch):
    monkeypatch.setattr(libraries, "entries", lambda: [libraries.Entry(LONG[:40], "folder")])
    settings().use.add().name = settings().never.add().name = f"pack/{LONG}.glb"
    result = {"picture": "/none.png", "name": LONG, "asset": "pack/a.glb", "size": (3.25, 2.1, 0.9), "notes": [LONG]}
    page = [result | {"kind": kind} for kind in (*SHOWN_KINDS, None)]
    for name, value in {"items": page, "ids": [""] * 10_000, "start": 6}.items():
        monkeypatch.setattr(results, name, value)
    assert "3.25 × 2.10 × 0.90 m" in readable(Libraries, Choose)
