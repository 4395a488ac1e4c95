"""Child processes and their pipes. They know nothing of rooms."""
