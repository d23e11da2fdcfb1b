"""Mistakes that only poses show."""
