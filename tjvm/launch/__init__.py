"""From the words that people type after `java` to a `Target` that a VM can run."""

from tjvm.launch.errors import LaunchError
from tjvm.launch.program import parse_target
from tjvm.launch.target import Target

__all__ = ["LaunchError", "Target", "parse_target"]
