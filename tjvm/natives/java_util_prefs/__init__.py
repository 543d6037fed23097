"""Natives of the package java.util.prefs."""
