"""Natives of the package jdk.internal.misc."""
