"""Weak memory: a read may return any older write that the Java memory model allows."""
