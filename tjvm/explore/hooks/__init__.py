"""What a search does in Python for a running thread: its traps, its natives, and what observers hear."""
