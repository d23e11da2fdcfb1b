"""Rules for professions, skills and keys."""
