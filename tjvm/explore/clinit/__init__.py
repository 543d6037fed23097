"""Finds and proves class-initialisation races in a jar, with no test written."""
