"""Sentences that give or mend names. All are model-written."""

import random

import pytest

from host.players.cues import CUES
from host.players.mend_terms import Doubt, Stage
from host.players.mending import mend
from host.players.names import split_names

TABLE = ("Tom", "Sarah", "Grandma", "Ellie", "Jack")


def cases(text):
    """A sentence and the names that it should leave, a line each. A dash is no change."""
    rows = (line.split("|") for line in text.strip().splitlines())
    return [(said.strip(), [name.strip() for name in names.split(",") if name.strip() != "-"]) for said, names in rows]


GIVEN = cases("""
    oh um it's me Gran | Gran
    there's me, I'm Tom, my wife Sarah and the kids, Ellie and Jack | Tom, Sarah, Ellie, Jack
    Tom here | Tom
    We've got Priya, Wei, Olu and Big Dave tonight. | Priya, Wei, Olu, Big Dave
    four of us: ann bob cy and dee | Ann, Bob, Cy, Dee
    tom sarah grandma ellie jack | Tom, Sarah, Grandma, Ellie, Jack
    mary jane uncle bob o'brien and zoë | Mary Jane, Uncle Bob, O'Brien, Zoë
    T-T-Tom, Sa- Sarah and, and, um, Jack | Tom, Sarah, Jack
    Tom, Tom, Sarah and Jack | Tom, Sarah, Jack
    Oh for fuck's sake, Tom, bloody Sarah and Jack. | Tom, Sarah, Jack
    Tom, Sandra, sorry, Sarah, and Jack | Tom, Sarah, Jack
    Tom, Sarah, Jack, no, not Jack, Jake. | Tom, Sarah, Jake
    Tom, Sarah and Jack, oh wait, Jack's not playing. | Tom, Sarah
    Zorblax, Quillon and Xiadani | Zorblax, Quillon, Xiadani
    Will, May, Hope and Mark | Will, May, Hope, Mark
    will may and rose | Will, May, Rose
    My name's Ngozi and this is my brother Chidi. | Ngozi, Chidi
    me and my mum | Mum
    I'm Raj, and next to me is Tom's friend Lucy. | Raj, Lucy
    Tom, Sarah, Ellie and Jack are playing. | Tom, Sarah, Ellie, Jack
    Right, so it's Tom, Sarah and Jack, if he ever gets off his phone. | Tom, Sarah, Jack
    Li Wei, Grandma Jo, Tom B and Tom Baker | Li Wei, Grandma Jo, Tom B, Tom Baker
    Jon, J O N, and Sara with no H | Jon, Sara
    Jay, Kay, Dee | Jay, Kay, Dee
    Game master, it's Ann and Bob | Ann, Bob
    Siobhan=Shivawn, R2-D2, AJ | Siobhan=Shivawn, R2-D2, AJ
    TOM AND SARAH | Tom, Sarah
    Tom first, then Sarah, and last but not least Jack | Tom, Sarah, Jack
    Dave's playing, and so is Karen. | Dave, Karen
    Tonight's victims are Kwame, Ama and Kofi. | Kwame, Ama, Kofi
    Sam, Alex, and, hang on, what's your name again? Priya. | Sam, Alex, Priya
    Put Ben down, and Amy. | Ben, Amy
    <b>Bob</b>, 김민수 | <b>Bob</b>, 김민수
    Ellie and Jack, stop fighting. | -
    Go on, Ellie, say your name. | -
    I'm Pat, and the one with the beard is Mo. | Pat, Mo
    1. Tom 2. Sarah 3. Jack | Tom, Sarah, Jack
    we r tom/jerry | Tom, Jerry
    An, Bao and Minh | An, Bao, Minh
    Thanks, Mum. | -
    Can you pass the crisps, Bob? | -
    Is Grandma playing? | -
    Tom, are you playing? | -
    Tom and Sarah are late again. | -
    Sit down, Jack. | -
    I'm starving. | -
    i'm hungry | -
    Who wants more wine? | -
    Ellie left her phone in the car. | -
    That's Tom's drink. | -
    Yes. | -
    Brilliant. | -
    what does it want us to do | -
""")

MENDED = cases("""
    No, it's Allie, not Ellie. | Tom, Sarah, Grandma, Allie, Jack
    no its allie not ellie | Tom, Sarah, Grandma, Allie, Jack
    Not Ellie, Allie. | Tom, Sarah, Grandma, Allie, Jack
    Ellie should be Allie | Tom, Sarah, Grandma, Allie, Jack
    it's Allie | Tom, Sarah, Grandma, Allie, Jack
    Change Grandma to Rose. | Tom, Sarah, Rose, Ellie, Jack
    Grandma's name is Rose. | Tom, Sarah, Rose, Ellie, Jack
    Lucy is playing instead of Jack. | Tom, Sarah, Grandma, Ellie, Lucy
    replace jack with lucy | Tom, Sarah, Grandma, Ellie, Lucy
    The last one is Jake. | Tom, Sarah, Grandma, Ellie, Jake
    There's no Jack, it's Zach. | Tom, Sarah, Grandma, Ellie, Zach
    You forgot Grandpa. | Tom, Sarah, Grandma, Ellie, Jack, Grandpa
    You forgot Grandpa, he's after Grandma. | Tom, Sarah, Grandma, Grandpa, Ellie, Jack
    Add Lucy before Sarah | Tom, Lucy, Sarah, Grandma, Ellie, Jack
    Lucy sits between Ellie and Jack. | Tom, Sarah, Grandma, Ellie, Lucy, Jack
    Lucy's on Tom's left. | Tom, Lucy, Sarah, Grandma, Ellie, Jack
    Yes, and Lucy wants to play too. | Tom, Sarah, Grandma, Ellie, Jack, Lucy
    You left out Ben and Lucy. | Tom, Sarah, Grandma, Ellie, Jack, Ben, Lucy
    And Jake. | Tom, Sarah, Grandma, Ellie, Jack, Jake
    Ben and Lucy | Tom, Sarah, Grandma, Ellie, Jack, Ben, Lucy
    Grandma's not playing. | Tom, Sarah, Ellie, Jack
    grandmas just watching | Tom, Sarah, Ellie, Jack
    there's no Jack | Tom, Sarah, Grandma, Ellie
    Ellie and Jack have gone to bed. | Tom, Sarah, Grandma
    Take Sara off. | Tom, Grandma, Ellie, Jack
    Everyone except Jack. | Tom, Sarah, Grandma, Ellie
    Sara with no H | Tom, Sara, Grandma, Ellie, Jack
    There's no H in Sarah. | Tom, Sara, Grandma, Ellie, Jack
    Ellie with a Y | Tom, Sarah, Grandma, Elly, Jack
    A L L I E | Tom, Sarah, Grandma, Allie, Jack
    No, A-L-L-I-E. | Tom, Sarah, Grandma, Allie, Jack
    Ellie is spelled E, double L, Y. | Tom, Sarah, Grandma, Elly, Jack
    Thom, T H O M | Thom, Sarah, Grandma, Ellie, Jack
    Swap Tom and Ellie. | Ellie, Sarah, Grandma, Tom, Jack
    Ellie and Jack are the wrong way round. | Tom, Sarah, Grandma, Jack, Ellie
    Put Jack first. | Jack, Tom, Sarah, Grandma, Ellie
    No, it goes Jack, Ellie, Tom, Grandma, Sarah. | Jack, Ellie, Tom, Grandma, Sarah
    No, Tom, Sarah, Grandpa, Allie and Jack. | Tom, Sarah, Grandpa, Allie, Jack
    No, just Tom and Sarah. | Tom, Sarah
    No, it's Ann, Bob and Cy. | Ann, Bob, Cy
    It's Allie, not Ellie, and you forgot Grandpa. | Tom, Sarah, Grandma, Allie, Jack, Grandpa
    remove jack add lucy | Tom, Sarah, Grandma, Ellie, Lucy
    It's Tim and Grandma isn't playing. | Tim, Sarah, Ellie, Jack
    We've also got Ben. | Tom, Sarah, Grandma, Ellie, Jack, Ben
    Grandma is out and Ben is in. | Tom, Sarah, Ellie, Jack, Ben
    Jack should be second. | Tom, Jack, Sarah, Grandma, Ellie
    It goes the other way round. | Jack, Ellie, Grandma, Sarah, Tom
    Oh God no, it's Callie, you stupid thing. | Tom, Sarah, Grandma, Callie, Jack
    Hey, you forgot me, Grandpa! | Tom, Sarah, Grandma, Ellie, Jack, Grandpa
    Grandpa isn't on the list. | Tom, Sarah, Grandma, Ellie, Jack, Grandpa
    Jack left. | Tom, Sarah, Grandma, Ellie
    Yes, except it's Sara with no H. | Tom, Sara, Grandma, Ellie, Jack
    Don't remove Jack. | -
    No Tom, it's right. | -
    Yes, spot on. | -
    No, rubbish. | -
    Jack, take your feet off the table. | -
    Jack's gone to get the wine. | -
    Grandma's not hungry. | -
    Has anyone seen Lucy? | -
""")


@pytest.mark.parametrize("spoken", [False, True])
def test_names_are_found_in_a_sentence(spoken):
    assert [(said, split_names(said, spoken=spoken)) for said, names in GIVEN] == GIVEN


def test_a_recogniser_may_drop_a_comma_or_write_and_as_a_name():
    assert split_names("Tom, Sarah Ellie and Jack.", spoken=True) == ["Tom", "Sarah", "Ellie", "Jack"]
    assert split_names("Robert Anne Susan.", spoken=True) == ["Robert", "Susan"]
    assert split_names("Robert, Anne, Susan.", spoken=True) == ["Robert", "Anne", "Susan"]


@pytest.mark.parametrize(
    "said",
    ["I played that with Lucy last week.", "It's Christmas!", "It's up to Sarah.", "Ben and Lucy!", "Jack, Tom!"],
)
def test_talk_does_not_change_an_agreed_table(said):
    mended = mend(said, TABLE, Stage.SETTLED, spoken=True)
    assert (mended.names, mended.doubt) == (TABLE, None)


@pytest.mark.parametrize(("said", "names"), MENDED)
def test_one_name_is_mended_and_the_rest_stay(said, names):
    assert list(mend(said, TABLE, Stage.CHECKING, spoken=True).names) == (names or list(TABLE))


@pytest.mark.parametrize(
    "said",
    ["It's Ellie, not Ellie.", "No, it's Ellie.", "You got Ellie wrong.", "It's not Ellie.", "It's Ellie, not Allie"],
)
def test_a_mend_that_was_not_caught_asks_for_the_spelling(said):
    mended = mend(said, TABLE, Stage.CHECKING, spoken=True)
    assert (mended.names, mended.doubt) == (TABLE, (Doubt.SPELLING, "Ellie"))
    assert mend("P R I Y A", TABLE, Stage.REFUSED, spoken=True, doubt=mended.doubt).names[3] == "Priya"


@pytest.mark.parametrize(
    ("said", "seated", "names", "doubt"),
    [
        ("It's Dina, not Lana.", "Lara, Lina", "Lara, Dina", None),
        ("Quxley is spelled Q-U-X-", "Hannah, Julia", "Hannah, Julia", None),
        ("Now Lena should be lame.", "Lina, Zoe", "Lina, Zoe", (Doubt.SPELLING, "Lina")),
        ("Zoe should be quiet.", "Lina, Zoe", "Lina, Zoe", None),
        ("Mikos is Spell. And I. K. O. S.", "Mom, Ikos", "Mom, Nikos", None),
        ("I'm Jon, spelled J O N", "Mom, Don", "Mom, Don, Jon", None),
        ("Julia Niko's hero, Mum and Marik.", "", "Julia, Niko, Mum, Marik", None),
        ("Julia, Niko's and Mum.", "", "Julia, Nikos, Mum", None),
    ],
)
def test_a_mend_may_itself_be_misheard(said, seated, names, doubt):
    mended = mend(said, tuple(filter(None, seated.split(", "))), Stage.GATHERING, spoken=True)
    assert (", ".join(mended.names), mended.doubt) == (names, doubt)


def test_one_person_taken_for_two_and_two_for_one():
    assert mend("Ana Sofia is one person", ("Ana", "Sofia", "Bob"), Stage.CHECKING, spoken=True).names == (
        "Ana Sofia",
        "Bob",
    )
    assert mend("Mary and Jane are two people", ("Mary Jane", "Bob"), Stage.CHECKING, spoken=True).names == (
        "Mary",
        "Jane",
        "Bob",
    )


def test_names_from_phones_outlast_a_new_list_but_take_its_order():
    mended = mend("No, Bob, Zoey and Cy", ("Zoë", "Ann", "Dee"), Stage.CHECKING, spoken=True, kept={"Zoë", "Dee"})
    assert mended.names == ("Bob", "Zoë", "Cy", "Dee")


def test_no_jumble_of_cues_and_names_breaks_it_or_seats_one_person_twice():
    chance = random.Random(1)
    cues = [" ".join(phrase) for phrase in CUES]
    others = [*TABLE, "Allie", "Ben", "P R I Y A", "with no H", ",", "and", "?", "'s", "=", "the last two", "x-"]
    for _ in range(500):
        said = " ".join(chance.choice(chance.choice((cues, others, others))) for _ in range(chance.randrange(10)))
        places = mend(said, chance.choice((TABLE, ())), chance.choice(list(Stage)), spoken=True).places
        seats = [place.was for place in places if place.was]
        assert len(seats) == len(set(seats)) and all(place.name.isprintable() for place in places), said
