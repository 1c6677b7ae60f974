"""Studies, participants, assignment, checks, recruiters and the survey pages."""
