"""Similarity measures, statistics, evaluations and reports."""
