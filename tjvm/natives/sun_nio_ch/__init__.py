"""Natives of the package sun.nio.ch."""
