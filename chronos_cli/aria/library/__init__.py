"""Aria's standard library."""
