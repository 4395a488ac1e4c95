"""For scripts that run inside a Blender with a window, and use the add-on with the mouse and the keyboard."""

import os
import subprocess
import sys
import time
import traceback

import bpy
from mathutils import Euler

ARCHIVE, FLAT, *SCREENSHOTS = sys.argv[sys.argv.index("--") + 1 :]
ADDON = "bl_ext.user_default.clip_layout_addon"
PREVIEW_SIZE = (160, 120)  # this Blender has no denoiser, so at their real size renders take minutes
window = bpy.context.window_manager.windows[0]
area = next(area for area in window.screen.areas if area.type == "VIEW_3D")
pointer, last_seen = [0, 0], {}


def region(kind):
    return next(region for region in area.regions if region.type == kind)


def pieces():
    return {obj.name: obj["clip_layout_asset"] for obj in bpy.context.scene.objects if "clip_layout_kind" in obj}


def busy():
    return any(operator.bl_idname.startswith("CLIP_LAYOUT") for operator in window.modal_operators)


def pause(ticks=4):
    yield from range(ticks)


def until(condition, what, seconds=400):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting until {what}"
        yield


def move(x, y):
    pointer[:] = int(x), int(y)
    window.event_simulate("MOUSEMOVE", "NOTHING", x=pointer[0], y=pointer[1])
    yield from pause(2)


def press(key, **options):
    window.event_simulate(key, "PRESS", x=pointer[0], y=pointer[1], **options)
    window.event_simulate(key, "RELEASE", x=pointer[0], y=pointer[1])
    yield from pause(2)


def move_to_viewport():
    view = region("WINDOW")
    yield from move(view.x + view.width * 0.63, view.y + view.height * 0.55)


def type_in(text):
    for letter in text:
        yield from press("SPACE" if letter == " " else letter.upper(), unicode=letter)


def module(name):
    return sys.modules[f"{ADDON}.blender.{name}"]


def point_at(command, across):
    """Run the pointer down the sidebar, after a look where it last found this, until the button under it is the one."""
    sidebar = region("UI")
    rows = range(sidebar.y + sidebar.height - 65, sidebar.y, -16)
    for y in [*last_seen.get(command, ()), *rows]:
        for nudge in (1, 0):  # the first move only leaves the last button
            yield from move(sidebar.x + sidebar.width * across + nudge, y)
        with bpy.context.temp_override(window=window, area=area, region=sidebar):
            for copy in (bpy.ops.ui.copy_python_command_button, bpy.ops.ui.copy_data_path_button):
                if copy.poll() and copy() and command in bpy.context.window_manager.clipboard:
                    last_seen[command] = [y]
                    return
    raise AssertionError(f"no button has {command}")


def click_button(command, across=0.3):
    yield from point_at(command, across)
    yield from press("LEFTMOUSE")


def replace_the_selection(prompt):
    """Through the right-click menu."""
    yield from move_to_viewport()
    yield from press("RIGHTMOUSE")
    yield from press("R")
    yield from pause()
    yield from type_in(prompt)
    yield from press("RET")
    yield from pause()
    if not busy():
        yield from press("RET")
    yield from until(busy, "the dialog is confirmed", seconds=20)


def install():
    bpy.ops.extensions.package_install_files(filepath=ARCHIVE, repo="user_default", enable_on_install=True)
    bpy.data.batch_remove(list(bpy.data.objects))
    module("ui.pictures").VARIATION_WIDTH = 64
    bpy.context.scene.clip_layout.width, bpy.context.scene.clip_layout.height = PREVIEW_SIZE
    for section in sections():
        section.bl_options = set()
    show_only()


def sections():
    return module("ui.widgets").Section.__subclasses__()


def show_only(*names):
    """These sections of the sidebar, unfolded. A script can neither scroll it nor find a section's header."""
    for section in reversed(sections()):
        if section.is_registered:
            bpy.utils.unregister_class(section)
    for name in names:
        bpy.utils.register_class(next(section for section in sections() if section.__name__ == name))
    area.tag_redraw()


def show_sidebar(location, distance, turn):
    draw_finely(False)
    space = area.spaces.active
    space.show_region_ui, space.shading.color_type = True, "TEXTURE"
    space.region_3d.view_location, space.region_3d.view_distance = location, distance
    space.region_3d.view_rotation = Euler(turn).to_quaternion()
    yield from move(10, 900)
    yield from press("ESC")  # the splash screen
    yield from pause(10)
    region("UI").active_panel_category = "CLIP Layout"
    area.tag_redraw()
    yield from pause()


def draw_finely(finely):
    """Without a graphics card, smooth edges and the grid take most of the time."""
    overlay = area.spaces.active.overlay
    bpy.context.preferences.system.viewport_aa = "8" if finely else "OFF"
    bpy.context.preferences.system.use_overlay_smooth_wire = finely
    overlay.show_floor = overlay.show_axis_x = overlay.show_axis_y = finely


def screen():
    """What X11 shows, as a PPM file's bytes."""
    return subprocess.check_output("xwd -root -silent | xwdtopnm -quiet | pnmdepth 255", shell=True)


def screenshot(name):
    for folder in SCREENSHOTS:
        draw_finely(True)
        yield from pause(15)
        with open(f"{folder}/{name}.png", "wb") as file:  # noqa: PTH123
            subprocess.run(["pnmtopng"], input=screen(), check=True, stdout=file)
        draw_finely(False)


def run(steps):
    def tick():
        try:
            next(steps)
            return 0.01
        except StopIteration:
            print("SESSION PASSED", flush=True)
            os._exit(0)
        except Exception:
            traceback.print_exc()
            print("The last job said:", module("ui.jobs").JobOperator.outcome, file=sys.stderr)
            list(screenshot("failure"))
            os._exit(1)

    bpy.app.timers.register(tick, first_interval=1, persistent=True)
