"""The index of names: where each is defined and used, and what each use means."""
