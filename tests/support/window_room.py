"""One room on a bare floor, and a library of the user's."""

import os
import shutil
import sys
import tempfile
from pathlib import Path

import bpy
from window_tools import (
    ADDON,
    PREVIEW_SIZE,
    area,
    busy,
    click_button,
    install,
    module,
    move_to_viewport,
    pause,
    pieces,
    press,
    region,
    replace_the_selection,
    run,
    screen,
    screenshot,
    show_only,
    show_sidebar,
    until,
    window,
)  # fmt: skip


def prepare():
    install()
    with bpy.context.temp_override(window=window, area=area, region=region("WINDOW")):
        for name, location, scale in (
            ("Door", (-1.6, -2.05, 1.025), (0.9, 0.06, 2.05)),
            ("Window", (1, -2.05, 1.5), (1.6, 0.06, 1.2)),
        ):
            bpy.ops.mesh.primitive_cube_add(size=1, location=location, scale=scale)
            bpy.context.object.name, bpy.context.object.display_type = name, "WIRE"
        bpy.ops.mesh.primitive_plane_add(size=1)
        bpy.context.object.name, bpy.context.object.scale = "Floor", (4.8, 4, 1)
        bpy.ops.ed.undo_push(message="Room")
    bpy.context.scene.clip_layout.prompt = "pale oak"
    client = sys.modules[f"{ADDON}.process.client"]
    client.MOST_SLICES = 1  # as with a graphics card, so that Esc surely comes between two pieces
    yield from pause()
    assert not client.KEPT, "the worker started before the panel opened"
    yield from show_sidebar((1.9, -1.3, 0.3), 10.5, (0.7, 0, -0.6))
    yield from until(lambda: client.KEPT, "the panel has started the worker", seconds=20)


def read_the_preferences():
    preferences = module("ui.preferences")
    bpy.context.preferences.addons[ADDON].preferences.python = "/no/python"
    area.ui_type = "PREFERENCES"
    bpy.context.preferences.active_section, bpy.context.window_manager.addon_search = "ADDONS", "CLIP Layout"
    bpy.ops.preferences.addon_expand(module=ADDON)
    yield from until(lambda: preferences._latest and preferences._latest.result, "Python is checked", seconds=20)
    yield from pause(30)
    assert "No such file" in preferences._latest.result.problems[0]
    bpy.context.preferences.addons[ADDON].preferences.python, area.ui_type = "", "VIEW_3D"
    yield from pause()


def choose_folder(folder):
    windows = bpy.context.window_manager.windows
    yield from until(lambda: len(windows) == 2, "the file browser is open", seconds=20)
    yield from pause(10)
    (browser,) = windows[-1].screen.areas
    browser.spaces.active.params.directory = bytes(folder)
    yield from pause(10)
    with bpy.context.temp_override(window=windows[-1], area=browser):
        bpy.ops.file.execute()
    yield from until(lambda: len(windows) == 1, "the file browser is closed", seconds=20)
    yield from pause()


def use_a_library():
    """Index three pieces of the room as the user's own, find the bed and choose it."""
    source = Path(tempfile.mkdtemp()) / "My furniture"
    source.mkdir()
    for name in ("Bed", "Nightstand", "Wardrobe"):
        own = bpy.data.objects.new(f"Own {name}", bpy.data.objects[name].data)
        own.asset_mark()
        bpy.data.libraries.write(str(source / f"{name}.blend"), {own})
        bpy.data.objects.remove(own)
    jobs = module("ui.jobs")

    sidebar = module("ui.panel").Sidebar
    draw, sidebar.draw = sidebar.draw, lambda panel, context: None  # as if scrolled past
    show_only("Libraries", "Choose")
    yield from pause()

    for cancelled in (True, False):
        yield from click_button("add_library")
        yield from choose_folder(source)
        if cancelled:
            yield from until(lambda: jobs.JobOperator.status, "progress shows")
            yield from click_button("clip_layout.cancel", across=0.83)
        yield from until(lambda: jobs.JobOperator.outcome, "indexing has ended")
        outcome = jobs.JobOperator.outcome[-1]
        assert ("Cancelled" if cancelled else "3 assets") in outcome, outcome

    bpy.context.window_manager.clip_layout_search.text = "own bed"
    yield from click_button("find_assets", across=0.7)
    yield from until(lambda: not busy(), "the search has ended")
    yield from click_button("choose_asset", across=0.47)
    assert bpy.context.scene.clip_layout.use.keys() == ["My-furniture/Bed.blend/Own Bed"]
    found = module("ui.asset_operators").results
    yield from until(lambda: all(map(found.icon, found.items)), "the starter's results have pictures")
    yield from screenshot("libraries")

    yield from click_button("correct_asset", across=0.81)
    yield from pause()
    yield from press("ESC")
    with bpy.context.temp_override(window=window, area=area, region=region("WINDOW")):
        bpy.ops.clip_layout.correct_asset("INVOKE_DEFAULT", asset="Own Bed", height="115 cm")
    yield from pause()
    yield from screenshot("correct")
    yield from press("RET")
    yield from until(lambda: not busy() and abs(found.items[0]["size"][2] - 1.15) < 0.01, "it is corrected", seconds=60)
    yield from press_the_other_buttons(source.parent)
    shutil.rmtree(source.parent)
    sidebar.draw = draw
    show_only("SchemeAndWalls")


def press_the_other_buttons(folder):
    settings, libraries, jobs = bpy.context.scene.clip_layout, module("libraries"), module("ui.jobs")
    yield from click_button("NEVER", across=0.68)
    assert settings.never and not settings.use
    yield from click_button("FORGET", across=0.83)
    assert not settings.never
    yield from click_button("list_credits", across=0.7)
    assert "Furniture Credits" in bpy.data.texts

    (viewer := folder / "xdg-open").write_text(f'#!/bin/sh\necho "$1" > {folder}/opened\n')
    viewer.chmod(0o755)
    os.environ["PATH"] += f":{folder}"
    yield from click_button("show_contact_sheet", across=0.69)
    yield from until((folder / "opened").exists, "the contact sheet is opened", seconds=20)
    jobs.JobOperator.outcome = []
    yield from click_button("update_library", across=0.76)
    yield from until(lambda: jobs.JobOperator.outcome, "the library is updated")
    yield from click_button("My furniture", across=0.09)
    assert not libraries.named("My furniture").enabled
    yield from click_button("remove_library", across=0.83)
    assert [entry.name for entry in libraries.entries() if entry.listed] == ["Starter"]


def see_the_next_preview():
    """Its pixels on the screen, since the Image Editor can go on showing an image's old ones."""
    folder = Path(tempfile.mkdtemp())
    red = bpy.data.images.new("Red", *PREVIEW_SIZE)
    red.generated_color = (1, 0, 0, 1)
    red.save(filepath=str(folder / "red.png"))
    module("ui.picture_operators")._show((folder / "red.png").read_bytes())
    yield from pause(10)
    header, size, _, pixels = screen().split(b"\n", 3)
    width, height = map(int, size.split())
    middle = 3 * (width * (height // 2) + width // 2)
    assert (header, *pixels[middle : middle + 3]) == (b"P6", 255, 0, 0)
    shutil.rmtree(folder)


def session():
    yield from prepare()
    bare = set(bpy.data.objects.keys())

    yield from click_button("furnish_room")
    yield from until(pieces, "the first piece stands")
    yield from press("ESC")
    yield from until(lambda: not busy(), "Esc has cancelled")
    assert set(bpy.data.objects.keys()) == bare, "Esc left pieces behind"

    counts = set()
    yield from click_button("furnish_room")
    yield from until(lambda: counts.add(len(pieces())) or not busy(), "the room is furnished")
    furnished = pieces()
    assert "Bed" in furnished and len(counts) > 3, f"pieces did not appear one by one: {counts}"

    bpy.data.objects["Floor"].select_set(False)
    bpy.data.objects["Bed"].select_set(True)
    bpy.context.view_layer.objects.active = bpy.data.objects["Bed"]
    yield from move_to_viewport()
    yield from press("RIGHTMOUSE")
    yield from press("R")
    yield from press("ESC")  # leaves the text field
    yield from press("ESC")  # dismisses the dialog
    assert pieces() == furnished and not busy()
    yield from replace_the_selection("a blue sofa")
    yield from until(lambda: not busy(), "the bed is replaced")
    assert "Bed" not in pieces() and bpy.context.view_layer.objects.active["clip_layout_kind"] == "sofa"

    yield from move_to_viewport()
    yield from press("Z", ctrl=True)
    yield from until(lambda: pieces() == furnished, "one undo has brought the bed back", seconds=20)
    yield from press("Z", ctrl=True)
    yield from until(lambda: set(bpy.data.objects.keys()) == bare, "one undo has emptied the room", seconds=20)
    yield from press("Z", ctrl=True, shift=True)
    yield from until(lambda: pieces() == furnished, "redo has furnished it again", seconds=20)

    yield from use_a_library()
    yield from click_button("add_shell")
    yield from until(lambda: not busy() and "Walls" in bpy.data.objects, "the walls are kept", seconds=60)
    yield from read_the_preferences()
    yield from click_button("render_preview")
    yield from until(lambda: not busy(), "the preview is rendered")
    yield from until(lambda: len(bpy.context.window_manager.windows) == 2, "its window is open", seconds=20)
    shown = bpy.context.window_manager.windows[-1].screen.areas[0].spaces.active.image
    assert tuple(shown.size) == PREVIEW_SIZE
    yield from screenshot("preview")
    if shutil.which("xwd"):
        yield from see_the_next_preview()


run(session())
