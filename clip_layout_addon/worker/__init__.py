"""The child process that holds torch, and its client."""
