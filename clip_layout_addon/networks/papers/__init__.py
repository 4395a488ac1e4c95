"""The networks of CLIP-Layout, ATISS and SceneFormer as published."""
