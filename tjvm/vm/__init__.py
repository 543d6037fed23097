"""Puts a VM together, boots it and runs a program on it."""

from tjvm.threads.settings import Settings
from tjvm.vm.running import create, run, serve

__all__ = ["Settings", "create", "run", "serve"]
