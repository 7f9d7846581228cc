"""The error for everything that keeps a server or an operator's command from starting."""


class StartupError(Exception):
    """Its message names the cause and the remedy, and is shown without a traceback."""
