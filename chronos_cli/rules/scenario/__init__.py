"""Rules for simulate scripts."""
