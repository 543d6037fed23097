"""Natives of the package java.nio."""
