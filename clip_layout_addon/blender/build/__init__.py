"""From pieces to objects."""
