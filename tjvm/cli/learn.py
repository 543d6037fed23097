"""`tjvm learn`: the course."""

import sys
from pathlib import Path

import click

lazy from tjvm.teach.course.course import Course, Menu, Reading
lazy from tjvm.teach.course.fixing import Fixing
lazy from tjvm.teach.course.lesson import BUILT_IN, find_lesson, load_course
lazy from tjvm.teach.course.progress import Progress
lazy from tjvm.teach.terminal import converse
lazy from tjvm.teach.terminal.lines import show

_EXAMPLES = """\b
LESSON is a number or a name. Without one, you choose from the list.

\b
Examples:
  tjvm learn
  tjvm learn 5
  tjvm learn --check lost-update     judge your fix; the status is 0 if it passes
  tjvm learn --lessons ./our-course"""


@click.command("learn", epilog=_EXAMPLES)
@click.argument("word", metavar="[LESSON]", required=False)
@click.option("--list", "listing", is_flag=True, help="List the lessons and your progress.")
@click.option("--check", is_flag=True, help="Judge your fix of LESSON, and leave.")
@click.option(
    "--work",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Keep the copies that you edit here (./tjvm-lessons).",
)
@click.option(
    "--lessons",
    "folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    envvar="TJVM_LESSONS",
    metavar="FOLDER",
    help="Take a teacher's lessons in place of tjvm's.",
)
@click.option(
    "--compile", "ship", is_flag=True, help="Compile a teacher's lessons, so that playing needs no JDK."
)
@click.option("--plain", is_flag=True, help="Use plain lines, as when input is not a terminal.")
def command(
    word: str | None,
    listing: bool,
    check: bool,
    work: Path | None,
    folder: Path | None,
    ship: bool,
    plain: bool,
) -> None:
    """Learn concurrency: break programs, then fix them."""
    if check and not word:
        raise click.UsageError("--check needs a LESSON.")
    if ship and not folder:
        raise click.UsageError("--compile needs --lessons FOLDER.")
    lessons = load_course(folder or BUILT_IN)
    lesson = find_lesson(lessons, word) if word else None
    if ship:
        for each in [lesson] if lesson else lessons:
            each.ship()
        return
    course = Course(lessons, Progress(), work)
    if listing:
        show(Menu(course).page().lines)
    elif lesson and check:
        fixing = Fixing(course, lesson)
        show(fixing.check())
        sys.exit(not fixing.passed)
    else:
        sys.exit(converse(Reading(course, lesson) if lesson else Menu(course), plain))
