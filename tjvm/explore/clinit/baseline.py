"""A baseline: the findings that a project knows of, so that CI fails only on new ones."""

import json
from collections.abc import Iterable
from pathlib import Path

from tjvm.explore.clinit.findings import Key
from tjvm.launch.errors import LaunchError

FORMAT, VERSION = "tjvm baseline", 1


def read(path: Path) -> set[Key]:
    try:
        content = json.loads(path.read_bytes())
        if content["format"] != FORMAT:
            raise ValueError("it is another kind of file")
        if content["version"] > VERSION:
            raise LaunchError(f"the baseline {path} was written by a newer tjvm; upgrade to read it")
        return {(each["kind"], tuple(sorted(each["classes"]))) for each in content["findings"]}
    except OSError as error:
        raise LaunchError(
            f"cannot read the baseline {path}: {error.strerror}; --update-baseline writes one"
        ) from None
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise LaunchError(f"{path} is not a tjvm baseline: {error}") from None


def write(path: Path, keys: Iterable[Key]) -> None:
    """Sorted and indented, to be kept under version control."""
    findings = [{"kind": kind, "classes": classes} for kind, classes in sorted(set(keys))]
    text = json.dumps({"format": FORMAT, "version": VERSION, "findings": findings}, indent=2)
    partial = path.with_name(f"{path.name}.partial")
    try:
        partial.write_text(text + "\n")
        partial.replace(path)
    except OSError as error:
        raise LaunchError(f"cannot write the baseline {path}: {error.strerror}") from None
