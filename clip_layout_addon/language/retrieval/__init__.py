"""Which assets and styles answer to words or a picture: by name, by finish, and by CLIP."""
