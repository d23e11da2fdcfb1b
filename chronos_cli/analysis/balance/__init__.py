"""Whether weapons are fair: figures that the simulator measures, each with a run that shows it."""
