"""Words that come from elsewhere than the command line: @argfiles and environment variables."""

import os
import re
import shlex

from tjvm.launch.errors import LaunchError

MAX_ARGFILE_BYTES = 16 << 20

# A quote ends at its twin or at the end of the line, unless a backslash continues the line.
_PIECE = re.compile(
    r"""(?P<gap>[ \t\f\r\n]+)
      | (?P<comment>\#[^\r\n]*)
      | (?P<quote>["'])(?P<quoted>(?:\\[\r\n][ \t\f\r\n]*|\\.|(?!(?P=quote))[^\r\n])*+)(?P=quote)?
      | [^ \t\f\r\n"'\#]+""",
    re.VERBOSE,
)
_ESCAPE = re.compile(r"\\(?:[\r\n][ \t\f\r\n]*|(.))")
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", "f": "\f", None: ""}


def read_argfile(path: str) -> list[str]:
    try:
        with open(path, "rb") as file:
            content = file.read(MAX_ARGFILE_BYTES + 1)
    except OSError as error:
        raise LaunchError(f"cannot read the argument file {path}: {error.strerror}") from None
    if len(content) > MAX_ARGFILE_BYTES:
        raise LaunchError(f"the argument file {path} is over {MAX_ARGFILE_BYTES >> 20} MB")
    if b"\0" in content:
        raise LaunchError(f"the argument file {path} is binary or UTF-16; save it as UTF-8")
    return split_argfile(content.decode("utf-8-sig", errors="replace"))


def split_argfile(text: str) -> list[str]:
    """Split by the rules of the `java` launcher, which are not the shell's."""
    words: list[str] = []
    pieces: list[str] = []
    for piece in _PIECE.finditer(text + "\n"):
        if piece["comment"]:
            pieces.clear()  # as in `java`, a comment swallows the word that it touches
        elif piece["gap"]:
            if pieces:
                words.append("".join(pieces))
                pieces.clear()
        elif piece["quote"]:
            pieces.append(_ESCAPE.sub(lambda escape: _ESCAPED.get(escape[1], escape[1]), piece["quoted"]))
        else:
            pieces.append(piece[0])
    return [*words, "".join(pieces)] if pieces else words


def read_variable(name: str) -> list[str]:
    """The words of an options variable, in which quotes group and a backslash is just a backslash."""
    lexer = shlex.shlex(os.environ.get(name, ""), posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.escape = True, "", ""
    try:
        return list(lexer)
    except ValueError:
        raise LaunchError(f"a quote in {name} is not closed") from None
