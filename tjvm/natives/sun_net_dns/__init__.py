"""Natives of the package sun.net.dns."""
