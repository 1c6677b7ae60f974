"""Corpora on disk, tokens, tags and the WordNet index."""
