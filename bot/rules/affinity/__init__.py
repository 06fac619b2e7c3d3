"""Faith against Affinity: F1 to F12."""
