"""Side-by-side figures. Run each as `python -m benchmarks.NAME`."""
