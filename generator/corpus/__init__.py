"""Texts to draw sentences from, and their index."""
