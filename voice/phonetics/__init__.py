"""Words compared by how they sound, not by how they are spelled."""

from voice.phonetics.likeness import pronunciations
from voice.phonetics.matching import find_item, same_word, sayable, sound_alike, twins
from voice.phonetics.saying import entry_aloud, line_aloud

__all__ = ["entry_aloud", "find_item", "line_aloud", "pronunciations", "same_word", "sayable", "sound_alike", "twins"]
