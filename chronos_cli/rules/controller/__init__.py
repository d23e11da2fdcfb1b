"""Rules for controllers: states, combos and references."""
