"""Rooms, pieces, kinds and the room file. Standard library only."""
