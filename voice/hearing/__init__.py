"""From a stream of sound to utterances."""

from voice.old_names import hand_on

hand_on(__name__)
