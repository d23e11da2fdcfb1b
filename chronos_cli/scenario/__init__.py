"""A simulate script: staging it, playing it, its expectations and its coverage."""
