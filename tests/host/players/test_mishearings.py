"""Names and corrections as a recogniser writes them."""

import pytest

from host.players.mend_terms import Doubt, Stage
from host.players.mending import mend


def rows(text):
    return [tuple(part.strip() for part in line.split("|")) for line in text.strip().splitlines()]


def after(said, seated, stage=Stage.CHECKING, **options):
    return mend(said, tuple(filter(None, seated.split(", "))), stage, spoken=True, **options)


LISTS = rows("""
    Kevin Wojtek and Laura. | Kevin, Wojtek, Laura
    Tonight it's Mia Leo, Amy Sam and Ben. | Mia, Leo, Amy, Sam, Ben
    Ben, Mum Laura and Mei Ling. | Ben, Mum, Laura, Mei Ling
    Max calling Sakura, Dottie and Tyrone. | Max, Sakura, Dottie, Tyrone
    Mum, it's going to be Mira, Tom and Wendy. | Mira, Tom, Wendy
    My name is Oluwa Shea. | Oluwa Shea
    Imani, hears. | Imani
""")

CORRECTIONS = rows("""
    Tom, Sarah, Kim | Take Kimov. | Tom, Sarah
    Tom, Sarah, Kim | Jake, Sarah off. | Tom, Kim
    Tom, Sarah, Kim | Take Sarah, Ralph. | Tom, Kim
    Tom, Sarah, Kim | There's Noah Kim. | Tom, Sarah
    Imani, Hears | Take his off. | Imani
    Imani, Hears | Take here's Arthur. | Imani
    Imani, Hears | No, we don't have a heirs. | Imani
    Tom, Sarah, Kim | Noah, Kim should be Jim. | Tom, Sarah, Jim
    Tom, Sarah, Kim | It's Jim, Nat Kim. | Tom, Sarah, Jim
    Tom, Sarah, Kim | Not Kim Jim. | Tom, Sarah, Jim
    Tom, Sarah | You Miss Lucy. | Tom, Sarah, Lucy
    Tom, Sarah | Ed, Priya, spelled P-R-I-Y-A. | Tom, Sarah, Priya
    Tom, Sarah | Add Pria, Speld, P-R-I-Y-A. | Tom, Sarah, Priya
    Tom, Emma | You forgot Emma. G-E-M-M-A. | Tom, Emma, Gemma
    Tom, Pria, Kim | PRI, Y, A. | Tom, Priya, Kim
    Tom, Freya, Kim | It's Freya, P-R-I-Y-8. | Tom, Priya, Kim
    Tom, Ellie, Kim | No, not Ellie. It's A-L-L-I-E. | Tom, Allie, Kim
    Tom, Bobby | It's Bubbe, Bea, you, Bea, Bea, Aunt. | Tom, Bubbe
    Tom, Ann | No, not Ann. It's Auntie. A-U-N-T-S-U-E. | Tom, Aunt Sue
    Tom, Andrew | Change Andrew to Ann Tzu. | Tom, Ann Tzu
    Tom, Bruce | It's Beruz's not Bruce. | Tom, Beruz
    Tom, Kim, Ben, Sam, Lee | It's Ben, Vera, Hugo. | Tom, Kim, Ben, Sam, Lee
    Tom, Oluwaseyun | No, not always, it's all the wash-a-yo. O, L, U, W, A, S, E, U, N, | Tom, Oluwaseun
    Tom, Oluwaseyun | Only one unit is spelled. O-L-U-W-A-S-E-U-N. | Tom, Oluwaseun
    Tom, Farzane | It's far as on a F, A, R, Z, A, N, B, H. | Tom, Farzaneh
    Tom, Farzane | It's Farzane, F, A. | Tom, Farzane
    Tom, Kisha | It's Kisha, K, B, I, S, H, A. | Tom, Keisha
    Tom, Ben, Fa | Far's not playing. | Tom, Ben
    Tom, Ben | You forgot on your head. A-N-I-R-U-D-H. | Tom, Ben, Anirudh
    Tom, Ben | Add any words spelled A-N-I-R-U-D-H. | Tom, Ben, Anirudh
    Tom, Ben, Shea | Take she off. | Tom, Ben
    Dylan, Tom, Aisha, Rick | Dylan, Tamati, Alicia and Reese. | Dylan, Tamati, Alicia, Reese
    Anirudh, Mum | Let's try again. Anirudh, Giovanni and Noam. | Anirudh, Giovanni, Noam
    Tom, Jaya | No, not Jaya. It's Jaya. Y, I, A, | Tom, Yiayia
    Miguel, Noah | N-O-A-M- | Miguel, Noam
    Max, Dottie | Dottie is spelled D-A-I. | Max, Dadi
    Max, Dadi | Dottie is spelled D-A-I. | Max, Dai
    Tom, Barber | It's Barbara, B-A-R-B-A- | Tom, Barbara
    Tom, Sofia | It's Sofia, Z-S-O-F-I-A. | Tom, Zsofia
    Marianne, Laura | No, Mary and Anne are to people. | Mary, Anne, Laura
    Marianne, Laura | It's Mary, and Anne, not Marianne. | Mary, Anne, Laura
    Tom, Sarah, Gemma, Kim | No, it goes Tom, Emma, Sarah and Kim. | Tom, Gemma, Sarah, Kim
""")


@pytest.mark.parametrize(("said", "names"), LISTS)
def test_a_misheard_list_keeps_its_people_apart(said, names):
    assert ", ".join(after(said, "", Stage.GATHERING).names) == names


@pytest.mark.parametrize(("seated", "said", "names"), CORRECTIONS)
def test_a_misheard_correction_does_what_was_meant(seated, said, names):
    assert ", ".join(after(said, seated).names) == names


@pytest.mark.parametrize("stage", [Stage.CHECKING, Stage.REFUSED])
@pytest.mark.parametrize(
    "said",
    [
        "No, honey, that's Daddy's seat.",
        "That's Lucy's.",
        "No, Jason, Bea.",
        "It's nearly time for B-E-D.",
        "Tom can't hear.",
        "Take it off.",
        "Take your coat off.",
        "Take some cake.",
        "We don't have a pen.",
        "There's no time.",
        "Tim's not playing football.",
    ],
)
def test_talk_and_garble_leave_the_table_alone(said, stage):
    assert after(said, "Tom, Kit, Ben, Sam", stage).names == ("Tom", "Kit", "Ben", "Sam")


@pytest.mark.parametrize(
    ("said", "stage", "names"),
    [
        ("Noah, not Nora.", Stage.CHECKING, "Tom, Noah"),
        ("Noah is playing too.", Stage.CHECKING, "Tom, Nora, Noah"),
        ("Now it's Lucy.", Stage.GATHERING, "Tom, Nora, Lucy"),
        ("Add Nat, Nora's friend.", Stage.CHECKING, "Tom, Nora, Nat"),
        ("Add Ed, spelled E D.", Stage.CHECKING, "Tom, Nora, Ed"),
    ],
)
def test_what_only_looks_like_a_slip_means_what_it_says(said, stage, names):
    assert ", ".join(after(said, "Tom, Nora", stage).names) == names


def test_a_spelled_name_mends_one_that_sounds_like_it_while_names_are_still_given():
    assert after("It's way, W, E, I,", "Tom, Wade", Stage.GATHERING).names == ("Tom", "Wei")


def test_a_corrected_name_outlasts_being_misheard_in_the_list():
    said, seated = "No, Tom, Emma, Kim and Lucy.", "Tom, Gemma, Kim, Lacey"
    assert after(said, seated, corrected={"Gemma"}).names == ("Tom", "Gemma", "Kim", "Lucy")


def test_what_about_somebody_is_a_request_only_until_the_table_is_agreed():
    assert after("What about Auntie?", "Tom, Kim").unmistakable
    assert not after("What about Auntie?", "Tom, Kim", Stage.SETTLED).unmistakable


def test_a_spelled_name_takes_the_seat_that_is_then_given_up():
    spelled = after("X-O-C-H-I-T-L.", "Tom, Mary, Kim")
    assert spelled.doubt == (Doubt.WHOSE_SEAT, "Xochitl")
    seated = ", ".join(spelled.names)
    assert after("Take Mary off.", seated, Stage.REFUSED, doubt=spelled.doubt).names == ("Tom", "Xochitl", "Kim")
