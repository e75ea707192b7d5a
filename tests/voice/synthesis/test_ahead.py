import contextlib
import queue
import threading

import pytest

from voice.synthesis import Order, ahead
from voice.synthesis.ahead import Ahead, Urgency

WORD, LINE, STOCK = Order("word", "tiger", 1), Order("sentence", "Go, Ann!", 1), Order("sentence", "Hello.", 1)


@pytest.fixture
def work():
    steps = queue.SimpleQueue()
    with contextlib.closing(Ahead(lambda urgency, order: steps.put(order) or True)) as waiting:
        yield waiting, steps


def test_nothing_is_rendered_while_the_table_is_heard_and_then_the_list_goes_first(work, monkeypatch):
    waiting, steps = work
    monkeypatch.setattr(ahead, "LONGEST_ANSWER_SECONDS", threading.TIMEOUT_MAX / 2)
    waiting.give_way(True)
    for urgency, order in ((Urgency.STOCK, STOCK), (Urgency.LINES, LINE), (Urgency.WORDS, WORD)):
        waiting.add(urgency, [order])
    with pytest.raises(queue.Empty):
        steps.get(timeout=0.2)
    waiting.give_way(False)
    assert [steps.get(timeout=60) for _ in range(3)] == [WORD, LINE, STOCK]


def test_in_talk_that_never_ends_only_the_list_is_rendered(work, monkeypatch):
    waiting, steps = work
    monkeypatch.setattr(ahead, "LONGEST_ANSWER_SECONDS", 0.05)
    waiting.give_way(True)
    waiting.add(Urgency.LINES, [LINE])
    waiting.add(Urgency.WORDS, [WORD])
    assert steps.get(timeout=60) == WORD
    with pytest.raises(queue.Empty):
        steps.get(timeout=0.2)
