"""Whether it matters which of two classes is touched first."""

from collections.abc import Sequence
from typing import NamedTuple

from tjvm.explore.clinit.statics import show_path, show_value
from tjvm.explore.clinit.trials import Observation
from tjvm.explore.entries.clinit import EXPECT, IN_ORDER


class Difference(NamedTuple):
    order: tuple[str, str]  # the one that goes wrong
    subject: str
    wrong: str  # completes "the subject ..."
    right: str
    words: tuple[str, ...]  # for the driver that shows it


def compare_orders(pair: tuple[str, str], runs: Sequence[Observation]) -> Difference | None:
    """`runs` has each order twice: plainly, and disturbed. What disturbance alone changes is noise."""
    orders = {pair: runs[:2], (pair[1], pair[0]): runs[2:]}
    # The order that fails, or reads a static before it is assigned, is the one to blame.
    (good, (right, _)), (bad, (wrong, _)) = sorted(
        orders.items(), key=lambda item: (bool(item[1][0].failure), item[1][0].read_too_early)
    )
    if right.failure:
        return None
    if wrong.failure:
        subject = f"initialising {bad[0].replace('/', '.')}"
        return Difference(bad, subject, f"fails ({wrong.failure})", "succeeds", (IN_ORDER, *bad))
    expected, found = _steady(orders[good]), _steady(orders[bad])
    differing = [path for path in expected if found.get(path, expected[path]) != expected[path]]
    # Deep in an object, a mere order of registration would show. Only an early read makes that a fault.
    telling = [p for p in differing if (len(p) == 1 or wrong.read_too_early) and expected[p] != "a lambda"]
    if not telling:
        return None
    path = min(telling, key=lambda path: (len(path), found[path] != "null null"))
    values = (f"is {show_value(values[path])}" for values in (found, expected))
    return Difference(bad, show_path(path), next(values), next(values), (EXPECT, *bad, expected[path], *path))


def _steady(runs: Sequence[Observation]) -> dict[tuple[str, ...], str]:
    disturbed = set(runs[1].statics)
    return dict(pair for pair in runs[0].statics if pair in disturbed)
