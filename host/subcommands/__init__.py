"""What each command of `unplug` does."""
