"""Sound in and out: devices, endpointing, recognisers, matching, intents and speaking. Knows no game."""

from voice.moved import MOVED
from voice.old_names import install

install(MOVED)
