from engine.memory import Bid, CorrectBid, Judge, SetReaders, StartRound
from engine.refusal import Reason
from engine.table import SetRounds, Skip
from tests.engine.positions import NAMES, memory


def test_a_corrected_bid_puts_the_unread_words_back():
    table = memory()
    table.play(Bid(20), CorrectBid(3))
    assert (len(table.game.words), table.game.out) == (3, set(table.game.words))
    assert table.refusal(CorrectBid(21)) is Reason.BID_TOO_HIGH
    table.play(Judge(()))
    assert table.refusal(CorrectBid(3)) is Reason.NOT_NOW


def test_house_rules_stand_through_an_undo():
    table = memory()
    table.play(Skip(), SetRounds(7), SetReaders(human=True, random=False))
    assert table.undo() == Skip()
    assert (table.game.rounds, table.game.human_reader) == (7, True)


def test_readers_are_drawn_at_once_only_before_the_first_turn():
    early, late = memory(len(NAMES)), memory(len(NAMES))
    usual, drawn = late.game.readers, SetReaders(human=False, random=True)
    early.play(drawn)
    late.play(Skip(), drawn)
    assert early.game.readers != usual == late.game.readers
    late.play(*[Skip()] * (len(NAMES) - 1), StartRound())
    assert late.game.readers != usual
    assert late.refusal(SetRounds(1)) is Reason.NOT_NOW
