"""Whose a file's couples are, when its authors are not all at the table. The table's answers last the evening."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

from host.context import Context
from host.conversation.question import Question, Reply
from host.conversation.retries import BASIC_COMMANDS, ask, confirm
from host.games.couples.couples_file import NO_AUTHOR, bare_letters, player_called
from host.lines import listed
from host.phrases.expectations import expecting
from host.players.nearness import apart
from voice.heard import Heard

_MOST_NAMED = 4
_STANDARD_INPUT = 0


def owners(context: Context, options: Mapping[str, Any], authors: Sequence[str], round: int) -> dict[str, str]:
    """The player who takes each author's couples, or NO_AUTHOR to share them out. Any other author's are left out."""
    answers: dict[str, str | None] = context.tonight.notes.setdefault("authors", {})

    def settled() -> dict[str, str | None]:
        players = context.roster.names
        owner_of: dict[str, str | None] = {}
        for author in options["couples"]:
            answer = answers.get(bare_letters(author), author)
            if player := player_called(author, players):
                owner_of[author] = player
            elif author == NO_AUTHOR or author in options.get("couples_themes", ()):
                owner_of[author] = NO_AUTHOR
            elif not answer or answer in players:
                owner_of[author] = answer
        return owner_of

    while strangers := [author for author in authors if author not in settled()]:
        unprovided = [player for player in context.roster.names if player not in settled().values()]
        if not _may_ask(options, round):
            answer = None
        elif unprovided or len(strangers) == 1:
            strangers = strangers[:1]
            answer = _ask_whose(context, strangers[0], unprovided)
        else:
            answer = _ask_whether_to_share(context, "files.share_absent", strangers)
        answers.update(dict.fromkeys(map(bare_letters, strangers), answer))
        key = "files.now_theirs" if answer else "files.left_out" if answer is None else "files.will_share"
        context.announcer.say(key, authors=_named(context, strangers), player=answer)
    return {author: owner for author, owner in settled().items() if owner is not None}


def _may_ask(options: Mapping[str, Any], round: int) -> bool:
    """A piped script has no answer ready. It is asked only where the game could not otherwise use the file at all."""
    return os.isatty(_STANDARD_INPUT) or (round == 1 and not options.get("players_named", True))


def _ask_whose(context: Context, author: str, unprovided: Sequence[str]) -> str | None:
    players = sorted(context.roster.names, key=lambda player: (player not in unprovided, apart(author, player)))
    question = Question(
        "author",
        expecting("share_couples", "leave_couples", "their_author", "my_couples", "player", "nobody"),
        context.lines("files.whose_hint"),
        context.lines("files.whose", author=author),
        choices=(*players, "Share them out", "Leave them out"),
        only_commands=BASIC_COMMANDS,
        usable=_usable,
    )
    reply = ask(context.conversation, question)
    if reply.intent == "nobody":
        return _ask_whether_to_share(context, "files.share_instead", [author])
    if reply.intent in ("share_couples", "leave_couples"):
        return NO_AUTHOR if reply.intent == "share_couples" else None
    return reply.sender if reply.intent == "my_couples" else str(reply.slots["player"])


def _usable(reply: Reply) -> list[Heard]:
    """Only a phone tells who says "mine"."""
    return [heard for heard in reply.sure if heard.intent != "my_couples" or reply.sender]


def _ask_whether_to_share(context: Context, key: str, authors: Sequence[str]) -> str | None:
    return NO_AUTHOR if confirm(context.conversation, context.lines(key, authors=_named(context, authors))) else None


def _named(context: Context, authors: Sequence[str]) -> str:
    return listed(authors) if len(authors) <= _MOST_NAMED else context.lines("files.absent", count=len(authors))
