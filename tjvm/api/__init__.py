"""tjvm from Python: run a Java program, search its schedules, replay a witness, or script a schedule.

docs/python-api.md has examples. Each name is imported when it is first used, so that running a program does
not pay for the search.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tjvm.api.hunting import hunt as hunt
    from tjvm.api.junit import explore_tests as explore_tests
    from tjvm.api.junit import junit_xml as junit_xml
    from tjvm.api.replaying import replay as replay
    from tjvm.api.result import Outcome as Outcome
    from tjvm.api.result import Result as Result
    from tjvm.api.running import Finished as Finished
    from tjvm.api.running import run as run
    from tjvm.api.running import run_async as run_async
    from tjvm.api.running import run_attached as run_attached
    from tjvm.api.scripting import Script as Script
    from tjvm.api.scripting import ScriptError as ScriptError
    from tjvm.api.searching import explore as explore
    from tjvm.explore.model import Verdict as Verdict
    from tjvm.explore.witness import Witness as Witness
    from tjvm.launch.errors import LaunchError as LaunchError

_HOMES = {
    "Finished": "api.running",
    "LaunchError": "launch.errors",
    "Outcome": "api.result",
    "Result": "api.result",
    "Script": "api.scripting",
    "ScriptError": "api.scripting",
    "Verdict": "explore.model",
    "Witness": "explore.witness",
    "explore": "api.searching",
    "explore_tests": "api.junit",
    "hunt": "api.hunting",
    "junit_xml": "api.junit",
    "replay": "api.replaying",
    "run": "api.running",
    "run_async": "api.running",
    "run_attached": "api.running",
}
__all__ = list(_HOMES)

if not TYPE_CHECKING:  # or a type checker would accept any name

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"tjvm.{_HOMES[name]}"), name)
