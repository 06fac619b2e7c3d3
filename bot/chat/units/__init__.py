"""Characters, losses, marks and corrections."""
