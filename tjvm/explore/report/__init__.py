"""Tells a person what an execution means: `compose` makes a document, which `terminal` or `page` shows."""
