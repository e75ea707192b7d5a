"""Any sound file becomes one channel."""

import numpy as np
import pytest
import soundfile

from voice.audio import RATE, loudness, read_audio


@pytest.mark.parametrize("gains", [(1, 1), (1, -1), (-0.9, 1), (1, -1, 1, -1)])
def test_channels_in_opposite_phases_do_not_cancel(tmp_path, gains):
    tone = 0.3 * np.sin(np.arange(RATE) / 5)
    soundfile.write(tmp_path / "tone.wav", np.outer(tone, gains), RATE)
    assert loudness(read_audio(tmp_path / "tone.wav")) == pytest.approx(loudness(tone), rel=0.1)
