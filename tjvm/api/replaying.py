"""Run a witness's schedule again, on its own classes or on changed ones."""

import contextlib
import os
import time
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from tjvm import __version__
from tjvm.api.program import Program, target_of
from tjvm.api.result import Result
from tjvm.explore.job import Job, Station
from tjvm.explore.report import divergence
from tjvm.explore.report.document import name, say
from tjvm.explore.search import Coverage
from tjvm.explore.shrink import symptom
from tjvm.explore.witness import Witness, library_hash
from tjvm.launch import LaunchError, parse_target


def replay(
    witness: Witness | str | os.PathLike[str],
    *,
    class_path: str | os.PathLike[str] | None = None,
    program: Program | None = None,
    allow: Iterable[str] = (),
) -> Result:
    """With `class_path` or `program`, the schedule runs on that code in place of the witness's own.

    The verdict is that of this run. Raises LaunchError if the witness cannot be read or run."""
    then = witness if isinstance(witness, Witness) else Witness.load(witness)
    job = _on_other_code(then.job(frozenset(allow)), class_path, program)
    changed = class_path is not None or program is not None
    with contextlib.closing(Station(job)) as station:
        began = time.monotonic()
        execution = station.session.run(then.execution.schedule, record=True)
        coverage = Coverage(1, time.monotonic() - began, execution.steps)
        now = Witness.of(station, execution) if changed else replace(then, execution=execution)
    result = Result(coverage, now, None if isinstance(witness, Witness) else Path(witness))
    index = divergence.first_difference(then.execution, execution)
    same_failure = symptom(execution) == symptom(then.execution)
    if index is not None and (changed or not same_failure):
        result.divergence = divergence.section(then, now, index)
    if changed and not same_failure:
        template = "The witness ended in {}. One schedule does not show that a bug is gone: search with {}."
        result.closing = (say(template, then.execution.verdict.value, name("tjvm explore")),)
    elif not same_failure:
        recorded = replace(result, witness=then).report
        raise LaunchError(
            f"the failure above is as recorded, but did not happen again: {_why(then, job)}", recorded
        )
    return result


def _why(witness: Witness, job: Job) -> str:
    if missing := witness.options.allow - job.options.allow:
        return f"it was found with --allow-{min(missing)}, which a replay must be given too"
    if (witness.made_by, witness.library) != (__version__, library_hash()):
        return f"it was found by tjvm {witness.made_by}, and this tjvm or its class library is another"
    return "the program may read a file or an environment variable that is different here"


def _on_other_code(job: Job, class_path: str | os.PathLike[str] | None, program: Program | None) -> Job:
    """The witness's arguments and properties stay, unless the other program has its own."""
    target = job.target
    if class_path is not None:
        given = parse_target(["-cp", os.fspath(class_path), target.main])
        target = replace(target, class_path=given.class_path, source_path=given.source_path)
    if program is not None:
        given = target_of(program)
        arguments, properties = given.arguments or target.arguments, target.properties | given.properties
        entries = given.class_path + (target.class_path if class_path is not None else ())
        target = replace(given, class_path=entries, arguments=arguments, properties=properties)
    return replace(job, target=target)
