"""Ways for a search to begin other than in a main method: see `job.Start`."""
