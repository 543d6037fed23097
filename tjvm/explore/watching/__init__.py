"""The part of search that runs in the kernel: scheduling points, vector clocks and the event log."""
