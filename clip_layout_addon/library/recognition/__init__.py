"""What an asset is, how it stands and how large it is, from names, geometry and CLIP."""
