"""The numbers that .blend files store for the types of room."""

from . import ALL_ROOM_TYPES

_FROM_100 = ("kitchen", "bathroom", "corridor", "hall", "other")  # these are stored from 100 up
_FROM_0 = [name for name in ALL_ROOM_TYPES if name not in _FROM_100]
TYPE_NUMBERS = {name: n for first, names in ((0, _FROM_0), (100, _FROM_100)) for n, name in enumerate(names, first)}
