"""Rules for forms, weapons, skills and charms."""
