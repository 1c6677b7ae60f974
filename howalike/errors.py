"""The error that every interface shows to the user as it is."""


class InputError(ValueError):
    """A fault that the user can mend. The message is one line that names the cause."""
