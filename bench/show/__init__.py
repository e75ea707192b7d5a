"""Whole games, timed as a show."""
