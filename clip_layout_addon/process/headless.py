"""How a headless Blender of our own is started. Standard library only."""

import json
import os
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

# What follows Blender's executable. A Python with the bpy module needs none of it.
BLENDER_OPTIONS = ("-b", "--factory-startup", "--disable-autoexec", "--python-exit-code", "1")
PATIENCE = 120.0  # seconds for one step of importing one asset
STUDIO = "CLIP_LAYOUT_STUDIO"  # holds the variables of colour management that a child was started without


@cache
def _scratch() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="clip-layout-", ignore_cleanup_errors=True)


def scratch_folder() -> Path:
    """For what this process and its children pass each other as files. It goes when the process ends."""
    (folder := Path(_scratch().name)).mkdir(mode=0o700, exist_ok=True)  # systems clear away old temporary files
    return folder


def headless_environment(profile: str) -> dict[str, str]:
    """It has a profile of its own, and Blender's default colour management.

    In the user's profile, a Blender with no add-on enabled could clear away the extensions' wheels. Under a studio's
    OCIO configuration it would lack our view, and make libraries that suit no other machine.
    """
    kept = {name: value for name, value in os.environ.items() if not name.startswith("BLENDER_USER_")}
    if studio := {name: kept.pop(name) for name in list(kept) if name.startswith(("OCIO", "BLENDER_OCIO"))}:
        kept[STUDIO] = json.dumps(studio)
    return kept | {"BLENDER_USER_RESOURCES": profile}


def scratch_environment(scratch: str) -> dict[str, str]:
    """Its profile and temporary files lie in `scratch`, so that they go with it, also after a kill."""
    return headless_environment(str(Path(scratch, "profile"))) | dict.fromkeys(("TMPDIR", "TEMP", "TMP"), scratch)


def studio_environment() -> dict[str, str] | None:
    """In such a child, for one more that has the user's colour management. None if that is the default."""
    environment = dict(os.environ)
    studio = json.loads(environment.pop(STUDIO, "{}"))
    return environment | studio if studio else None
