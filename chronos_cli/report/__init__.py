"""Diagnostics and frames as text, JSON, SARIF, JUnit, graphs and HTML."""
