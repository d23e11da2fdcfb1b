"""Forms, weapons, skills and charms, on the controllers' action runner."""
