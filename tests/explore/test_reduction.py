import math

import pytest

from tests.explore.toy import ToyLens, all_outcomes, random_program, run
from tjvm.explore.systematic.descent import Descent
from tjvm.explore.systematic.frontier import Frontier
from tjvm.explore.systematic.memo import Memo


class Amnesia(Memo):
    def looks_familiar(self, glance):
        return False


def search(program, slice_size=math.inf, hands=1, preemptions=None, memo=None):
    """The outcome of each execution, with the work cut into slices of which several are away at once."""
    frontier, memo, outcomes = Frontier(), memo or Memo(), []
    while not frontier.finished:
        paths = [path for _ in range(hands) if (path := frontier.take()) is not None]
        for path in reversed(paths):
            descent, count = Descent(ToyLens(), memo, path, preemptions), 0
            while True:
                outcomes.append(run(program, descent))
                descent.finish()
                if (count := count + 1) >= slice_size or not descent.advance():
                    break
            assert not descent.cut
            frontier.give_back(path, descent.reached())
    return outcomes


@pytest.mark.parametrize("slice_size, hands", [(math.inf, 1), (1, 1), (3, 3)])
def test_reduction_loses_no_outcome(slice_size, hands):
    for seed in range(60):
        program = random_program(f"{seed} {slice_size}", forgets=seed % 2)
        assert set(search(program, slice_size, hands)) - {None} == all_outcomes(program), program


@pytest.mark.parametrize("bound", [0, 1, 2])
def test_a_bound_gives_the_outcomes_within_it(bound):
    for seed in range(12):
        program = random_program(seed, spins=False, forgets=seed % 2)
        assert set(search(program, 5, 2, bound)) - {None} == all_outcomes(program, bound), program


def test_independent_threads_take_one_execution():
    assert len(search([[("write", number, 1)] * 3 for number in range(1, 6)])) == 1


@pytest.mark.parametrize("slice_size", [math.inf, 2])
def test_critical_sections_take_one_execution_for_each_order(slice_size):
    section = [("lock", 1), ("read", 1), ("write", 1, 1), ("unlock", 1)]
    assert len(search([section] * 4, slice_size, memo=Amnesia())) == math.factorial(4)


def test_orders_that_come_to_the_same_state_are_searched_once():
    section = [("lock", 1), ("write", 1, 1), ("unlock", 1)]
    assert len(search([section * 10] * 2)) < 150  # of 184,756
