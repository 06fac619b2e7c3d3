"""Tests of Faith."""
