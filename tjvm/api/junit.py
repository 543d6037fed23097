"""Search the schedules of JUnit tests."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any
from xml.etree import ElementTree

from tjvm.api.program import Program, target_of
from tjvm.api.result import Result
from tjvm.api.searching import explore
from tjvm.explore.junit.discovery import Test, find_tests
from tjvm.launch.target import Target

_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


def explore_tests(options: Program, *selectors: str, **settings: Any) -> Iterator[tuple[Test, Result]]:
    """Search each test that the selectors, CLASS or CLASS#method, name. Each test has the whole budget.

    `options` gives the class path, with JUnit on it, as in `["-cp", path]`. The settings are `explore`'s."""
    target: Target = target_of(options, needs_main=False)
    for test in [test for selector in selectors for test in find_tests(target.class_path, selector)]:
        named = replace(target, main=str(test).replace("#", "-"))  # which names the witness
        result = explore(named, test=test, **settings)
        yield test, result
        if result.coverage.interrupted:
            return


def junit_xml(results: Mapping[Test, Result] | Iterable[tuple[Test, Result]]) -> bytes:
    """The results in the form that Ant, Maven and most CI servers read."""
    root, suites = ElementTree.Element("testsuites"), dict[str, list[tuple[Test, Result]]]()
    for test, result in dict(results).items():
        suites.setdefault(test.class_name.replace("/", "."), []).append((test, result))
    for name, cases in suites.items():
        failures, seconds = sum(not r.ok for _, r in cases), sum(r.seconds for _, r in cases)
        totals = {
            "tests": str(len(cases)),
            "failures": str(failures),
            "errors": "0",
            "time": f"{seconds:.3f}",
        }
        suite = ElementTree.SubElement(root, "testsuite", totals, name=name)
        for test, result in cases:
            case = ElementTree.SubElement(
                suite, "testcase", classname=name, name=test.method or name, time=f"{result.seconds:.3f}"
            )
            report = _NOT_XML.sub("\ufffd", result.report)
            headline = {
                "type": result.verdict.value,
                "message": " ".join(report.partition("\n\n")[0].split()),
            }
            ElementTree.SubElement(
                case, *(("system-out", {}) if result.ok else ("failure", headline))
            ).text = report
    ElementTree.indent(root)
    xml: bytes = ElementTree.tostring(root, "utf-8", xml_declaration=True)
    return xml
