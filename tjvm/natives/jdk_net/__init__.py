"""Natives of the package jdk.net."""
