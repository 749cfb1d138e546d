"""What the compiled loops stand on: the decorators, their cache, random numbers and sums."""
