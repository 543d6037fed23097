"""The kernel is cached, so what it holds must not depend on what the process that built it had imported."""

import subprocess
import sys

BUILD = """
from tjvm.codegen.builder import Module
from tjvm.codegen.routines import define_routines
define_routines(module := Module(), "tjvm.heap", "tjvm.explore.watching")
print(module)
"""


def test_a_build_holds_routines_that_nothing_has_imported():
    code = subprocess.run([sys.executable, "-c", BUILD], capture_output=True, text=True, check=True).stdout
    defined = [line for line in code.splitlines() if line.startswith("define")]
    assert any("watching.fingerprint.of_memory" in line for line in defined)
    assert any("heap.minor." in line for line in defined)
