"""Ctrl-C ends a command wherever it lands."""

import contextlib
import signal
import sys
from collections.abc import Iterator

_RETRY_SECONDS = 0.01


@contextlib.contextmanager
def ending_on_ctrl_c() -> Iterator[None]:
    pressed = False

    def interrupt(_number: int, _frame: object) -> None:
        nonlocal pressed
        pressed = True
        raise KeyboardInterrupt

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, interrupt)
        sys.unraisablehook = _repeat_lost_interrupt
    try:
        yield
    except BaseException as error:  # in the middle of an import, Ctrl-C can turn into any error
        if pressed and not isinstance(error, SystemExit):
            sys.exit(128 + signal.SIGINT)
        raise


def _repeat_lost_interrupt(unraisable: sys.UnraisableHookArgs) -> None:
    """Python drops what a finalizer or a weak reference's callback raises, and every import runs one.

    The signal is sent again by a timer, since sent from here it would be dropped too.
    """
    if isinstance(unraisable.exc_value, KeyboardInterrupt):
        signal.signal(signal.SIGALRM, lambda *_: signal.raise_signal(signal.SIGINT))
        signal.setitimer(signal.ITIMER_REAL, _RETRY_SECONDS)
    else:
        sys.__unraisablehook__(unraisable)
