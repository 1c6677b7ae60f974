"""Lexicons, corpora, datasets and the pairing algorithms."""
