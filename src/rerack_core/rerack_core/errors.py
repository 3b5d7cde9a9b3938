"""Errors that a user can mend. The command prints their message and exits with status 2."""


class InputError(Exception):
    """A bad file or argument. The message names the file, the place and the remedy."""


class MissingPartError(InputError):
    """The machine lacks something that was asked for. The message says how to install it."""
