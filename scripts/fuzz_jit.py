"""Compare the interpreter, the JIT and HotSpot on random programs: python scripts/fuzz_jit.py FIRST STOP"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.jit.modes import MODES, differences
from tests.jit.random_programs import program
from tests.support import Guest, compile_guests

guests = [Guest.of(program(seed, methods=24)) for seed in range(int(sys.argv[1]), int(sys.argv[2]))]
compile_guests(guests)
failures = 0
for guest in guests:
    found = [f"{mode}: {text}" for mode in MODES if (text := differences(guest, mode))]
    failures += bool(found)
    print(guest.source if found else guest.name, *(found or ["agrees"]), flush=True)
sys.exit(bool(failures))
