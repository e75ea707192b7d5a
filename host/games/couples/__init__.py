"""Hosting Couples."""
