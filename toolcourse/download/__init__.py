"""Fetching the models, or a stick for a room with no network."""
