"""Ways of running a guest that make the compiler's work repeatable."""

import re

from tests.support import hotspot_outcome, run_tjvm

MODES = {
    "interpreted": ["-Xint"],
    "compiled": ["-Xbatch", "-XX:CompileThreshold=128"],
    "stressed": ["--jit-stress"],
}


def differences(guest, mode):
    """What is wrong with a run, if any. The compiler's own faults count, though they change no output."""
    expected = hotspot_outcome(guest)
    outcome = run_tjvm("run", "--stats", *MODES[mode], "-XX:+PrintCompilation", *guest.target)
    if (outcome.status, outcome.stdout) != (expected.status, expected.stdout):
        return (
            f"status {outcome.status}\n{outcome.stdout}instead of\n{expected.stdout}{outcome.stderr[-800:]}"
        )
    if "Traceback" in outcome.stderr:
        return outcome.stderr[outcome.stderr.index("Traceback") :].split("\n\n")[0][-1500:]
    units = int(re.search(r"compiled +(\d+)", outcome.stderr)[1])
    return "" if bool(units) == (mode != "interpreted") else f"{units} units were compiled"
