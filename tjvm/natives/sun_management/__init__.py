"""Natives of the package sun.management."""
