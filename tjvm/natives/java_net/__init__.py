"""Natives of the package java.net."""
