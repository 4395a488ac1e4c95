"""Keeping the user's work: whose a piece is, and holding it together."""
