"""Mistakes that only playing can show."""
