"""Whisper: a quick model hears everything, and a careful one is asked about doubts."""

from voice.recognizers.whisper.recognizer import DEFAULT_MODELS, WhisperRecognizer

__all__ = ["DEFAULT_MODELS", "WhisperRecognizer"]
