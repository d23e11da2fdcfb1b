"""Parsed files to a pack. It makes new records, and changes none that it is given."""
