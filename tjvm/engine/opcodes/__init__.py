"""Every opcode, defined once. Importing this package fills the table."""

from tjvm.engine.opcodes import arithmetic, arrays, calls, control, fields, objects, stack
from tjvm.engine.opcodes.table import OPCODES, Opcode

__all__ = ["OPCODES", "Opcode", "arithmetic", "arrays", "calls", "control", "fields", "objects", "stack"]
