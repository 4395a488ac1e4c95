"""Where a piece may stand, and what makes a room well designed."""
