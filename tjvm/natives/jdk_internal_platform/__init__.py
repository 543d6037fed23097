"""Natives of the package jdk.internal.platform."""
