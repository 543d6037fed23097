"""A Java virtual machine that runs, searches and teaches multithreaded programs."""
