"""Finding a room in triangles, and whether a piece fits in it."""
