"""The operating system as one VM sees it, and what the natives that reach it have in common."""
