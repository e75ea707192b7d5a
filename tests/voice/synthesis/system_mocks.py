"""What pyttsx3's own drivers call on macOS and Windows. Each "speaks" by writing down its voice and rate."""

import json
from pathlib import Path
from types import SimpleNamespace


def _write(path, voice, rate):
    Path(path).write_text(json.dumps({"voice": voice, "rate": rate}))


class _NSObject:
    @classmethod
    def alloc(cls):
        return cls()

    def init(self):
        return self


def macos(voices, default):
    """Modules by name. `voices` gives each identifier's locale. A file is whole only once the run loop has turned."""
    due, stoppers = [], []

    class Synthesizer(_NSObject):
        now = SimpleNamespace(voice=default, rate=175, delegate=None)

        @staticmethod
        def availableVoices():
            return list(voices)

        @staticmethod
        def attributesForVoice_(voice):
            return {"VoiceIdentifier": voice, "VoiceName": voice.split(".")[-1], "VoiceLocaleIdentifier": voices[voice]}

        def initWithVoice_(self, voice):
            return self

        def setDelegate_(self, delegate):
            self.now.delegate = delegate

        def voice(self):
            return self.now.voice

        def setVoice_(self, voice):
            self.now.voice = voice

        def rate(self):
            return self.now.rate

        def setRate_(self, rate):
            self.now.rate = rate

        def volume(self):
            return 1.0

        def setVolume_(self, volume): ...

        def stopSpeaking(self): ...

        def startSpeakingString_toURL_(self, text, url):
            due.append(lambda: _write(url, self.now.voice, self.now.rate))
            due.append(lambda: self.now.delegate.speechSynthesizer_didFinishSpeaking_(self, True))

    class Stopper(_NSObject):
        def shouldRun(self):
            return not self.shouldStop

        addRunLoopStopper_toRunLoop_ = staticmethod(lambda stopper, loop: stoppers.append(stopper))
        removeRunLoopStopperFromRunLoop_ = staticmethod(lambda loop: stoppers.pop())

    def turn(mode, date):
        due.pop(0)()  # raises where a real loop would wait for ever
        return True

    def schedule(seconds, target, selector, info, repeats):
        due.insert(0, lambda: getattr(target, selector.replace(":", "_"))(None))

    loop = SimpleNamespace(limitDateForMode_=lambda mode: None, runMode_beforeDate_=turn)
    helper = SimpleNamespace(PyObjCAppHelperRunLoopStopper=Stopper, stopEventLoop=lambda: stoppers[-1].stop())
    return {
        "objc": SimpleNamespace(python_method=lambda method: method, super=super),
        "AppKit": SimpleNamespace(NSSpeechSynthesizer=Synthesizer),
        "Foundation": SimpleNamespace(
            NSURL=SimpleNamespace(fileURLWithPath_=str),
            NSDate=SimpleNamespace(dateWithTimeIntervalSinceNow_=float),
            NSDefaultRunLoopMode="default",
            NSObject=_NSObject,
            NSRunLoop=SimpleNamespace(currentRunLoop=lambda: loop),
            NSTimer=SimpleNamespace(scheduledTimerWithTimeInterval_target_selector_userInfo_repeats_=schedule),
        ),
        "PyObjCTools": SimpleNamespace(AppHelper=helper),
        "PyObjCTools.AppHelper": helper,
    }


class COMError(Exception):
    pass


class Token:
    """A SAPI voice. Asking for what its registry key lacks is an error."""

    def __init__(self, name, *, described=True, **attributes):
        self.Id, self._described, self._attributes = name, described, attributes

    def GetDescription(self):
        if not self._described:
            raise COMError
        return f"Microsoft {self.Id}"

    def GetAttribute(self, name):
        if name not in self._attributes:
            raise COMError
        return self._attributes[name]


def token(name, language):
    return Token(name, Language=language, Gender="Female", Age="Adult")


def windows(*tokens):
    """Modules by name. The first voice is the default."""

    class Stream:
        def Open(self, path, mode):
            self.path = path

        def close(self): ...

    class SpVoice:
        Voice, Rate, AudioOutputStream = tokens[0], 0, None

        def GetVoices(self):
            return tokens

        def Speak(self, text):
            assert self.Rate in range(-10, 11)
            _write(self.AudioOutputStream.path, self.Voice.Id, self.Rate)

    classes = {"sapi.spvoice": SpVoice, "sapi.spfilestream": Stream}
    client = SimpleNamespace(CreateObject=lambda name: classes[name.lower()](), GetEvents=lambda source, sink: None)
    return {
        "comtypes": SimpleNamespace(client=client, COMError=COMError),
        "comtypes.client": client,
        "comtypes.gen": SimpleNamespace(SpeechLib=SimpleNamespace(SSFMCreateForWrite=3)),
        "pythoncom": SimpleNamespace(),
    }
