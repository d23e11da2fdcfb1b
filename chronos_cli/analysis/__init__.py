"""Results computed from records and frames: expectations, coverage, timings, differences."""
