"""Longer texts as lines that fit 80 columns: a lesson's Markdown, and the explorer's reports."""

import re

from rich.console import Console
from rich.text import Text
from rich.theme import Theme
lazy from rich.markdown import Markdown

from tjvm.explore.report.compose import compose
from tjvm.explore.report.document import printable
from tjvm.explore.report.terminal import render
from tjvm.explore.witness import Witness

_WIDTH = 78
_REMEDY = "How to fix it"


def markdown(source: str) -> list[Text]:
    """Without its title, which the screen's heading gives."""
    body = "\n".join(map(printable, re.sub(r"\A# .*", "", source).expandtabs(4).splitlines()))
    console = Console(width=_WIDTH - 2, theme=Theme({"markdown.code": "bold cyan"}))
    rows = console.render_lines(Markdown(body, hyperlinks=False), pad=False)
    return [
        Text(),
        *(Text.assemble(*((each.text, each.style or "") for each in row), end="") for row in rows),
    ]


def report(witness: Witness, advice: bool = True) -> list[Text]:
    """A lesson leaves the advice out, since finding the fix is the exercise."""
    document = compose(witness)
    sections = [section for section in document.sections if advice or section.title != _REMEDY]
    text = render(document._replace(sections=sections), _WIDTH, colour=True)
    return [Text.from_ansi(each, end="") for each in text.split("\n")]
