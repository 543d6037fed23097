"""tjvm from Python: run a Java program, search its schedules, replay a witness, or script a schedule.

docs/python-api.md has examples. The imports are lazy, so that running a program does not pay for the search.
"""

lazy from tjvm.api.hunting import hunt
lazy from tjvm.api.junit import explore_tests, junit_xml
lazy from tjvm.api.replaying import replay
lazy from tjvm.api.result import Outcome, Result
lazy from tjvm.api.running import Finished, run, run_async, run_attached
lazy from tjvm.api.scripting import Script, ScriptError
lazy from tjvm.api.searching import explore
lazy from tjvm.explore.model import Verdict
lazy from tjvm.explore.witness import Witness
lazy from tjvm.launch.errors import LaunchError

__all__ = [
    "Finished",
    "LaunchError",
    "Outcome",
    "Result",
    "Script",
    "ScriptError",
    "Verdict",
    "Witness",
    "explore",
    "explore_tests",
    "hunt",
    "junit_xml",
    "replay",
    "run",
    "run_async",
    "run_attached",
]
