"""Sampling rooms from the model: furnishing, text guidance and replacement."""
