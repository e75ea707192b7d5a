"""Fits the judge's odds, and reports on speakers that had no part in the fit."""
