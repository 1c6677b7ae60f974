"""Stored datasets: import and export."""
