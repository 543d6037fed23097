"""A Java virtual machine that runs, searches and teaches multithreaded programs."""

__version__ = "0.1.0"
