"""Explains data races, by both their sides."""

from collections.abc import Iterator

from tjvm.explore.model import Event, Kind, Race
from tjvm.explore.report import advice
from tjvm.explore.report.case import Case, Explanation
from tjvm.explore.report.document import Block, Paragraph, Section, Text, listed, name, say

_MOST_RACES = 3
_VERBS = {Kind.READ: "read", Kind.WRITE: "wrote", Kind.UPDATE: "updated"}


def explain(case: Case) -> Explanation:
    race = case.execution.races[0]
    first, second = race.earlier, race.later
    if shared := _shared_object(race):
        template = "{} and {} both use {}, which is not thread-safe, with nothing to order the two."
        headline = say(
            template, case.thread(first.thread), case.thread(second.thread), _described(case, shared)
        )
    else:
        headline = say(
            "{} {} {} and {} {} it, with nothing to order the two.",
            *(case.thread(first.thread), _VERBS[first.kind], case.thing(race.field)),
            *(case.thread(second.thread), _VERBS[second.kind]),
        )
    return Explanation(
        "Data race", headline, [section(case)], [first.thread, second.thread], sides(case), remedy(case)
    )


def _shown(case: Case) -> list[Race]:
    """One for each field, and for all the fields inside one object of the library's."""
    distinct: dict[str, Race] = {}
    for race in case.execution.races:
        shared = _shared_object(race)
        distinct.setdefault(shared.receiver if shared else race.field, race)
    return list(distinct.values())


def sides(case: Case) -> list[Event]:
    return [side for race in _shown(case)[:_MOST_RACES] for side in (race.earlier, race.later)]


def section(case: Case) -> Section:
    races = _shown(case)
    blocks = [block for race in races[:_MOST_RACES] for block in _both_sides(case, race)]
    if rest := races[_MOST_RACES:]:
        blocks.append(
            Paragraph(say("Also racing: {}.", listed((case.thing(each.field) for each in rest), 12)))
        )
    return Section("The race" if len(races) == 1 else "The races", blocks)


def remedy(case: Case) -> str:
    if _shared_object(case.execution.races[0]):
        return advice.SHARED_OBJECT
    return advice.SHARED_FIELD


def _shared_object(race: Race) -> Event | None:
    """A side of a race that lies inside the library, and so is really about the object that was called."""
    # A reader may have come by way of a stream or a string, whereas a writer calls the object itself.
    writer = race.earlier if race.later.kind == Kind.READ else race.later
    return writer if race.earlier.call and race.later.call and writer.receiver else None


def _described(case: Case, call: Event) -> Text:
    kind, receiver = case.short(call.call.rpartition(".")[0]), case.thing(call.receiver)
    return receiver if "#" in call.receiver else say("{} ({})", receiver, kind)


def _both_sides(case: Case, race: Race) -> Iterator[Block]:
    for side, word in ((race.earlier, ""), (race.later, "Then ")):
        variable = name(case.variable(side) if side.field and not side.call else case.short(race.field))
        value = (
            f" {'=' if side.kind != Kind.READ else 'and got'} {case.value(side.value)}" if side.value else ""
        )
        yield Paragraph(
            say("{}{} {} {}{}", word, case.thread(side.thread), _VERBS[side.kind], variable, value)
        )
        yield case.stack_of(side)
