import pytest

from host.games.memory.slips import Outcome, Slips, by_name
from host.games.memory.spacing import evenly_chosen
from voice.audio import silence
from voice.heard import ENTRY, Heard


def read(*lines, seconds_apart=2.5, spoken=True):
    slips = Slips()
    for at, line in enumerate(lines):
        slips.take(line, (), at * seconds_apart, spoken=spoken)
    return slips


def texts(slips):
    return [slip.text for slip in slips]


@pytest.mark.parametrize(
    ("lines", "counted"),
    [
        (["apple, ice cream", "Romeo and Juliet"], ["apple", "ice cream", "Romeo and Juliet"]),
        (["apple", "Apples.", "pear", "pair"], ["apple", "pear"]),
        (["Okay, um, the first one is anchor.", "Next, kettle", "and finally moon"], ["anchor", "kettle", "moon"]),
        (["It says flibbertigib", "oh it's zorp"], ["flibbertigib", "zorp"]),
        (["ele- elephant", "croc...", "crocodile"], ["elephant", "crocodile"]),
        (["pear, sorry, peach", "moth", "no sorry, mother"], ["peach", "mother"]),
        (["moth", "I mean month", "sock", "scratch that"], ["month"]),
        (["sock", "Hahaha!", "Sorry.", "Sorry!", "Ha ha ha", "shoe"], ["sock", "shoe"]),
        (["Who wrote this?", "Oh my god.", "good one", "That's disgusting", "hat"], ["hat"]),
        (["I can't read this", "whose handwriting is that", "lamp. That's it."], ["lamp"]),
        (["well done", "empty nest", "no entry", "next door", "andes", "umbrella", "orange"], None),
        (["Doctor Who", "I love you", "I love you"], ["Doctor Who", "I love you"]),
        (["car", "carpet", "help", "pause", "score", "seven"], None),
    ],
)
def test_what_counts_as_a_slip(lines, counted):
    assert texts(read(*lines).counted) == (lines if counted is None else counted)


def test_a_false_start_is_a_slip_of_its_own_only_after_a_pause():
    assert texts(read("car", "carpet", seconds_apart=1).counted) == ["carpet"]
    assert texts(read("car, carpet", spoken=False).counted) == ["car", "carpet"]


@pytest.mark.parametrize(
    ("line", "outcome"),
    [
        ("Sorry, I really can't make this one out.", Outcome.CANNOT_READ),
        ("What does that even say?", Outcome.CANNOT_READ),
        ("And that's your lot!", Outcome.READ_ALL),
        ("done", Outcome.READ_ALL),
        ("Uh oh, the bowl is empty.", Outcome.HAT_EMPTY),
        ("Hang on.", Outcome.MORE_SLIPS),
    ],
)
def test_remarks(line, outcome):
    assert outcome in Slips().take(line, (), 0, spoken=True)


def test_what_was_doubted_makes_up_a_list_that_the_reader_says_is_whole():
    assert texts(read("sun", "I love you", "done", "moon").settled(4)) == ["sun", "I love you", "done", "moon"]
    assert texts(read("sun", "I love you", "moon").settled(2)) == ["sun", "moon"]
    assert texts(read("sun", "Wait.", "moon").settled(3)) == ["sun", "Wait", "moon"]
    assert texts(read("sun", "Heh.", "Ha ha ha!", "moon").settled(3)) == ["sun", "Heh", "moon"]
    assert texts(read("sun", "wait, moon").settled(2)) == ["sun", "moon"]
    assert texts(read("sun", "done").settled(2)) == ["sun", ""]
    assert list(by_name(read("sun", "sun").settled(3))) == ["sun", "sun (2)", "slip 3"]


def test_talk_in_the_background_takes_no_slip_back():
    slips = read("sun")
    slips.take("", [Heard(ENTRY, {"text": "actually, pizza"}, sure=False, odds=-3)], 2, spoken=True)
    assert texts(slips.counted) == ["sun"]


def test_commas_that_the_sound_had_no_pause_for_are_within_one_slip():
    slips = Slips()
    slips.take("", [Heard(ENTRY, {"text": "red, balloon"}, clip=silence(1))], 0, spoken=True)
    assert texts(slips.counted) == ["red balloon"]


def test_an_unheard_slip_goes_where_the_reader_seemed_to_pause():
    assert evenly_chosen([0, 2, 6, 8], [4] * 4, 5) == [0, 1, None, 2, 3]
    assert evenly_chosen([0, 2, 2.4, 4, 6], [4, 4, 0, -1, 4], 4) == [0, 1, 3, 4]
    assert evenly_chosen([], [], 2) == [None, None]
