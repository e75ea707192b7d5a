"""An evening from greeting to goodbye: the lobby, one game after another, and the table's commands."""

from voice.old_names import hand_on

hand_on(__name__)
