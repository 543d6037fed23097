"""Natives of the package java.lang.reflect."""
