"""What the files alone say about a controller, before any search."""
