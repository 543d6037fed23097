"""Checks every schedule of a program, skipping those that only reorder independent steps."""
