"""Natives of the package com.sun.management.internal."""
