"""Plots as SVG text, in one style. Nothing here needs Django."""
