import re
import tomllib
from pathlib import Path

import pytest

import host.lines
from voice.grammar.words import find_words
from voice.phonetics import entry_aloud, find_item, line_aloud, same_word, twins
from voice.phonetics.saying import ways_to_say


def pairs(text):
    return [tuple(pair.split(" = ")) for pair in re.split(r" \| |\n", text.strip())]


ALOUD = pairs("""
Henry VIII = Henry the eighth | Elizabeth I = Elizabeth the first | Apollo XI = Apollo eleven | Rocky V = Rocky five
world war ii = world war two | WW1 = World War one | Super Bowl XL = Super Bowl forty | IV drip = I V drip
$1 = one dollar | $20 = twenty dollars | £10 note = ten pound note | $2.50 = two dollars fifty | 5€ = five euros
£0.99 = ninety nine pence | $6m man = six million dollar man | $1,000 = one thousand dollars
2% milk = two percent milk | R&B = R and B | C++ = C plus plus | F# = F sharp | #1 fan = number one fan
me@home.com = me at home dot com | -40°C = minus forty degrees Celsius | 90° angle = ninety degree angle
12:00 = twelve o'clock | 9:05 pm = nine oh five P.M. | 1066 = one thousand sixty six | 1984 = nineteen eighty four
the 1980s = the nineteen eighties | 3.14 = three point one four | 21st birthday = twenty first birthday
1/2 = a half | 1½ cups = one and a half cups | 9 3/4 = nine and three quarters | 24/7 = twenty four seven
7-Eleven = seven Eleven | R2-D2 = R two D two | 007 = double oh seven | 4x4 = four by four | 5kg = five kilograms
A. A. Milne = A.A. Milne | Dr. Seuss = doctor Seuss | St. Paul = saint Paul | Baker St = Baker street
Downey Jr = Downey junior | No. 10 = number ten | rock 'n' roll = rock and roll | Ke$ha = Kesha
crane (bird) = crane | [film] Jaws = Jaws | 🎉 party = party | Lego™ = Lego | a <b>big</b> cat = a big cat
""")


@pytest.mark.parametrize(("entry", "aloud"), ALOUD)
def test_an_entry_is_read_as_people_say_it_and_that_counts(entry, aloud):
    assert entry_aloud(entry) == aloud
    assert [found.entry for found in find_words(f"Um, {aloud}, I think.", [entry])] == [entry]
    assert [found.entry for found in find_words(f"Um, {entry}, I think.", [aloud])] == [aloud]


@pytest.mark.parametrize(
    "entry",
    [
        "I",
        "mix",
        "MIX",
        "DC",
        "Malcolm X",
        "The King and I",
        "size XL",
        "vitamin C",
        "President Xi",
        "(why not)",
        "I'd",
    ],
)
def test_what_only_looks_like_a_numeral_or_a_note_is_left_alone(entry):
    assert entry_aloud(entry) == entry


def test_other_ways_to_say_or_write_it_count_too():
    alike = pairs("""
World War II = World War 2 | Henry VIII = Henry the 8th | Louis XIV = louis 14 | $5 = 5 bucks | $5 note = $5 notes
$2.50 = two dollars and fifty cents | 100% = a hundred per cent | 12:00 = 12 o'clock | 7:30 = half past seven
5pm = 5 p.m. | 101 Dalmatians = a hundred and one dalmatians | 2001 = two thousand and one | 1,000 = 1000
0.5 = point five | ½ = 1/2 | U2 = you too | 50 Cent = fifty cents | 7-Eleven = 7-11 | J. K. Rowling = JK Rowling
Main St. = main street | salt + pepper = salt & pepper | #blessed = blessed | crane (bird) = crane bird
crane (bird) = cranes | tyre = tires | moisturiser = moisturizer | paediatrician = pediatrician | sceptic = skeptic
manoeuvre = maneuver | chequebook = checkbook | colouring book = coloring books | aluminium = aluminum
omelette = omelet
piñata = pinata | jack-in-the-box = jack in the box | Rubik's cube = rubiks cube | 80s = eighties
""")
    assert [pair for pair in alike if not same_word(*pair)] == []
    assert [pair for pair in alike if twins(pair) != [pair]] == []


def test_another_number_or_sign_is_another_entry():
    different = pairs("""
World War I = World War II | World War II = World War III | Henry VII = Henry VIII | $5 = $50 | $5 = £5 | $5 = 5
3.5 = 35 | 1/2 = 12 | 5% = 5° | -5 = 5 | C++ = C# | C# = C | Malcolm X = Malcolm ten | DC = 600 | mix = 1009
Zorblatt's castle 5 = Zorblatt's castle 9 | Zorblatt's big red cat = Zorblatt's big red hat | four = fur
crane (bird) = bird | filled = filed
""")
    assert [pair for pair in different if same_word(*pair) or twins(pair)] == []


def test_a_note_tells_no_two_entries_apart_and_is_no_part_of_one():
    cranes = ["crane (bird)", "crane (machine)"]
    assert twins(cranes) == [tuple(cranes)]
    assert [find_item(said, cranes) for said in ("crane", "crane (machine)", "bird")] == [*cranes, None]


def test_entries_are_read_inside_a_line_and_scores_are_left_to_the_voice():
    line = "You missed Henry VIII, crane (bird) and Dr. No. Ann has 1250, and Bob -25."
    assert line_aloud(line) == "You missed Henry the eighth, crane and doctor No. Ann has 1250, and Bob minus 25."


def test_what_tells_two_players_apart_is_said():
    line = "Peter V, Sam (tall) has Charles V."
    assert line_aloud(line, ["Peter V", "Sam (tall)"]) == "Peter V, Sam (tall) has Charles the fifth."


def test_the_hosts_own_words_are_never_taken_for_an_entry():
    files = [tomllib.loads(path.read_text("utf-8")) for path in Path(host.lines.__file__).parent.glob("*.toml")]
    wordings = [
        each for file in files for line in file.values() for each in ([line] if isinstance(line, str) else line)
    ]
    lines = [re.sub(r"\{.*?\}", "Henry", each) for each in wordings if each.isascii() and not re.search(r"[\d(]", each)]
    assert len(lines) > 200
    assert [line for line in lines if line_aloud(line).split() != line.split()] == []


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("ice cream", ["ice cream"]),
        ("ice, cream", ["ice", "cream"]),
        ("ice cream cake ice cream", ["ice", "cream cake", "ice cream"]),
        ("C++, c sharp", ["C++", "C#"]),
    ],
)
def test_each_word_goes_to_one_entry_and_as_many_as_can_be_are_found(text, found):
    assert [
        each.entry for each in find_words(text, ["ice", "cream", "ice cream", "cream cake", "C", "C#", "C++"])
    ] == found


@pytest.mark.parametrize("ending", [".", " 7", " TV", " o'clock"])
def test_a_long_plain_sentence_may_end_in_what_is_not_plain(ending):
    sentence = " ".join(["the kettle and then some"] * 12)
    assert ways_to_say(sentence + ending)[0].startswith(sentence)
