"""Model files, clips, curves, easings, mixer weights and poses. It knows nothing of packs."""
