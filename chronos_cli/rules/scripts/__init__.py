"""Rules for Aria scripts."""
