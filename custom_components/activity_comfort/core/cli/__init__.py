"""The `activity-comfort` command."""

import importlib
import os
import sys
from collections.abc import Sequence

from ..threads import ONE_THREAD
from .arguments import build_parser
from .errors import CommandError

INTERRUPTED = 130
PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status."""
    parser = build_parser()
    arguments = parser.parse_args(argv)
    os.environ.update(ONE_THREAD)
    try:
        # Imported on demand, so that `pmv` and `--help` do not wait for numpy.
        importlib.import_module(f".{arguments.command}", __name__).run(arguments)
        sys.stdout.flush()
    except CommandError as error:
        print(f"{parser.prog} {arguments.command}: error: {error}", file=sys.stderr)
        return error.exit_status
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # As after `| head`. Python flushes once more on exit, which must not fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    return 0
