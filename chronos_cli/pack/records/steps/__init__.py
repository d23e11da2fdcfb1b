"""What a simulate script can do: a class for each step, which reads it from a script and writes it back."""
