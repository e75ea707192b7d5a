"""Asking the table something and getting its answer. It knows no game."""
