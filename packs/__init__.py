"""Example packs."""
