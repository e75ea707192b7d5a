"""How the fitted odds do on speakers that were left out of the fit."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from zlib import crc32

from scipy.special import expit

from bench.odds.examples import Answer, Word
from bench.odds.fitting import fit_answers, fit_words, is_right
from bench.odds.policy import BARS
from voice.judge.odds import Odds
from voice.phonetics import find_item

_FOLDS = 3
_WORD_BARS = {
    "quick.word": "plain_listed",
    "careful.word": "sure_listed",
    "entry": "sure_entry",
    "careful.agreement": "sure_agreement",
}
_BANDS = (0.5, 0.8, 0.9, 0.97, 1.0)  # upper ends, of the chance that the judge gave
_ROOMS = {"near": range(25, 99), "room": range(14, 25), "party": range(14)}  # dB of speech over noise


def _fold(speaker: str) -> int:
    return crc32(speaker.encode()) % _FOLDS


def judged(answers: Sequence[Answer]) -> Iterator[tuple[Answer, str, float, bool, int]]:
    """For each: the bar for its verdict, the odds, whether acting would be right, and how many models it took."""
    for fold in range(_FOLDS):
        odds = Odds(fit_answers([answer for answer in answers if _fold(answer.speaker) != fold]), BARS)
        for answer in (each for one in answers if _fold(one.speaker) == fold for each in one.at_each_table()):
            stage, verdict = 0, answer.verdict(0, odds)
            if len(answer.stages) > 1 and (not verdict or verdict.odds(odds) < BARS[f"plain_{verdict.kind}"]):
                stage, verdict = 1, answer.verdict(1, odds)
            if verdict:
                yield answer, verdict.bar, verdict.odds(odds), is_right(answer, stage, verdict, odds), stage + 1
            else:
                yield answer, "", BARS["hopeless"], False, stage + 1


def _kind(answer: Answer) -> str:
    if "item" in answer.slots:
        return "paper asks" if answer.secrets is None else "dealt asks"
    return {"": "talk and noise", "trip": "long sentences"}.get(answer.intent, "short answers")


def report_answers(answers: Sequence[Answer]) -> None:
    rows = list(judged(answers))
    tallies: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for answer, bar, chance, right, models in rows:
        sure = bool(bar) and chance >= BARS[bar]
        room = next(room for room, decibels in _ROOMS.items() if answer.snr_db in decibels)
        keys = [(_kind(answer), room)]
        if answer.secrets and "item" in answer.slots:
            keys.append(
                ("dealt asks", "for a card" if find_item(str(answer.slots["item"]), answer.secrets) else "for none")
            )
        for key in keys:
            tallies[key].update(
                all=1, right=sure and right, wrong=sure and not right, unsure=not sure, careful=models > 1
            )
    for key, tally in sorted(tallies.items()):
        shares = (f"{name} {tally[name] / tally['all']:6.1%}" for name in ("right", "wrong", "unsure", "careful"))
        print(f"{', '.join(key):28} {tally['all']:4}", *shares, sep="   ")
    for bar in sorted({bar for _, bar, *_ in rows if bar}):
        _calibration(bar, [(chance, right) for _, own, chance, right, _ in rows if own == bar], bar)


def report_words(words: Sequence[Word]) -> None:
    rows = defaultdict(list)
    for speaker in sorted({word.speaker for word in words}):
        odds = Odds(fit_words([word for word in words if word.speaker != speaker]), BARS)
        for word in (word for word in words if word.speaker == speaker):
            rows[word.question].append((odds.of(word.question, word.features), word.said))
    for question, own in rows.items():
        _calibration(question, own, _WORD_BARS[question])


def _calibration(name: str, rows: Sequence[tuple[float, bool]], bar: str) -> None:
    sure = [right for chance, right in rows if chance >= BARS[bar]]
    print(f"{name}: sure {len(sure)} times, and right in {sum(sure)}. Chance given, and how often right:", end="")
    for low, high in zip((0, *_BANDS), _BANDS, strict=False):
        band = [right for chance, right in rows if low < expit(chance) <= high]
        print(f"  to {high:.0%} {sum(band)}/{len(band)}", end="")
    print()
