"""The experiments of the Bias and variance workspace."""
