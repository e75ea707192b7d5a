"""Keeping the host's own sounds out of what it hears."""

from voice.old_names import hand_on

hand_on(__name__)
