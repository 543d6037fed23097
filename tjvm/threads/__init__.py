"""Java threads as Trio tasks: the scheduler, and everything that a thread can wait for."""
