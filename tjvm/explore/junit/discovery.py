"""Finds a class's tests, and what must run around each, from the annotations in its class files."""

from collections.abc import Iterator
from typing import NamedTuple

from tjvm.classfile import flags
from tjvm.classfile.model import ClassFile, MethodInfo
from tjvm.classfile.pool import UTF8
from tjvm.launch.class_finder import ClassFinder
from tjvm.launch.errors import LaunchError

_JUPITER = "Lorg/junit/jupiter/api/{};".format
_VINTAGE = "Lorg/junit/{};".format

JUNIT4_TEST, RUN_WITH = _VINTAGE("Test"), _VINTAGE("runner/RunWith")
_SIMPLE_TESTS = {JUNIT4_TEST, _JUPITER("Test"), _JUPITER("RepeatedTest")}
_TESTS = {
    *_SIMPLE_TESTS,
    _JUPITER("TestFactory"),
    _JUPITER("TestTemplate"),
    "Lorg/junit/jupiter/params/ParameterizedTest;",
}
_DISABLED = {_VINTAGE("Ignore"), _JUPITER("Disabled")}
BEFORE_ALL = {_VINTAGE("BeforeClass"), _JUPITER("BeforeAll")}
BEFORE_EACH = {_VINTAGE("Before"), _JUPITER("BeforeEach")}
AFTER_EACH = {_VINTAGE("After"), _JUPITER("AfterEach")}
AFTER_ALL = {_VINTAGE("AfterClass"), _JUPITER("AfterAll")}
_AROUND = BEFORE_ALL | BEFORE_EACH | AFTER_EACH | AFTER_ALL
# These change nothing in one run of one test. A time limit means nothing on a virtual clock.
_INERT = {
    *map(_JUPITER, ("DisplayName", "Tag", "Tags", "Order", "TestMethodOrder", "Timeout")),
    _VINTAGE("FixMethodOrder"),
}


class Test(NamedTuple):
    class_name: str  # internal
    method: str  # "" for a class whose JUnit 4 runner alone knows its tests
    descriptor: str = ""

    def __str__(self) -> str:
        return self.class_name.replace("/", ".") + f"#{self.method}" * bool(self.method)


class TestClass:
    def __init__(self, finder: ClassFinder, name: str) -> None:
        self._finder, self.name = finder, name
        self.files = list(self._with_supertypes(name))  # its own first
        if not self.files:
            raise LaunchError(
                f"cannot find the test class {name.replace('/', '.')}; give its folder with -cp"
            )
        self.annotations = set().union(*(file.annotation_types for file in self.files))
        self.methods: dict[tuple[str, str], tuple[ClassFile, MethodInfo]] = {}
        for file in self.files:
            for method in file.methods:
                self.methods.setdefault((method.name, method.descriptor), (file, method))

    def _with_supertypes(self, name: str) -> Iterator[ClassFile]:
        names = [name]
        for each in names:
            found = self._finder.find(each)
            if found and not found[1]:
                yield found[0]
                names += [
                    above
                    for above in (found[0].super_name, *found[0].interfaces)
                    if above and above not in names
                ]

    def _with_meta(self, annotations: set[str]) -> set[str]:
        """A project's own annotation stands for those that it is annotated with."""
        found = list(annotations)
        for each in found:
            if not each.startswith(("Ljava/", "Lorg/junit/")) and (declared := self._finder.find(each[1:-1])):
                found += declared[0].annotation_types - set(found)
        return set(found)

    def tests(self) -> Iterator[Test]:
        if self.annotations & _DISABLED:
            return
        if RUN_WITH in self.annotations:
            yield Test(self.name, "")
            return
        for _, method in self.methods.values():
            annotations = self._with_meta(method.annotation_types)
            if (
                annotations & _TESTS
                and not annotations & _DISABLED
                and not method.access & (flags.PRIVATE | flags.STATIC | flags.BRIDGE)
            ):
                yield Test(self.name, method.name, method.descriptor)
        for inner, outer, _, _ in self.files[0].inner_classes:
            if (
                outer == self.name
                and _JUPITER("Nested") in (nested := TestClass(self._finder, inner)).annotations
            ):
                yield from nested.tests()

    def marked(self, annotations: set[str]) -> list[MethodInfo]:
        """The subclass's first."""
        return [method for _, method in self.methods.values() if method.annotation_types & annotations]

    def is_junit4(self, test: Test) -> bool:
        return (
            not test.method or JUNIT4_TEST in self.methods[test.method, test.descriptor][1].annotation_types
        )

    def needs_framework(self, test: Test) -> bool:
        """Whether running the test takes more than calling methods: rules, extensions, parameters."""
        if not test.method or ("<init>", "()V") not in self.methods:
            return True
        own = self.methods[test.method, test.descriptor]
        called = [
            own,
            *((file, method) for file, method in self.methods.values() if method.annotation_types & _AROUND),
        ]
        members = [method for _, method in called] + [field for file in self.files for field in file.fields]
        annotations = self._with_meta(
            self.annotations.union(*(member.annotation_types for member in members))
        )
        constructor_holder, constructor = self.methods["<init>", "()V"]
        return (
            any(each.startswith("Lorg/junit/") for each in annotations - _SIMPLE_TESTS - _AROUND - _INERT)
            or constructor_holder is not self.files[0]
            or _expects_an_exception(*own)
            or not all(self._is_callable(*each) for each in [*called, (constructor_holder, constructor)])
        )

    def _is_callable(self, file: ClassFile, method: MethodInfo) -> bool:
        in_reach = (
            method.access & flags.PUBLIC or file.name.rpartition("/")[0] == self.name.rpartition("/")[0]
        )
        return (
            bool(in_reach)
            and method.descriptor == "()V"
            and not (method.access & flags.PRIVATE or file.access & flags.INTERFACE)
        )


def _expects_an_exception(file: ClassFile, method: MethodInfo) -> bool:
    """An element's name and the tag of a class value stand side by side in an annotation's bytes."""
    data, constants = method.attributes["RuntimeVisibleAnnotations"], file.pool
    names = (int.from_bytes(data[at - 2 : at], "big") for at in range(2, len(data)) if data[at] == ord("c"))
    return any(constants.tag(index) == UTF8 and constants.text(index) == "expected" for index in names)


def find_tests(class_path: tuple[str, ...], selector: str) -> list[Test]:
    """`selector` is CLASS or CLASS#method."""
    class_name, _, method = selector.partition("#")
    every = list(TestClass(ClassFinder(class_path), class_name.replace(".", "/")).tests())
    chosen = [test for test in every if not method or test.method in (method, "")]
    if not chosen:
        known = f"; it has {', '.join(test.method for test in every)}" if every else ""
        raise LaunchError(f"{class_name} has no enabled JUnit test{f' named {method}' * bool(method)}{known}")
    return chosen
