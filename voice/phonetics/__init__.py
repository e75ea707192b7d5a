"""Words compared by how they sound, not by how they are spelled."""

from voice.phonetics.likeness import pronunciations
from voice.phonetics.matching import find_item, same_word, sayable, sound_alike, twins

__all__ = ["find_item", "pronunciations", "same_word", "sayable", "sound_alike", "twins"]
