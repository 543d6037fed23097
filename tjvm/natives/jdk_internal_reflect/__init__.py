"""Natives of the package jdk.internal.reflect."""
