"""Natives of the package jdk.internal.jimage."""
