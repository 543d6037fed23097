"""Natives of the package jdk.internal.util."""
