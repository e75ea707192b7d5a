"""What is typed in private: a line's entries, and whether an empty line is the end or a gap in a pasted list."""

import contextlib
import re
from collections.abc import Mapping
from itertools import product

from rapidfuzz import fuzz, utils

from host.channels.inbox import Message
from host.channels.piped import EndOfInput
from host.channels.protocol import MicrophoneLost
from host.context import Context
from host.conversation.question import Question, Reply
from host.conversation.understanding import expectation_at
from host.phrases import common_commands
from host.phrases.expectations import expecting, for_bid
from host.players.clean_text import plain
from host.players.sheets import Row
from voice.expectation import Expectation
from voice.heard import Heard
from voice.phonetics import same_word
from voice.understanding import understand

_ENTRY = re.compile(
    r"""\s* "(?P<quoted>[^"]+)" \s* (?=[,;]|$)
    | (?P<bare>(?: [^,;] | (?<=\d),(?=\d{3}\b) | ,(?=\s*[js]r\b) )+)  # 20,000 leagues; Sammy Davis, Jr.""",
    re.VERBOSE | re.IGNORECASE,
)
_SAME_NAME_PERCENT = 75
_PASTE_SECONDS = 0.2  # nobody types a whole line so soon after Enter


def for_writing() -> Expectation:
    return expecting("ready", "will_type", "player", moment="ready")


def is_from_keyboard(reply: Reply) -> bool:
    return reply.utterance is None and reply.sender is None


def is_spelled_out(heard: Heard, line: str, names: Mapping[str, str]) -> bool:
    """Names are matched by sound, and loosely. A typed "pickle" is a secret word, and not a try at Michael."""
    if (player := heard.slots.get("player")) is None:
        return True
    own = utils.default_process(f"{player} {names.get(str(player), '')}").split()
    pairs = product(own, utils.default_process(line).split())
    return any(fuzz.ratio(name, word) >= _SAME_NAME_PERCENT or same_word(name, word) for name, word in pairs)


def rows_in(line: str, columns: int) -> list[Row] | None:
    """Commas and semicolons part entries, except inside quotes. None if it is unclear which entries go together."""
    entries = [entry for found in _ENTRY.finditer(line) if (entry := (found["quoted"] or found["bare"]).strip())]
    if columns == 2 and len(entries) == 1:
        entries = [half.strip(' "') for half in entries[0].split(" and ", 1)]
    if len(entries) > columns and len(entries) % columns:
        return None
    return [(*entries[at : at + columns], *[""] * columns)[:columns] for at in range(0, len(entries), columns)]


def list_goes_on(context: Context, question: Question, writer: str) -> bool:
    """After an empty line: whether more is queued already that is not, like a script's next line, for the host."""
    channel = context.channel
    expectation, deadline = context.conversation.expectation_at(question), channel.now + _PASTE_SECONDS
    taken: list[Message] = []
    following = ""
    with contextlib.suppress(EndOfInput, MicrophoneLost):  # the end is met again, and the loss has left a notice
        while not following and channel.now < deadline:
            for message in channel.poll(expectation, awaited=True):
                if isinstance(message, Message) and (message.player or plain(message.text)):
                    taken.append(message)
                    following = "" if message.player else plain(message.text)
    for message in [*taken, *iter(channel.inbox.take, None)] if taken else ():
        channel.inbox.put(message)
    return bool(following) and not _is_for_the_host(context, following, writer)


def _is_for_the_host(context: Context, line: str, writer: str) -> bool:
    """A name, "ready", a command, or the bid that comes when the last writer has finished."""
    bids = [for_bid()] if set(context.form.waiting_for) <= {writer} else []
    commands = tuple(dict.fromkeys((*context.command_stack.available, *common_commands())))
    for awaited in (for_writing(), *bids):
        meaning = understand(line, expectation_at(Question("ready", awaited, ""), commands, context.roster.spoken))
        heard = [each for each in meaning.heard if each.sure and is_spelled_out(each, line, context.roster.spoken)]
        # A list may hold "glove, hand", which is not a question about cards.
        if meaning.addressed or any(each.intent in awaited.intents or "," not in line for each in heard):
            return True
    return False
