"""Why a command cannot start."""


class CannotStart(Exception):
    """Its message is one line, and says what to do."""
