"""Custom properties. They are saved in users' files, so a change needs a new FORMAT_VERSION and a migration."""

KIND, ASSET, FLOOR, ROOM_TYPE = (f"clip_layout_{name}" for name in ("kind", "asset", "floor", "room_type"))
BULB, PART, OUTLINE, BUILD = (f"clip_layout_{name}" for name in ("bulb", "part", "outline", "build"))
TITLE, AUTHOR, LICENCE = (f"clip_layout_{name}" for name in ("title", "author", "licence"))
STATE, POSE, IDENTITY, LOCKED = (f"clip_layout_{name}" for name in ("state", "pose", "identity", "locked"))
ROLE, REPLACED, STYLE, VERSION = (f"clip_layout_{name}" for name in ("role", "replaced", "style", "version"))
# Version 4 adds these. A piece without a RECORD cannot be shown to be untouched, so it is the user's.
RECORD, PARENT, SEAT, LANDMARKS = (f"clip_layout_{name}" for name in ("record", "parent", "seat", "landmarks"))
FINISHES, SCHEME, PLAN = (f"clip_layout_{name}" for name in ("finishes", "scheme", "plan"))  # JSON
SLOT, SPOT = (f"clip_layout_{name}" for name in ("slot", "spot"))  # of a shell's materials and objects
LABEL, WITHOUT_FLOOR = "clip_layout_label", "clip_layout_without_floor"
DRAWN, BALCONY = "clip_layout_drawn", "clip_layout_balcony"  # of what Import Plan builds
FORMAT_VERSION = 4

# What the add-on itself writes or rewrites after it has placed a piece.
BOOKKEEPING = {FLOOR, STATE, POSE, IDENTITY, LOCKED, RECORD, PARENT, SEAT, WITHOUT_FLOOR}
