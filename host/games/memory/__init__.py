"""Hosting Memory."""
