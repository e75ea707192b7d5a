"""Where the modules of earlier releases are now. No row is ever dropped, and our own code uses no old name."""

from typing import Any

from voice.old_names import Table

MOVED: Table = {
    "voice.background": (["voice.echo.background"], {}),
    "voice.cancelling": (["voice.echo.canceller"], {}),
    "voice.chime_gate": (["voice.echo.chime_gate"], {}),
    "voice.chimes": (["voice.synthesis.chimes"], {}),
    "voice.devices": (["voice.devices.sound_card"], {}),
    "voice.echo": (["voice.echo.guard"], {}),
    "voice.echo_path": (["voice.echo.path"], {}),
    "voice.endpointing": (["voice.hearing.endpointing"], {}),
    "voice.expectation": (["voice.heard"], {}),
    "voice.hearing": (["voice.hearing.utterances"], {}),
    "voice.mixer": (["voice.devices.mixer"], {}),
    "voice.portaudio": (["voice.devices.portaudio"], {}),
    "voice.recognizer": (["voice.recognizers.protocol"], {}),
    "voice.recognizers": (["voice.recognizers.registry"], {}),
    "voice.simulated": (["voice.devices.simulated"], {}),
    "voice.sounds": (["voice.phonetics"], {}),
    "voice.sounds.dictionary": (["voice.phonetics.dictionary"], {}),
    "voice.sounds.guessing": (["voice.phonetics.guessing"], {}),
    "voice.sounds.likeness": (["voice.phonetics.likeness"], {}),
    "voice.sounds.matching": (["voice.phonetics.matching"], {}),
    "voice.sounds.spelling": (["voice.phonetics.spelling"], {}),
    "voice.speaker": (["voice.synthesis.speaker"], {}),
    "voice.streams": (["voice.devices.streams"], {}),
    "voice.synthetic": (["voice.synthesis.players"], {}),
    "voice.voices": (["voice.synthesis"], {}),
    "voice.voices.finish": (["voice.synthesis.finish"], {}),
    "voice.voices.natural": (["voice.synthesis.natural"], {}),
    "voice.voices.process": (["voice.synthesis.process"], {}),
    "voice.voices.system": (["voice.synthesis.system"], {}),
    "voice.voices.worker": (["voice.synthesis.worker"], {}),
    "voice.vosk": (["voice.recognizers.vosk"], {}),
    "voice.vosk.kaldi": (["voice.recognizers.vosk.kaldi"], {}),
    "voice.vosk.meaning": (["voice.recognizers.vosk.meaning"], {}),
    "voice.vosk.script": (["voice.recognizers.vosk.script"], {}),
    "voice.vosk.vocabulary": (["voice.recognizers.vosk.vocabulary"], {}),
    "voice.vosk.words": (["voice.recognizers.vosk.words"], {}),
    "voice.whisper": (["voice.recognizers.whisper"], {}),
    "voice.whisper.answers": (["voice.judge.answers"], {}),
    "voice.whisper.candidates": (["voice.judge.candidates"], {}),
    "voice.whisper.items": (["voice.judge.items"], {}),
    "voice.whisper.model": (["voice.recognizers.whisper.model"], {}),
    "voice.whisper.odds": (["voice.judge.odds"], {}),
    "voice.whisper.passage": (["voice.recognizers.whisper.passage"], {}),
    "voice.whisper.priming": (["voice.recognizers.whisper.priming"], {}),
    "voice.whisper.recall": (["voice.judge.recall"], {}),
    "voice.whisper.recognizer": (["voice.recognizers.whisper.recognizer"], {}),
    "voice.whisper.spectrogram": (["voice.recognizers.whisper.spectrogram"], {}),
    "voice.whisper.wordings": (["voice.judge.wordings"], {}),
}

GRAMMAR_DEFAULTS: dict[str, Any] = {
    "wake_phrase": "game master",
    "usual_numbers": {"from": 1, "to": 20},
    "secret_item_slot": "card",
}
"""Release 91afcf4 had these built in, so phrase files written for it do not state them."""
