"""What the methods that add up trees share: gradient, Newton, Real, Gentle and LogitBoost."""
