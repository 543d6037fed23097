"""What a search or a replay came to."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tjvm.explore.model import Verdict
from tjvm.explore.search import Coverage
from tjvm.explore.witness import Witness


@dataclass(frozen=True)
class Result:
    coverage: Coverage
    witness: Witness | None = None
    path: Path | None = None

    @property
    def verdict(self) -> Verdict:
        return self.witness.execution.verdict if self.witness else Verdict.OK

    @property
    def report(self) -> str:
        if not self.witness:
            return str(self.coverage)
        run = self.witness.execution
        return "\n".join(map(str, [run.verdict, run.failure, *run.races, *run.threads, *run.events]))

    def to_json(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict.value,
            "schedules": self.coverage.schedules,
            "seconds": round(self.coverage.seconds, 4),
            "exhaustive": self.coverage.exhaustive,
            "witness": self.path and str(self.path),
            "report": self.report,
        }
