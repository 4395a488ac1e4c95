"""3D-FRONT as room files."""
