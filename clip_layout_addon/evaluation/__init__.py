"""The papers' measures, and those of whether a room can be used."""
