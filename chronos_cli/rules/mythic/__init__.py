"""Rules for the names that pass between Chronos and MythicMobs."""
