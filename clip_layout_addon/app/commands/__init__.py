"""The commands of clip-layout."""
