"""The server of `chronos play`: a thin front end on `play`."""
