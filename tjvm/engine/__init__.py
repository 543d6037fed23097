"""Runs bytecode: each opcode and intrinsic is defined once, and the interpreters are made from that."""
