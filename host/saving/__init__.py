"""Saved games and settings."""
