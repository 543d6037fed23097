"""Natives of the package java.io."""
