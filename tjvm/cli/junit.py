"""Prints the results of `tjvm explore --junit`."""

import json
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from tjvm.cli.messages import printable
from tjvm.cli.reporting import print_text, terminal_width, wants_colour, write_page
from tjvm.launch.errors import LaunchError
lazy from tjvm.api.junit import junit_xml

if TYPE_CHECKING:
    from tjvm.api.result import Result
    from tjvm.explore.junit.discovery import Test


def show_tests(
    results: Mapping[Test, Result], xml: Path | None, as_json: bool, html: Path | None, full: bool
) -> NoReturn:
    """The page and the top of the JSON are about the first test that failed."""
    failed = {test: result for test, result in results.items() if not result.ok}
    first = next(iter((failed or results).values()))
    write_page(first, html, full)
    if as_json:
        totals = {
            "schedules": sum(result.schedules for result in results.values()),
            "seconds": round(sum(result.seconds for result in results.values()), 6),
            "exhaustive": all(result.exhaustive for result in results.values()),
            "tests": [{"test": str(test), **result.to_json(full=full)} for test, result in results.items()],
        }
        print(json.dumps(first.to_json(full=full) | totals))
    else:
        for test, result in failed.items():
            report = result.text(terminal_width(), colour=wants_colour(), full=full)
            print_text(f"{printable(str(test))}\n\n{report}\n")
        for test, result in results.items():
            print_text(printable(f"{result.verdict:16}{test} ({_extent(result)})"))
    if xml:
        try:
            xml.write_bytes(junit_xml(results))
        except OSError as error:
            raise LaunchError(f"cannot write {xml}: {error.strerror}") from None
    sys.exit(bool(failed))


def _extent(result: Result) -> str:
    coverage = result.coverage
    notes = [f"{result.schedules:,} schedule{'s' * (result.schedules != 1)}"]
    if result.ok:
        notes.append("every one there is" if result.exhaustive else "not every one")
    notes += [f"{coverage.bounded:,} cut off at the step bound"] * bool(coverage.bounded)
    return ", ".join([*notes, *coverage.refusals, *["interrupted"] * coverage.interrupted])
