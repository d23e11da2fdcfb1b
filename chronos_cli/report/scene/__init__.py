"""What the pages draw in space: models, their poses, and the shapes of selectors."""
