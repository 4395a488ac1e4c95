"""The default network, CLIP and checkpoints."""
