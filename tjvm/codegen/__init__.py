"""Staging: Python that, when run, writes the LLVM IR of a native function."""
