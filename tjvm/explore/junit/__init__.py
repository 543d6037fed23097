"""Explores JUnit tests as they are."""
