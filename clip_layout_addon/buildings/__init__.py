"""Finding rooms in a scene's triangles. Names help, but nothing depends on them."""
