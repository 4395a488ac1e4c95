"""From a scene to its rooms."""
