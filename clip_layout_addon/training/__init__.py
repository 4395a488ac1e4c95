"""Generated floor plans, the layout designer and the trainer."""
