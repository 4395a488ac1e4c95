class ClipLayoutError(Exception):
    """A failure that the user can act on. The message is shown as it is, without a traceback."""


class RoomRefused(ClipLayoutError):
    """The fault of one room, and no reason to leave the others undone."""


def error_named(name: str) -> type[ClipLayoutError]:
    """For an error that has come through a pipe."""
    return RoomRefused if name == RoomRefused.__name__ else ClipLayoutError
