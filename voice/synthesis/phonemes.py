"""Text as the phonemes that Piper's English voices were trained on: espeak-ng's British IPA, here without espeak-ng."""

import re
from collections.abc import Iterator

from anyascii import anyascii

from voice.phonetics.dictionary import Sound, look_up
from voice.phonetics.spelling import ABBREVIATIONS, ordinal_words, quantities
from voice.synthesis.stress import listed, spelled, stressed

_CONSONANTS = {
    "CH": "tʃ", "DH": "ð", "G": "ɡ", "HH": "h", "JH": "dʒ", "NG": "ŋ", "R": "ɹ", "SH": "ʃ", "TH": "θ", "Y": "j",
    "ZH": "ʒ",
}  # fmt: skip
_VOWELS = {
    "AA": "ɑː", "AE": "a", "AH": "ʌ", "AO": "ɔː", "AW": "aʊ", "AY": "aɪ", "EH": "ɛ", "ER": "ɜː", "EY": "eɪ", "IH": "ɪ",
    "IY": "iː", "OW": "əʊ", "OY": "ɔɪ", "UH": "ʊ", "UW": "uː",
}  # fmt: skip
_WEAK_VOWELS = {"AH0": "ə", "ER0": "ə", "IY0": "i"}
_BEFORE_R = {"EH": "eə", "IH": "iə", "IY": "iə", "UH": "ʊə"}
# The voices are American and their phonemes British, so the proper symbols would turn "lava" into "larver".
_WITH_NO_R = {"AA": "ɒː", "AH": "ʌ"}
_STRESS = {"0": "", "1": "ˈ", "2": "ˌ"}
# As they are said inside a phrase. The dictionary stresses every one.
_SMALL_WORDS = {
    "a": "ɐ", "an": "ɐn", "and": "and", "are": "ɑː", "as": "az", "at": "at", "be": "biː", "but": "bˌʌt", "by": "baɪ",
    "can": "kan", "for": "fɔː", "from": "fɹɒm", "had": "had", "has": "hɐz", "have": "hav", "he": "hiː", "i": "aɪ",
    "i'll": "aɪl", "i'm": "aɪm", "i've": "aɪv", "if": "ɪf", "in": "ɪn", "is": "ɪz", "it": "ɪt", "it's": "ɪts",
    "me": "mˌiː", "my": "maɪ", "of": "ɒv", "on": "ˌɒn", "or": "ɔː", "she": "ʃiː", "so": "sˌəʊ", "than": "ðɐn",
    "that's": "ðats", "the": "ðə", "their": "ðeə", "them": "ðˌɛm", "they": "ðeɪ", "to": "tə", "was": "wɒz",
    "we": "wiː", "we'll": "wiːl", "we're": "wiə", "will": "wɪl", "with": "wɪð", "you": "juː", "you're": "jɔː",
    "you've": "juːv", "your": "jɔː",
}  # fmt: skip
_BEFORE_A_VOWEL = {"the": "ðɪ", "to": "tʊ"}
# Words with two sounds, of which the dictionary's first is the less likely at a games table.
_SECOND_SOUND = frozenset(("read", "lead", "use", "record", "records", "perfect", "live", "wind"))
_BEFORE_THE_FIRST_SOUND = {
    "read": re.compile(r"\b(?:ha(?:ve|s|d)(?: you)?|\w+'ve|are|is|was|were|be|been) $", re.IGNORECASE),
    "use": re.compile(r"\b(?:no|in|of) $", re.IGNORECASE),
}
_LONGEST_INITIALS = 3
_WRITTEN_VOWEL = re.compile(r"([aeiouy]+)(?=(.*))")
_NUMBER = re.compile(r"(\d{1,9})(?:st|nd|rd|th)\b|\d+")
_WORD_AND_PAUSE = re.compile(r"([A-Za-z]+(?:'[A-Za-z]+)*)(?:['\")]*([,.:;?!])\W*?(?: |$))?")


def phonemes(text: str, *, american: bool = False) -> str:
    """Empty if there is nothing to say. `american` spells out each R and opens the vowel of "saw"."""
    text = _NUMBER.sub(_in_words, _in_ascii(text))
    return " ".join(_words(text, american))


def _in_ascii(text: str) -> str:
    """Other scripts are romanised. An é that ends a word is sounded, though the dictionary may lack the word."""
    text = re.sub(r"\b(\w+)ée?\b", lambda found: found[0] if look_up(_key(found[0])) else f"{found[1]}ay", text)
    text = re.sub(r" *[—–…] *| - ", ", ", text)
    text = "".join(anyascii(letter) if letter.isalnum() or letter.isascii() else "" for letter in text)
    return re.sub(r"(?<=[aeiouyng])(?=[A-Z][a-z])", " ", text)  # Chinese comes back as LiMing


def _key(word: str) -> str:
    return str(anyascii(word)).lower()


def _in_words(found: re.Match[str]) -> str:
    words = ordinal_words(int(found[1])) if found[1] else quantities(found[0])[0]
    return f" {words} " if found.string[found.end() : found.end() + 1].isalpha() else f" {words}"


def _words(text: str, american: bool) -> Iterator[str]:
    for found in _WORD_AND_PAUSE.finditer(text):
        written, pause, rest = found[1], found[2] or "", text[found.end() :]
        word = ABBREVIATIONS.get(written.lower(), written.lower())
        goes_on = not pause and re.match(r"[ '\"-]+[A-Za-z]", rest) is not None
        if written == "A" and not (goes_on and re.match(r"\W+\w\w", rest)):
            yield _ipa(word, spelled(word), american) + pause
        elif goes_on and word in _SMALL_WORDS:
            vowel_follows = word in _BEFORE_A_VOWEL and re.match(r"\W+(?!one|u[sn]i|use)[aeiou]", rest, re.IGNORECASE)
            yield (_BEFORE_A_VOWEL if vowel_follows else _SMALL_WORDS)[word]
        else:
            yield _ipa(word, _sound(word, written, text[: found.start()]), american) + pause


def _sound(word: str, written: str, before: str) -> Sound:
    if word in _SECOND_SOUND:
        first = _BEFORE_THE_FIRST_SOUND.get(word)
        return listed(word)[0 if first and first.search(before) else 1]
    if written.isupper() and len(word) <= _LONGEST_INITIALS and not look_up(word):
        return spelled(word)
    return stressed(word)


def _ipa(word: str, sound: Sound, american: bool) -> str:
    def is_vowel(at: int) -> bool:
        return 0 <= at < len(sound) and sound[at][-1] in _STRESS

    symbols = []
    for at, phoneme in enumerate(sound):
        if not is_vowel(at):
            silent = phoneme == "R" and is_vowel(at - 1) and not is_vowel(at + 1) and not american
            symbols.append("" if silent else _CONSONANTS.get(phoneme, phoneme.lower()))
            continue
        name, before_r = phoneme[:-1], sound[at + 1 : at + 2] == ("R",)
        vowel = "ɐ" if phoneme == "AH0" and at == 0 else _WEAK_VOWELS.get(phoneme, _VOWELS[name])
        if phoneme == "AH0" and _is_as_in_rabbit(word, sound, at):
            vowel = "ɪ"
        elif before_r and not is_vowel(at + 2):
            vowel = _BEFORE_R.get(name, vowel)
        elif _is_as_in_lot(name, word, before_r, american):
            vowel = "ɒ"
        elif not before_r and (name == "AA" or (phoneme == "AH0" and at == len(sound) - 1)):
            vowel = _WITH_NO_R[name]
        if name == "ER" and american and sound[at + 1 :] and not is_vowel(at + 1):
            vowel = vowel.rstrip("ː")  # the R that follows takes its time
        symbols.append(_STRESS[phoneme[-1]] + vowel + "ɹ" * (name == "ER" and (american or is_vowel(at + 1))))
    return "".join(symbols)


def _is_as_in_rabbit(word: str, sound: Sound, at: int) -> bool:
    """The dictionary has one weak vowel for "rabbit" and "abbot", which the voice learned apart."""
    written, vowels = _WRITTEN_VOWEL.findall(word), [place for place, each in enumerate(sound) if each[-1] in _STRESS]
    if len(written) < len(vowels) or sound[at + 1 : at + 2] in (("L",), ("R",), ()):
        return False
    letters, rest = written[vowels.index(at)]
    return letters in ("i", "y", "ui", "ai") or re.fullmatch(r"e(t|st|s|d)s?|a[gc]es?", letters + rest) is not None


def _is_as_in_lot(vowel: str, word: str, before_r: bool, american: bool) -> bool:
    """The dictionary is American, so only the spelling tells "lot" from "palm" and "thought"."""
    if vowel == "AA":
        return re.search("o|wa|qua|au|aw", word) is not None
    return vowel == "AO" and not before_r and (american or not re.search("a[uwl]|ough|wa", word))
