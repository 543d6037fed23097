"""Classes that the start-up image holds besides those in the library's own list.

scripts/update-preloaded writes the names.
"""

NAMES = """
""".split()
