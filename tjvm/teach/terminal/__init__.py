"""Two ways to put a `Desk` before a person: a full-screen application, and plain lines."""

import os
import sys

from tjvm.teach.activity import Activity
lazy from tjvm.teach.terminal.app import TeachingApp
lazy from tjvm.teach.terminal.lines import run_lines


def converse(activity: Activity, plain: bool = False) -> int:
    """Gives the exit status."""
    if plain or not (sys.stdin.isatty() and sys.stdout.isatty()) or os.environ.get("TERM") == "dumb":
        return run_lines(activity)
    app = TeachingApp(activity)
    try:
        app.run()
    finally:
        app.desk.activity.close()
    return app.return_code or 0
