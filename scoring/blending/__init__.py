"""Weighted sums of measures, fitted by differential evolution. They need no Django."""
