"""Custom properties. They are saved in users' files, so a change needs a new FORMAT_VERSION and a migration."""

KIND, ASSET, FLOOR, ROOM_TYPE = (f"clip_layout_{name}" for name in ("kind", "asset", "floor", "room_type"))
BULB, VERSION = "clip_layout_bulb", "clip_layout_version"
# Version 2 adds these, for pieces from a library.
PART, OUTLINE, BUILD = (f"clip_layout_{name}" for name in ("part", "outline", "build"))
TITLE, AUTHOR, LICENCE = (f"clip_layout_{name}" for name in ("title", "author", "licence"))
# Version 3 adds these. Older pieces have no STATE, so they count as the user's.
STATE, POSE, IDENTITY, LOCKED = (f"clip_layout_{name}" for name in ("state", "pose", "identity", "locked"))
ROLE, REPLACED, STYLE = (f"clip_layout_{name}" for name in ("role", "replaced", "style"))
FORMAT_VERSION = 3
