from dataclasses import replace

import pytest

from host.phrases.expectations import for_ask, for_bid
from voice.audio import silence
from voice.heard import Heard, Utterance
from voice.hearing.holding import Hold

ASK = Heard("ask", {"player": "Bob", "item": "hammer"})
SEVEN, EIGHT = (Heard("bid", {"number": number}) for number in (7, 8))


def said(text, *heard):
    return Utterance(text, heard, 0, 1, silence(0))


@pytest.mark.parametrize(("seconds", "sure"), [(0, True), (0.3, True), (1.1, False)])
def test_an_ask_is_checked_if_talk_followed_of_which_no_word_was_caught(seconds, sure):
    ask = said("Who has Bob's hammer?", ASK)
    hold = Hold(ask, 2, outlasted_a_pause=True, spoken_since=seconds)
    (heard,) = hold.settle(ask, for_ask({"Bob": "Bob"})).heard
    assert (heard.sure, heard.likely) == (sure, not sure)


def test_an_answer_still_stands_against_a_remark_when_the_reply_has_begun_again():
    hold = Hold(said("Seven.", SEVEN), 2, outlasted_a_pause=True, spoken_since=1.5).then(said("7.", SEVEN), 4)
    assert hold.settle(said("You never will.", replace(SEVEN, sure=False)), for_bid()).heard == (SEVEN,)


def test_an_answer_that_was_changed_does_not_come_back():
    hold = Hold(said("Seven.", SEVEN), 2, outlasted_a_pause=True, spoken_since=0.5).then(said("Eight.", EIGHT), 4)
    hold.outlasted_a_pause, hold.spoken_since = True, 1.5
    assert hold.settle(said("You never will."), for_bid()).heard == (EIGHT,)
