"""Microphones and speakers, real or simulated."""

from voice.old_names import hand_on

hand_on(__name__)
