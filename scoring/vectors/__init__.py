"""Word vectors: trained by CBOW or read from a file. Nothing here needs Django."""

from scoring.vectors.sources import load_vectors
from scoring.vectors.table import WordVectors

__all__ = ["WordVectors", "load_vectors"]
