"""Rooms from an architect's drawing. `reading.read_drawing` is the entry."""
