"""Natives of the package jdk.internal.io."""
