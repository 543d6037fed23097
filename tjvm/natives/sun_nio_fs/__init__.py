"""Natives of the package sun.nio.fs."""
