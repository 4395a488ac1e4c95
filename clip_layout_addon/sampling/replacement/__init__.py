"""Replacing pieces by what a prompt asks for, where they stand."""
