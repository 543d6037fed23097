"""The one way in which launching fails."""


class LaunchError(Exception):
    """The words do not describe a program that can run. The message is one line that says why.

    `details` is another tool's output, such as the compiler's errors, to be shown as it is.
    """

    def __init__(self, message: str, details: str = "") -> None:
        super().__init__(message)
        self.details = details
