"""Newton boosting, as XGBoost does it: its settings, pseudocode, words and pruning."""
