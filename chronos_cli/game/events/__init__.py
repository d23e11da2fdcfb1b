"""What can happen on a tick: a class for each event."""
