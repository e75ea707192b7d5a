"""Scores the hearing of names, said by Kokoro's voices in three conditions.

python -m bench.names [--seed N] [--lists N] [--rooms FOLDER] [--misses]

A name is right in a usual spelling and in its place. Another sentence of the lobby is right if every word is.
"""

import argparse
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from bench import kokoro
from bench.acoustics import Acoustics, add_rooms_flag
from host.phrases import common_commands
from host.players.expectations import for_names, for_names_check
from host.players.given_names import likely_names
from host.players.names import split_names
from voice.audio import Samples
from voice.expectation import Expectation
from voice.grammar.tokens import words_of
from voice.hearing.utterances import Hearing
from voice.phonetics.spelling import fold
from voice.recognizers.protocol import Recognizer
from voice.recognizers.registry import load_recognizer

SNR_DB = {"near": 30.0, "room": 20.0, "party": 10.0}

# Model-written. Other usual spellings follow a bar, and a sound that espeak-ng gets wrong follows an equals sign.
_NAMES = """
Alan|Allan|Allen Barbara Beth Brenda Bruce Caleb Carol|Carole Chloe Claire|Clare Colin|Collin Craig Daisy Dennis Derek
Donna Dylan Edith Eleanor Ethan Eve Felix Gavin Gordon Grace Hannah|Hanna|Hana Hazel Heather Helen Holly Ian Ivy Janet
Joan Joel Keith Kyle Leah|Lia Liam Lily|Lilly Luke|Luc Martha Mason Megan|Meghan Neil|Neal Noah Nora|Norah Owen Paige
Paul Quinn Rachel|Rachael Ross Ruth Scott Seth Simon Todd Trevor Vera Wendy Wyatt Zoe|Zoey Ben Dan Gus Jen|Jenn Kim
Liz Meg Ned Pam Pete Rob Sue Ted Tess Viv Grandma Grandpa Granny Nana|Nanna Mom|Mum Dad Oma=ˈoʊmə Abuelo=ɑːbwˈeɪloʊ
Nonna=nˈɔnːɑ Dadi=dˈɑːdi Anjali=ˈʌndʒəli Deepak=dˈiːpək Farhan=fɑːɹhˈɑːn Kavita=kəvˈiːtə Nikhil=nˈɪkɪl Sunil=sʊnˈiːl
Bilal=bɪlˈɑːl Khalid|Khaled=kˈɑːlɪd Samira=səmˈiːɹə Zainab=zˈaɪnæb Mehmet=mˈɛmɛt Haruto=hɑːɹˈuːtoʊ Keiko=kˈeɪkoʊ Ling
Minji=mˈɪndʒi Takeshi=tɑːkˈɛʃi Chioma=tʃiˈoʊmə Emeka=ɛmˈɛkə Femi=fˈɛmi Thabo=tˈɑːboʊ Zuri=zˈʊɹi Alvaro=ˈɑːlvəɹoʊ
Marisol=mˌɑːɹisˈɔl Paloma Ramon Joaquin=wɑːkˈiːn Bogdan Katya|Katia=kˈɑːtjə Henrik Matteo|Mateo=mətˈeɪoʊ Oksana Pavel
Declan Maeve=mˈeɪv Orla Rhys|Reece|Reese=ɹˈiːs Moana=moʊˈɑːnə Tamsin Jolyon=dʒˈoʊliən Zephyr Bexley Tobin Kestrel
Ottoline=ˈɑːtəliːn Dashiell=dˈæʃəl Sunniva=sˈʊnɪvə Temperance Radomir=ɹˈædəmɪɹ Bandit
"""
_KIN_BEFORE_A_NAME = ("Uncle", "Aunt", "Cousin")
_FRAMES = ("{}.", "{}.", "{}.", "It's {}.", "We've got {}.", "Okay, so there's {}.", "We have {}.")
_LONE_FRAMES = ("{}.", "{}.", "I'm {}.", "My name is {}.", "And {}.")
_SIZES = (1, 3, 4, 5, 1, 2, 4, 6)
_SEATED = {name: name for name in ("Ellie", "Grandma", "Marcus", "Siobhan")}
_OTHER_SENTENCES = (
    "That's everyone.", "Nobody else.", "Who wants more pizza?", "Can you pass the salt?", "Hang on a second.",
    "How many people can play?", "Game master, repeat that.", "Game master, Lucy wants to play too.", "Well, maybe.",
    "Sorry, what?", "Careful, that's hot.", "Will you sit down?",
)  # fmt: skip
_AT_THE_CHECK = (
    "Yes.", "No.", "Yep.", "Nope.", "That's right.", "No, it's Allie, not Ellie.", "You forgot Grandpa.",
    "Grandma's not playing.", "Marcus sits next to [Siobhan](/ʃəvˈɔːn/).", "No, it's P, R, I, Y, [A](/ˈeɪ/).",
    "Not Marcus, Martin.", "No, you missed Hugo.",
)  # fmt: skip


@dataclass(frozen=True)
class Line:
    text: str
    voice: str
    expectation: Expectation
    names: Sequence[Sequence[str]] = ()
    """Each player's usual spellings."""


def lists(seed: int, count: int) -> Iterator[Line]:
    chance = random.Random(seed)
    for index in range(count):
        said, names = [], []
        for entry in chance.sample(_NAMES.split(), _SIZES[index % len(_SIZES)]):
            written, _, sound = entry.partition("=")
            spellings = written.split("|")
            title = f"{chance.choice(_KIN_BEFORE_A_NAME)} " if chance.random() < 0.04 else ""
            said.append(title + (f"[{spellings[0]}](/{sound}/)" if sound else spellings[0]))
            names.append([title + spelling for spelling in spellings])
        listed = " and ".join(filter(None, [", ".join(said[:-1]), said[-1]]))
        frame = chance.choice(_FRAMES if len(said) > 1 else _LONE_FRAMES)
        yield Line(frame.format(listed), chance.choice(kokoro.VOICES), for_names(), names)


def sentences(seed: int) -> Iterator[Line]:
    chance = random.Random(seed)
    for texts, expectation in ((_OTHER_SENTENCES, for_names(_SEATED)), (_AT_THE_CHECK, for_names_check(_SEATED))):
        yield from (Line(text, chance.choice(kokoro.VOICES), expectation) for text in texts)


def recording(line: Line, condition: str, acoustics: Acoustics, seed: int) -> Samples:
    place = acoustics.place(seed, SNR_DB[condition])
    place = replace(place, response=np.ones(1, np.float32)) if condition == "near" else place
    return place.recording(kokoro.say(line.text, line.voice), after=2.0)


def transcripts(recognizer: Recognizer, expectation: Expectation, sound: Samples) -> list[str]:
    """Those that the lobby would get a meaning with."""
    hearing = Hearing(recognizer)
    hearing.expect(replace(expectation, commands=common_commands()))
    return [utterance.text for utterance in hearing.feed(sound) + hearing.flush() if utterance.heard]


def marks(line: Line, texts: Sequence[str]) -> list[tuple[str, bool]]:
    """What is counted, and whether it was right."""
    if not line.names:
        return [("other sentences", words_of(" ".join(texts)) == words_of(kokoro.written(line.text)))]
    heard = [fold(name) for text in texts for name in split_names(text, spoken=True)]
    right = [at < len(heard) and heard[at] in map(fold, spellings) for at, spellings in enumerate(line.names)]
    unlisted = [spellings[0].split()[-1] not in likely_names() for spellings in line.names]
    return [
        *(("names", one) for one in right),
        *(("unlisted names", one) for one, rare in zip(right, unlisted, strict=True) if rare),
        ("whole lists", all(right) and len(heard) == len(right)),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="the thresholds were chosen on seed 0")
    parser.add_argument("--lists", type=int, default=48)
    parser.add_argument("--misses", action="store_true", help="print each line that was misheard")
    add_rooms_flag(parser)
    flags = parser.parse_args()
    recognizer, acoustics = load_recognizer("whisper", None), Acoustics.load(flags.rooms)
    lines = [*lists(flags.seed, flags.lists), *sentences(flags.seed)]
    for condition in SNR_DB:
        tally: dict[str, list[bool]] = {}
        for index, line in enumerate(lines):
            texts = transcripts(recognizer, line.expectation, recording(line, condition, acoustics, flags.seed + index))
            marked = marks(line, texts)
            for kind, right in marked:
                tally.setdefault(kind, []).append(right)
            if flags.misses and not marked[-1][1]:
                print(f"  {kokoro.written(line.text)} -> {' | '.join(texts)}")
        print(condition, *(f"{kind} {sum(all_)}/{len(all_)}" for kind, all_ in sorted(tally.items())), sep="  ")


if __name__ == "__main__":
    main()
