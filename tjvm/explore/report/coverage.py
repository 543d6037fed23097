"""Says how much was searched, and no more than that."""

from collections.abc import Iterator

from tjvm.explore.report.document import Document, Paragraph, Section, Text, counted, name, say
from tjvm.explore.search import Coverage


def nothing_found(coverage: Coverage, most_steps: int, races: bool) -> Document:
    count, took = counted(coverage.schedules, "schedule"), seconds(coverage.seconds)
    if coverage.exhaustive:
        title, headline = "No bug", say("every schedule was checked, by running {} in {}.", count, took)
    elif coverage.preemptions is not None:
        most = counted(coverage.preemptions, "pre-emption")
        template = "every schedule with at most {} was checked, by running {} in {}."
        title, headline = "Nothing found", say(template, most, count, took)
    elif not coverage.schedules:
        title, headline = "Nothing searched", say("not one schedule came to its end in {}.", took)
    else:
        title, headline = "Nothing found", say("{} ran in {} without a failure.", count, took)
    texts = [*limits(coverage, most_steps, races), *remarks(coverage)]
    return Document(title, headline, [Section("", [*map(Paragraph, texts)])] if texts else [], alarming=False)


def limits(coverage: Coverage, most_steps: int, races: bool) -> Iterator[Text]:
    if coverage.interrupted:
        yield say("The search was interrupted.")
    if coverage.bounded:
        which = "all" if coverage.bounded >= coverage.schedules else f"{coverage.bounded:,}"
        template = "The step bound of {} cut off {} of them, so the program may never end; {} raises it."
        yield say(template, f"{most_steps:,}", which, name("--max-steps"))
    if not coverage.schedules:
        yield say("The program may be slow, or never end; {} gives it longer.", name("--timeout"))
    elif coverage.preemptions is not None:
        yield say("Other schedules have more; a higher {} covers those.", name("--preemptions"))
    elif not coverage.exhaustive:
        template = "That is a sample and not a proof: a longer {}, or another {}, tries other schedules."
        yield say(template, name("--timeout"), name("--seed"))
    if coverage.schedules and coverage.most_threads == 1:
        yield say("The program started no threads.")
    if not races:
        yield say("Data races were ignored.")


def remarks(coverage: Coverage) -> Iterator[Text]:
    yield from (say("{}", note) for note in coverage.notes)
    yield from refusals(coverage.refusals)


def refusals(messages: tuple[str, ...]) -> Iterator[Text]:
    return (
        say("The program was refused something, which may have changed its course: {}", each)
        for each in messages[:5]
    )


def seconds(value: float) -> str:
    return f"{value:.2f} s" if value < 1 else f"{value:.1f} s"
