"""What the worker process does for Blender and for batches."""
