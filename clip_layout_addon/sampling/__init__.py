"""Placing pieces: the network proposes, and the rules mask, veto and rank."""
