"""The measurements of `clip-layout bench`."""
