"""The stepper and the course. Each is an `Activity` with commands, which `terminal` puts before a person."""
