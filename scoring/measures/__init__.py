"""Similarity measures. They need no Django."""
