"""Batch jobs without Blender: their tasks, their folder, and the processes that work on them."""
