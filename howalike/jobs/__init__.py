"""Long work: one Job model with progress, run by Celery workers."""
