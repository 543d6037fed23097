"""Commands that take a TARGET: tjvm's own options, then the words that `java` would take.

    @click.command("explore", cls=TargetCommand)
    @click.option("--seed", type=int)
    def command(seed: int | None, words: tuple[str, ...]) -> None:
        target = parse_target(words)

A `LaunchError` that leaves the command is printed, and ends it with the right status.
"""

import re
from collections import deque
from typing import Any

import click
from click.shell_completion import CompletionItem

from tjvm.launch.options import MODULE_OPTIONS, TAKES_A_VALUE


class TargetCommand(click.Command):
    """Gives its callback the TARGET as `words`, untouched by click."""

    def __init__(self, *args: Any, target_name: str = "TARGET [ARGS]...", **settings: Any) -> None:
        super().__init__(*args, **settings)
        self.params.append(
            click.Argument(
                ["words"],
                nargs=-1,
                type=click.UNPROCESSED,
                metavar=target_name,
                shell_complete=lambda _ctx, _param, typed: [CompletionItem(typed, type="file")],
            )
        )

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        own, words = self._separate(ctx, deque(args))
        return super().parse_args(ctx, [*own, "--", *words] if words else own)

    def _separate(self, ctx: click.Context, args: deque[str]) -> tuple[list[str], list[str]]:
        """Ours and java's options may mix. From the program's name on, every word is the program's."""
        values_taken = {
            name: 0 if option.is_flag or option.count else option.nargs
            for option in self.get_params(ctx)
            if isinstance(option, click.Option)
            for name in option.opts + option.secondary_opts
        }
        own: list[str] = []
        words: list[str] = []
        while args and args[0].startswith("-") and args[0].partition("=")[0] not in MODULE_OPTIONS:
            word = args.popleft()
            if word == "--":
                break
            attached = re.match("--[^=]+(?==)|-[a-z](?=[0-9]+$)", word)  # --seed=1 or -j4, but not -jar
            if word in values_taken:
                own += [word, *_take(args, values_taken[word])]
            elif attached and attached[0] in values_taken:
                own.append(word)
            else:
                words += [word, *_take(args, word in TAKES_A_VALUE)]
        return own, [*words, *args]


def _take(args: deque[str], count: int) -> list[str]:
    return [args.popleft() for _ in range(min(count, len(args)))]
