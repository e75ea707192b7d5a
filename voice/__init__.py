"""Sound in and out: devices, endpointing, recognisers, matching, intents and speaking. Knows no game."""

import os

from voice.moved import MOVED
from voice.old_names import install

install(MOVED)

# ONNX Runtime reports to its makers unless this is set before it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
