"""The compiler of hot code. docs/jit.md explains how its parts fit together."""
