"""Ways of choosing who runs next. A sampled schedule is fixed by a strategy's name, a seed and a number."""

from collections.abc import Callable
from random import Random

from tjvm.explore.strategies.base import Strategy
from tjvm.explore.strategies.cohorts import Cohorts
from tjvm.explore.strategies.pct import Pct
from tjvm.explore.strategies.pos import Pos
from tjvm.explore.strategies.walk import RandomWalk

_MIXES: dict[str, tuple[Callable[[Random], Strategy], ...]] = {
    "random": (RandomWalk,),
    "pct": (Pct,),
    "pos": (Pos,),
    "auto": (Pct, Pos, Cohorts, Pct, Pos, RandomWalk),
}


def numbered(name: str, seed: int, number: int) -> Strategy:
    mix = _MIXES[name]
    return mix[number % len(mix)](Random(hash((seed, seed < 0, number))))
