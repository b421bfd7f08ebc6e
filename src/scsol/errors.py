"""The two failures that scsol expects. Anything else is a bug, and keeps its traceback."""


class InputError(ValueError):
    """A file, setting or argument cannot be used. The message says where, why and what to do."""


class UnfitError(ValueError):
    """These rows cannot determine this model. The run records the reason and goes on."""
