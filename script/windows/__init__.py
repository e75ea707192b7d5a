"""Runs the last commit's Windows build under Wine. See docs/windows.md."""
