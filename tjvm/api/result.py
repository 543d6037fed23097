"""What a search, a replay or a script came to."""

import os
import shlex
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tjvm.explore.model import Verdict
from tjvm.explore.options import Options
from tjvm.explore.report import coverage, outcomes, terminal
from tjvm.explore.report.document import Document, Section, Text, name, say
from tjvm.explore.search import Coverage
from tjvm.explore.witness import Witness, WitnessError
lazy from tjvm.explore.report import page
lazy from tjvm.explore.report.compose import compose


@dataclass
class Outcome:
    """One distinct output of a program, together with how it ended."""

    witness: Witness = field(repr=False)
    schedules: int
    path: Path | None = None

    @property
    def output(self) -> str:
        return self.witness.execution.output

    @property
    def verdict(self) -> Verdict:
        execution = self.witness.execution
        return execution.verdict if execution.failed else Verdict.OK

    def to_json(self) -> dict[str, Any]:
        return {
            "output": self.output,
            "verdict": self.verdict.value,
            "exit_status": self.witness.execution.exit_status,
            "schedules": self.schedules,
            "witness": self.path and str(self.path),
        }


@dataclass
class Result:
    coverage: Coverage
    witness: Witness | None = field(default=None, repr=False)
    """The execution that the report is about. None if a search found nothing."""
    path: Path | None = None
    """Where the witness was last saved, or was read from."""
    options: Options = field(default_factory=Options, repr=False)
    closing: tuple[Text, ...] = field(default=(), repr=False)
    divergence: Section | None = field(default=None, repr=False)
    outcomes: tuple[Outcome, ...] = ()
    """Empty unless the search was asked for them."""

    @property
    def verdict(self) -> Verdict:
        return self.witness.execution.verdict if self.witness else Verdict.OK

    @property
    def ok(self) -> bool:
        return self.verdict == Verdict.OK

    @property
    def schedules(self) -> int:
        return self.coverage.schedules

    @property
    def seconds(self) -> float:
        return self.coverage.seconds

    @property
    def exhaustive(self) -> bool:
        return self.coverage.exhaustive

    @property
    def diverged(self) -> bool:
        """Whether a replay went another way than its witness."""
        return self.divergence is not None

    @property
    def output(self) -> str:
        """What the program printed in the reported execution."""
        return self.witness.execution.output if self.witness else ""

    @property
    def report(self) -> str:
        return self.text()

    def text(self, width: int = terminal.DEFAULT_WIDTH, *, colour: bool = False, full: bool = False) -> str:
        """With `full`, no line of the schedule is left out."""
        return terminal.render(self._document(full), width, colour)

    def html(self, *, full: bool = False) -> str:
        return page.render(self._document(full), self.witness.sources if self.witness else {})

    def save(self, path: str | os.PathLike[str] | None = None) -> Path:
        """Write the witness; by default into the current folder, under a name that is free."""
        if not self.witness:
            raise WitnessError("nothing was found, so there is no witness to save")
        self.path = self.witness.save(path)
        return self.path

    def save_outcomes(self, folder: str | os.PathLike[str]) -> None:
        """Write a witness for each outcome, under names that are free."""
        try:
            os.makedirs(folder, exist_ok=True)
        except OSError as error:
            raise WitnessError(f"cannot make the folder {os.fspath(folder)}: {error.strerror}") from None
        for outcome in self.outcomes:
            outcome.path = outcome.witness.save(folder=os.fspath(folder))

    def to_json(self, *, full: bool = False) -> dict[str, Any]:
        return {
            "verdict": self.verdict.value,
            "schedules": self.schedules,
            "seconds": round(self.seconds, 6),
            "exhaustive": self.exhaustive,
            "witness": self.path and str(self.path),
            "report": self.text(full=full),
            **({"outcomes": [each.to_json() for each in self.outcomes]} if self.options.outcomes else {}),
        }

    def _document(self, full: bool) -> Document:
        if self.outcomes:
            rows = [outcomes.Row(each.witness.execution, each.schedules, each.path) for each in self.outcomes]
            worst = self.witness.execution if self.witness else None
            return outcomes.document(rows, self.coverage, self.options, worst, self.path, full)
        if not self.witness:
            return coverage.nothing_found(self.coverage, self.options.max_steps, self.options.races)
        closing = [*self.closing, *coverage.remarks(self.coverage)]
        if self.path and not self.diverged:
            path = shlex.quote(os.path.join(".", self.path) if str(self.path)[0] == "-" else str(self.path))
            closing.append(say("See it again:    {}", name(f"tjvm replay {path}")))
            closing.append(say("Step through it: {}", name(f"tjvm step {path}")))
        document = compose(self.witness, closing, full)
        return document._replace(sections=[*filter(None, [self.divergence]), *document.sections])
