"""Model files as documents: their clips are taken out as drafts, and put back with all else kept."""
