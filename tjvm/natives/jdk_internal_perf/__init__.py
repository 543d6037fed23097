"""Natives of the package jdk.internal.perf."""
