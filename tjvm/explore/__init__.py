"""Searches a program's schedules for concurrency bugs, and replays them."""
