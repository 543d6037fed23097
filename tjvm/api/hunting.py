"""Hunting class-initialisation races in jars."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tjvm.api.result import Result
from tjvm.explore.clinit import baseline as baselines
from tjvm.explore.clinit.catalog import Catalog
from tjvm.explore.clinit.findings import Finding
from tjvm.explore.clinit.graph import Graph
from tjvm.explore.clinit.hunt import Hunt, Outcome, Progress
from tjvm.explore.clinit.trials import start
from tjvm.explore.crew import Crew
from tjvm.explore.entries.clinit import IN_ORDER
from tjvm.explore.job import Job
from tjvm.explore.options import Options
from tjvm.explore.search import Coverage
from tjvm.launch.classpath import source_folders
from tjvm.launch.errors import LaunchError
from tjvm.launch.target import Target

_UNTRIED_SHOWN = 20


@dataclass(frozen=True)
class Proof:
    finding: Finding
    witness: Path | None  # where it was saved
    known: bool  # whether the baseline has it

    @property
    def report(self) -> str:
        schedule = Result(Coverage(), self.finding.witness, self.witness).report
        return f"{self.finding.summary}\n\n{schedule}\n\nAdvice: {self.finding.advice}"

    def to_json(self) -> dict[str, Any]:
        return {
            "kind": self.finding.kind,
            "classes": list(self.finding.classes),
            "witness": self.witness and str(self.witness),
            "report": self.report,
        }


@dataclass(frozen=True)
class HuntResult:
    outcome: Outcome
    proofs: tuple[Proof, ...]

    @property
    def new(self) -> list[Proof]:
        return [proof for proof in self.proofs if not proof.known]

    @property
    def report(self) -> str:
        """A few lines for each finding: replaying its witness tells the rest."""
        return "\n".join(self._lines())

    def _lines(self) -> Iterator[str]:
        outcome = self.outcome
        for number, proof in enumerate(self.new, 1):
            finding = proof.finding
            yield f"{number}. {finding.kind}: {', '.join(finding.classes)}"
            yield from (f"   {text}" for text in (finding.summary, finding.advice))
            yield from [f"   The schedule: tjvm replay {proof.witness}"] * bool(proof.witness)
            yield ""
        if outcome.untried:
            yield "Could not be tried in full:"
            yield from (f"   {name}: {why}" for name, why in list(outcome.untried.items())[:_UNTRIED_SHOWN])
            yield from [f"   ... and {len(outcome.untried) - _UNTRIED_SHOWN} more (see --json)"] * (
                len(outcome.untried) > _UNTRIED_SHOWN
            )
            yield ""
        known = len(self.proofs) - len(self.new)
        yield (
            f"{'Interrupted. ' * outcome.interrupted}"
            f"Read {outcome.classes} classes and ran {outcome.tried} suspects: "
            f"{len(self.new) or 'no'} {'new ' * bool(known)}finding{'s' * (len(self.new) != 1)}"
            f"{f', and {known} in the baseline' * bool(known)}."
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "findings": [proof.to_json() for proof in self.new],
            "known": [
                {"kind": p.finding.kind, "classes": list(p.finding.classes)} for p in self.proofs if p.known
            ],
            "untried": [{"class": name, "reason": why} for name, why in self.outcome.untried.items()],
            "classes": self.outcome.classes,
            "interrupted": self.outcome.interrupted,
        }

    def save_baseline(self, path: str | os.PathLike[str]) -> None:
        baselines.write(Path(path), (proof.finding.key for proof in self.proofs))


def hunt(
    *subjects: str | os.PathLike[str],
    class_path: Sequence[str] = (),
    baseline: str | os.PathLike[str] | None = None,
    witnesses: str | os.PathLike[str] | None = None,
    jobs: int = 1,
    cluster: str | None = None,
    progress: Progress = lambda doing, done, total: None,
    warn: Callable[[str], None] | None = None,
) -> HuntResult:
    """Find and prove the initialisation races of some jars or folders. `class_path` is what they depend on.

    If the folder `witnesses` is given, those of findings that are not in `baseline` are saved there."""
    known = baselines.read(Path(baseline)) if baseline else set()
    paths = tuple(map(os.path.abspath, subjects))
    progress("reading the classes", 0, 1)
    graph = Graph(Catalog(paths))
    target = Target(Path(paths[0]).stem, class_path=(*paths, *class_path), source_path=source_folders(paths))
    job = Job(target, Options(races=False, ends_with_main=True), start(IN_ORDER))
    with Crew(job, jobs, cluster, warn) as crew:
        outcome = Hunt(graph, crew, progress).run()

    def proof(finding: Finding) -> Proof:
        is_known = finding.key in known
        return Proof(
            finding, _save(finding, Path(witnesses)) if witnesses and not is_known else None, is_known
        )

    return HuntResult(outcome, tuple(map(proof, outcome.findings)))


def _save(finding: Finding, folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise LaunchError(f"cannot make the folder {folder} for witnesses: {error.strerror}") from None
    return finding.witness.save(folder=str(folder.absolute()))
