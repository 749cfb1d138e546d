"""The methods in scikit-learn's interface."""
