"""A Java exception on its way through Python code."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject


class JavaError(Exception):
    """Either an exception that Java code threw, or the description of one that the thread will create."""

    def __init__(self, class_name: str, message: str | None = None, cause: JavaObject | None = None) -> None:
        super().__init__(class_name, message)
        self.class_name = class_name
        self.message = message
        self.cause = cause
        self.thrown: JavaObject | None = None

    @classmethod
    def of(cls, thrown: JavaObject) -> JavaError:
        message = thrown["detailMessage"]
        error = cls(thrown.klass.name, message and message.text)
        error.thrown = thrown
        return error

    def is_a(self, class_name: str) -> bool:
        if self.thrown is None:
            return self.class_name == class_name
        return any(ancestor.name == class_name for ancestor in self.thrown.klass.ancestors)

    def __str__(self) -> str:
        name = self.class_name.replace("/", ".")
        return name if self.message is None else f"{name}: {self.message}"
