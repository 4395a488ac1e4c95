"""Rooms, pieces, the two tables, the room file and the limits. Standard library only."""
