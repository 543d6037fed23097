"""The method area: classes defined, laid out and resolved, and Python's view of their objects."""
