"""Find a subcommand's module when it is asked for, and end every subcommand in the same ways."""

import importlib
import importlib.util
import os
import signal
import sys
from typing import Any
lazy import difflib
lazy import pkgutil
lazy import shlex

import click

from tjvm import __version__
from tjvm.cli.messages import complain
from tjvm.launch import LaunchError

_READING_ORDER = ("run", "explore", "replay", "clinit", "step", "learn", "inspect")
_COULD_NOT_RUN = 2

_EXAMPLES = """\b
Examples:
  tjvm run App.java                 compile and run a program
  tjvm run -cp 'lib/*:out' Main     run classes, with java's options
  tjvm explore App.java             search its schedules for a bug
  tjvm learn                        take the course

`tjvm COMMAND --help` tells more."""


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        modules = [module.name for module in pkgutil.iter_modules([os.path.dirname(__file__)])]
        return [name for name in dict.fromkeys([*_READING_ORDER, *modules]) if self.get_command(ctx, name)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = f"{__package__}.{cmd_name}"
        if not cmd_name.isalpha() or importlib.util.find_spec(module) is None:
            return None
        return getattr(importlib.import_module(module), "command", None)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        command = self.get_command(ctx, args[0])
        if command is None and not ctx.resilient_parsing:
            close = difflib.get_close_matches(args[0], self.list_commands(ctx), n=1)
            meant = [*close, *args[1:]] if close else ["run", *args]
            ctx.fail(f"No such command {args[0]!r}. Did you mean `tjvm {shlex.join(meant)}`?")
        return args[0], command, args[1:]

    def invoke(self, ctx: click.Context) -> Any:
        """Status 1 means that a bug was found, so click's habit of ending with it will not do."""
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except LaunchError as error:
            complain(str(error), error.details)
            ctx.exit(1 if ctx.invoked_subcommand == "run" else _COULD_NOT_RUN)  # `java` ends with 1
        except KeyboardInterrupt:
            ctx.exit(128 + signal.SIGINT)
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes again at exit
            ctx.exit(128 + signal.SIGPIPE)


@click.group(cls=_LazyGroup, epilog=_EXAMPLES, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, "--version", "-version", message="tjvm %(version)s")
def tjvm() -> None:
    """Run multithreaded Java, find its concurrency bugs, and learn why they happen."""
