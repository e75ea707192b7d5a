"""What to change about the sound, in the words of this computer's own settings. Each may be said aloud."""

import sys

_PERMISSION = {
    "darwin": "Open System Settings, Privacy and Security, Microphone. Allow your terminal app, and start it again.",
    "win32": "Open Settings, Privacy and security, Microphone, and let desktop apps use it. Check its mute key too.",
    "linux": "Unmute it under Input in your sound settings.",
}
_INPUT_LEVEL = {
    "darwin": "Open System Settings, Sound, Input, and turn {way} the input volume.",
    "win32": "Open Settings, System, Sound, and under Input turn {way} the volume.",
    "linux": "Open your sound settings, and turn {way} the input volume.",
}
_OWN_SPEAKER = {
    "darwin": "Open System Settings, Sound, Output, and choose this Mac's own speakers.",
    "win32": "Open Settings, System, Sound, and under Output choose this laptop's own speakers.",
    "linux": "Open your sound settings, and choose this laptop's own speakers.",
}

MACOS_IS_ASKING = "If macOS is asking whether your terminal may use the microphone, click Allow."


def allow_the_microphone() -> str:
    return _here(_PERMISSION)


def raise_the_input() -> str:
    return _here(_INPUT_LEVEL).format(way="up")


def lower_the_input() -> str:
    return _here(_INPUT_LEVEL).format(way="down")


def use_own_speaker() -> str:
    return _here(_OWN_SPEAKER)


def silent_microphone(name: str | None) -> str:
    return f"The microphone {name!r} gives nothing but silence. {allow_the_microphone()}"


def _here(by_system: dict[str, str]) -> str:
    return by_system.get(sys.platform, by_system["linux"])
