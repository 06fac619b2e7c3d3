"""Shooting, assaults, vehicles and Morale: C1 to C19."""
