"""Sticks: a third game, which shows that a game needs nothing outside its own folder but its registration."""
