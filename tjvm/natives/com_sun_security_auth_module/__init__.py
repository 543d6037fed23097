"""Natives of the package com.sun.security.auth.module."""
