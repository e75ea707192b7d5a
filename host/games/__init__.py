"""What hosting any game takes, and a folder for each game."""

from voice.old_names import hand_on

hand_on(__name__)
