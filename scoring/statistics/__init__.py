"""Statistics over plain arrays, one method a file."""
