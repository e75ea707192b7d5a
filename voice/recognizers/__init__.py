"""From an utterance's sound to its text and meaning."""

from voice.old_names import hand_on

hand_on(__name__)
