"""tjvm from Python."""
