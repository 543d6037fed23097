"""Natives of the package java.lang.invoke."""
