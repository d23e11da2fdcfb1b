"""Played scripts: the trace, the outcomes and the JUnit report."""
