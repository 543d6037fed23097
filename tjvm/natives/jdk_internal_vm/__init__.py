"""Natives of the package jdk.internal.vm."""
