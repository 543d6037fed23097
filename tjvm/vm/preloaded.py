"""Classes that the start-up image holds besides those in the library's own list."""

NAMES = """
""".split()
