"""Builds chronos for Windows, and tests it under Wine, on a Linux machine."""
