"""Failures that the command reports in one line, without a traceback."""


class CommandError(Exception):
    """The command cannot go on."""

    exit_status = 1


class UsageError(CommandError):
    """An argument cannot be used."""

    exit_status = 2
