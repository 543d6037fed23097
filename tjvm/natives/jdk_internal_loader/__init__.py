"""Natives of the package jdk.internal.loader."""
