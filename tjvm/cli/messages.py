"""tjvm's own words to the user. They go to stderr, because stdout belongs to the program."""

import re
import sys

_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f]")


def printable(line: str) -> str:
    """The line with its control characters spelt out, so that a file's name cannot drive the terminal."""
    return _CONTROL.sub(lambda found: repr(found[0])[1:-1], line)


def complain(message: str, details: str = "") -> None:
    """Print another tool's output, if any, and then one line that says what went wrong."""
    for line in [*details.splitlines(), f"tjvm: {message}"]:
        print(printable(line), file=sys.stderr)
