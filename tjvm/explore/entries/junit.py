"""Drivers for one JUnit test. The words are a `junit.discovery.Test`.

A test that only needs its methods called gets a driver that calls them, and runs as fast as a main method.
Any other runs through the user's own JUnit, which discovers it once, before the snapshot.
"""

import zlib
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from tjvm.classes.errors import JavaError
from tjvm.classfile.descriptors import java_name, split_method
from tjvm.explore.entries import driver
from tjvm.explore.junit.discovery import AFTER_ALL, AFTER_EACH, BEFORE_ALL, BEFORE_EACH, Test, TestClass
from tjvm.launch.class_finder import ClassFinder
from tjvm.launch.errors import LaunchError

if TYPE_CHECKING:
    from tjvm.explore.session import Entry
    from tjvm.threads.thread import JavaThread

_PLATFORM, _RUNNER = "org/junit/platform", "org/junit/runner"
_LAUNCHER = f"{_PLATFORM}/launcher"
_BUILDER = f"{_LAUNCHER}/core/LauncherDiscoveryRequestBuilder"
_LISTENER = f"{_LAUNCHER}/listeners/SummaryGeneratingListener"
_SUMMARY = f"{_LAUNCHER}/listeners/TestExecutionSummary"
_REQUEST, _PLAN = f"L{_LAUNCHER}/LauncherDiscoveryRequest;", f"L{_LAUNCHER}/TestPlan;"
_STRING = "Ljava/lang/String;"


def entry(words: Sequence[str]) -> Entry:
    test = Test(*words)
    driver.plain(*filter(None, test))
    name = driver.beside(test.class_name, f"JUnitDriver{zlib.crc32(repr(test).encode(errors='replace')):08x}")

    async def ready(thread: JavaThread) -> None:
        tests = TestClass(ClassFinder(thread.vm.target.class_path), test.class_name)
        if not tests.needs_framework(test):
            return driver.begin(
                thread, await driver.define(thread, name, "\n".join(_direct(name, tests, test)))
            )
        source = (_through_junit4 if tests.is_junit4(test) else _through_platform)(name, test)
        klass = await driver.define(thread, name, source)
        try:
            await thread.initialize(klass)
        except JavaError as error:
            hint = (
                "" if tests.is_junit4(test) else "; it needs junit-platform-launcher and junit-jupiter-engine"
            )
            cause = error.thrown and error.thrown["cause"]
            raise LaunchError(
                f"JUnit cannot set up {test}: {JavaError.of(cause) if cause else error}{hint}"
            ) from None
        return driver.begin(thread, klass)

    return ready


def _direct(name: str, tests: TestClass, test: Test) -> Iterator[str]:
    def calls(annotations: set[str], outermost_first: bool) -> Iterator[str]:
        methods = tests.marked(annotations)
        driver.plain(*(method.name for method in methods))
        static = annotations in (BEFORE_ALL, AFTER_ALL)
        for method in reversed(methods) if outermost_first else methods:
            yield from ["aload 0"] * (not static)
            yield f"invoke{'static' if static else 'virtual'} {test.class_name}.{method.name}()V"

    yield from (f"class {name}", "method public static main()V", "begin:", *calls(BEFORE_ALL, True))
    yield from (f"new {test.class_name}", "dup", f"invokespecial {test.class_name}.<init>()V", "astore 0")
    yield from (*calls(BEFORE_EACH, True), "aload 0", f"invokevirtual {test.class_name}.{test.method}()V")
    yield from (*calls(AFTER_EACH, False), *calls(AFTER_ALL, False), "skipped:", "return")
    unmet = (
        "org/junit/internal/AssumptionViolatedException"
        if tests.is_junit4(test)
        else "org/opentest4j/TestAbortedException"
    )
    yield from ("unmet:", "return", f"catch begin skipped unmet {unmet}")


def _rethrow_first(failure: str, interface: bool) -> str:
    """From a list of failures on the stack."""
    return f"""
        dup
        invokeinterface java/util/List.isEmpty()Z
        ifne passed
        iconst_0
        invokeinterface java/util/List.get(I)Ljava/lang/Object;
        checkcast {failure}
        invoke{"interface" if interface else "virtual"} {failure}.getException()Ljava/lang/Throwable;
        athrow
    passed:
        return"""


def _through_junit4(name: str, test: Test) -> str:
    one_method = f"""ldc "{test.method}"
        invokestatic {_RUNNER}/Request.method(Ljava/lang/Class;{_STRING})L{_RUNNER}/Request;"""
    whole_class = f"invokestatic {_RUNNER}/Request.aClass(Ljava/lang/Class;)L{_RUNNER}/Request;"
    return f"""
    class {name}
    field static runner L{_RUNNER}/Runner;
    method static <clinit>()V
        ldc class {test.class_name}
        {one_method if test.method else whole_class}
        invokevirtual {_RUNNER}/Request.getRunner()L{_RUNNER}/Runner;
        putstatic {name}.runner L{_RUNNER}/Runner;
        return
    method public static main()V
        new {_RUNNER}/JUnitCore
        dup
        invokespecial {_RUNNER}/JUnitCore.<init>()V
        getstatic {name}.runner L{_RUNNER}/Runner;
        invokevirtual {_RUNNER}/JUnitCore.run(L{_RUNNER}/Runner;)L{_RUNNER}/Result;
        invokevirtual {_RUNNER}/Result.getFailures()Ljava/util/List;
        {_rethrow_first(f"{_RUNNER}/notification/Failure", interface=False)}"""


def _through_platform(name: str, test: Test) -> str:
    parameters = ",".join(map(java_name, split_method(test.descriptor)[0]))
    selector = f"{_PLATFORM}/engine/discovery"
    return f"""
    class {name}
    field static launcher L{_LAUNCHER}/Launcher;
    field static plan {_PLAN}
    method static <clinit>()V
        invokestatic {_LAUNCHER}/core/LauncherFactory.create()L{_LAUNCHER}/Launcher;
        dup
        putstatic {name}.launcher L{_LAUNCHER}/Launcher;
        invokestatic {_BUILDER}.request()L{_BUILDER};
        ldc "{test}({parameters})"
        invokestatic {selector}/DiscoverySelectors.selectMethod({_STRING})L{selector}/MethodSelector;
        invokestatic java/util/Collections.singletonList(Ljava/lang/Object;)Ljava/util/List;
        invokevirtual {_BUILDER}.selectors(Ljava/util/List;)L{_BUILDER};
        invokevirtual {_BUILDER}.build(){_REQUEST}
        invokeinterface {_LAUNCHER}/Launcher.discover({_REQUEST}){_PLAN}
        putstatic {name}.plan {_PLAN}
        return
    method public static main()V
        new {_LISTENER}
        dup
        invokespecial {_LISTENER}.<init>()V
        astore 0
        getstatic {name}.launcher L{_LAUNCHER}/Launcher;
        getstatic {name}.plan {_PLAN}
        iconst_1
        anewarray {_LAUNCHER}/TestExecutionListener
        dup
        iconst_0
        aload 0
        aastore
        invokeinterface {_LAUNCHER}/Launcher.execute({_PLAN}[L{_LAUNCHER}/TestExecutionListener;)V
        aload 0
        invokevirtual {_LISTENER}.getSummary()L{_SUMMARY};
        invokeinterface {_SUMMARY}.getFailures()Ljava/util/List;
        {_rethrow_first(f"{_SUMMARY}$Failure", interface=True)}"""
