"""Answers drawn from records and frames: expectations, coverage, timings, differences."""
