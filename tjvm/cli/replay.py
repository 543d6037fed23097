"""`tjvm replay`: run a witness's schedule again."""

import json
import sys
from pathlib import Path

import click


@click.command("replay")
@click.option("--json", "as_json", is_flag=True)
@click.argument("path")
def command(as_json: bool, path: str) -> None:
    """Run a witness's schedule again."""
    from dataclasses import replace

    from tjvm.api.result import Result
    from tjvm.explore.job import Station
    from tjvm.explore.search import Coverage
    from tjvm.explore.witness import Witness

    witness = Witness.load(path)
    station = Station(witness.job())
    execution = station.session.run(witness.execution.schedule, record=True)
    station.close()
    result = Result(Coverage(1), replace(witness, execution=execution), Path(path))
    print(json.dumps(result.to_json()) if as_json else result.report)
    sys.exit(int(result.verdict != "ok"))
