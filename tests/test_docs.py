"""The manual is true: its commands print what it shows, and its links lead somewhere."""

import doctest
import re
import shlex
import shutil

import pytest

from tests.support import ROOT, run_tjvm

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
_TRANSCRIPT = re.compile(r"^```console\n(.*?)^```", re.MULTILINE | re.DOTALL)
_FENCED = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)


def page_name(page):
    return page.name


@pytest.mark.parametrize("page", [page for page in PAGES if "```console" in page.read_text()], ids=page_name)
def test_a_transcript_is_what_its_commands_print(page, tmp_path):
    """As in a doctest, "..." stands for any text."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    for transcript in _TRANSCRIPT.findall(page.read_text()):
        for step in re.split(r"^\$ ", transcript, flags=re.MULTILINE)[1:]:
            command, _, shown = step.partition("\n")
            program, *words = shlex.split(command)
            assert program == "tjvm"
            outcome = run_tjvm(*words, cwd=tmp_path)
            printed = outcome.stdout + outcome.stderr
            lenient = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
            assert doctest.OutputChecker().check_output(shown, printed, lenient), f"{command}\n{printed}"


@pytest.mark.parametrize("page", PAGES, ids=page_name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", _FENCED.sub("", page.read_text())):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


@pytest.mark.parametrize("command", ["run", "explore", "replay", "clinit", "step", "learn", "inspect"])
def test_the_manual_shows_only_options_that_exist(command):
    lines = re.findall(rf"tjvm {command} ([^`\n#]*)", "".join(page.read_text() for page in PAGES))
    shown = {option for line in lines for option in re.findall(r"--[a-z-]+", line)}
    assert shown <= set(re.findall(r"--[a-z-]+", run_tjvm(command, "--help").stdout))
