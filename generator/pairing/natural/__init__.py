"""The natural method: replacements that read as English."""
