"""A sentence about the table cut into clauses that each say one thing, and which of those are only talk."""

from itertools import takewhile

from host.players.cues import Cue
from host.players.sentence import Word

PLAIN_LIST_NAMES = 3
"""So many names in a row are a list, whatever else is said around them."""
PLACES = (Cue.BETWEEN, Cue.AFTER, Cue.BEFORE, Cue.STARTS, Cue.FIRST, Cue.LAST)
_INTRODUCING = frozenset({Cue.INTRODUCES, Cue.INSISTS, Cue.RELATION, Cue.ADDS, Cue.BECOMES})
_VERBS = frozenset({Cue.ADDS, Cue.DROPS, Cue.SWAPS, Cue.BECOMES, Cue.INSISTS, Cue.LEFT_OUT})
_ACTIONS = frozenset(
    {*_VERBS, *PLACES, Cue.NOT, Cue.INSTEAD_OF, Cue.WRONG, Cue.REVERSED, Cue.PLAYS, Cue.ONE_PERSON, Cue.TWO_PEOPLE}
    | {Cue.OTHER, Cue.IS, Cue.SPELLED, Cue.NUMBERED}
) - {Cue.INSISTS}
_EXCEPTIONS = frozenset({"except", "except for", "apart from"})
_SINGULAR_VERBS = frozenset({"is", "s", "isnt", "doesnt", "has", "wants", "has left", "s left", "goes", "sits"})


def clauses_of(words: list[Word]) -> list[list[Word]]:
    return _with_lists_attached(_clauses(_with_exceptions_read(_self_corrected(words))))


def names_in(clause: list[Word]) -> list[Word]:
    return [word for word in clause if word.cue is Cue.NAME]


def cues_in(clause: list[Word]) -> frozenset[Cue | None]:
    return frozenset(word.cue for word in clause)


def _self_corrected(words: list[Word]) -> list[Word]:
    """Without the new name that was taken back in "Tom, Sara, sorry, Sarah"."""
    kept: list[Word] = []
    last: int | None = None
    for word in words:
        if word.cue is Cue.NAME:
            between = cues_in(kept[last + 1 :]) - {Cue.BREAK} if last is not None else frozenset()
            fixes = between & {Cue.SORRY, Cue.NO} and between <= {Cue.SORRY, Cue.NO, Cue.INSISTS, Cue.BECOMES}
            denied = last and kept[last - 1].cue in (Cue.NOT, Cue.NO)
            if last is not None and fixes and not denied and not (kept[last].seat and len(names_in(kept)) == 1):
                del kept[last:]
            last = len(kept)
        kept.append(word)
    return kept


def _with_exceptions_read(words: list[Word]) -> list[Word]:
    """ "Except Jack" drops him, but in "except it's Jake" the word only means "but"."""
    return [
        Word(word.text, Cue.BREAK)
        if word.key in _EXCEPTIONS and not cues_in(words[at + 1 : at + 3]) <= {Cue.NAME, Cue.AND, Cue.BREAK, Cue.THEY}
        else word
        for at, word in enumerate(words)
    ]


def _clauses(words: list[Word]) -> list[list[Word]]:
    """Each keeps the comma or "and" that opens it. Where typing has neither, a second verb opens one."""
    clauses: list[list[Word]] = [[]]
    for at, word in enumerate(words):
        clause = clauses[-1]
        named = bool(clause) and clause[-1].cue is Cue.NAME
        ahead = cues_in(list(takewhile(lambda each: each.cue not in (Cue.BREAK, Cue.AND), words[at + 1 : at + 3])))
        second_verb = word.cue in _VERBS and names_in(clause) and cues_in(clause) & _ACTIONS and Cue.NAME in ahead
        joined = word.key == "with" and cues_in(clause) & {Cue.BECOMES, Cue.SWAPS}
        parts = word.cue in (Cue.BREAK, Cue.AND) and not joined and not _awaits_a_name(clause)
        second_verb = second_verb and not (word.cue is Cue.BECOMES and clause[-1].cue in (Cue.IS, Cue.NAME))
        denial = named and word.cue in (Cue.NOT, Cue.INSTEAD_OF, Cue.INSISTS, Cue.NO) and Cue.NAME in ahead
        denial = denial and not (word.cue is Cue.INSISTS and len(clause) == 1)
        second_verb = second_verb and not (word.cue is Cue.INSISTS and clause[-1].cue is Cue.IS)
        if parts or second_verb or denial or (word.cue is Cue.THEY and named):
            clauses.append([])
        if parts or word.cue is not Cue.BREAK:
            clauses[-1].append(word)
    return [clause for clause in clauses if cues_in(clause) - {Cue.BREAK, Cue.AND}]


def _awaits_a_name(clause: list[Word]) -> bool:
    """ "You forgot, um, Grandpa" is one clause."""
    return bool(clause) and clause[-1].cue in (Cue.INTRODUCES, Cue.INSISTS, Cue.ADDS, Cue.BECOMES, Cue.RELATION)


def _with_lists_attached(clauses: list[list[Word]]) -> list[list[Word]]:
    """Bare names make a list, which shares the verb of "remove Ann and Bob" or "Ann and Bob aren't playing"."""
    lists: list[list[Word]] = []
    for clause in clauses:
        if lists and _is_bare(lists[-1]) and _is_bare(clause):
            lists[-1] = lists[-1] + clause
        else:
            lists.append(clause)
    merged: list[list[Word]] = []
    for clause in lists:
        if merged and _is_garbled_list(merged[-1], clause):
            clause = merged.pop() + clause
        elif merged and _opens_a_list(merged[-1], clause):
            clause = [merged[-1].pop(), *clause]
        if merged and (_continues(merged[-1], clause) or _is_subject_of(merged[-1], clause)):
            merged[-1] = merged[-1] + clause
        else:
            merged.append(clause)
    return merged


def _is_bare(clause: list[Word]) -> bool:
    return bool(names_in(clause)) and not cues_in(clause) & (_ACTIONS | {Cue.NO, Cue.ASKS})


def _opens_a_list(clause: list[Word], rest: list[Word]) -> bool:
    """Whatever comes before it, as in "Tonight's victims are Ann, Bob and Cy"."""
    ends_in_a_name = Cue.OTHER in cues_in(clause) and clause[-1].cue is Cue.NAME and len(clause) > 2
    return ends_in_a_name and _is_bare(rest) and rest[0].text != "." and len(names_in(rest)) + 1 >= PLAIN_LIST_NAMES


def _is_garbled_list(clause: list[Word], rest: list[Word]) -> bool:
    """Names with a misheard one among them, and more to follow: "Julia Niko's hero, Mum and Marek"."""
    return Cue.OTHER in cues_in(clause) and _is_bare(rest) and min(len(names_in(clause)), len(names_in(rest))) > 1


def _continues(clause: list[Word], rest: list[Word]) -> bool:
    takes_a_list = cues_in(clause) & {Cue.ADDS, Cue.DROPS, Cue.SWAPS, Cue.BETWEEN, Cue.LEFT_OUT}
    plain = cues_in(rest) <= {Cue.NAME, Cue.BREAK, Cue.AND, Cue.GLUE, Cue.ALSO, Cue.DROPS} and Cue.AND in cues_in(rest)
    alike = len({bool(name.seat) for name in names_in(clause)[-1:] + names_in(rest)}) == 1
    return bool(takes_a_list and plain and alike and clause[-1].cue is Cue.NAME and names_in(rest)) and (
        Cue.DROPS not in cues_in(rest) or rest[-1].cue is Cue.DROPS
    )


def _is_subject_of(names: list[Word], clause: list[Word]) -> bool:
    if not (_is_bare(names) and len(clause) > 2 and clause[0].cue is Cue.AND and clause[1].cue is Cue.NAME):
        return False
    if cues_in(clause) & {Cue.ONE_PERSON, Cue.TWO_PEOPLE}:
        return True
    renaming = Cue.BECOMES in cues_in(clause) and not cues_in(clause) & {Cue.SWAPS, Cue.REVERSED, *PLACES}
    return clause[2].key not in _SINGULAR_VERBS and not renaming and Cue.INSISTS not in cues_in(names)


def is_talk(clause: list[Word]) -> bool:
    cues, body = cues_in(clause), [word for word in clause if word.cue not in (Cue.BREAK, Cue.AND)]
    if body[0].cue in (Cue.ASKS, Cue.IS) or (body[0].cue is Cue.ARE and body[0].key == "are"):
        return True
    if not names_in(clause):
        if clause[0].key in ("thanks", "thank you", "cheers"):
            return True
        return Cue.OTHER in cues or (Cue.YOU in cues and not cues & {Cue.WRONG, Cue.ADDS, Cue.SPELLED, Cue.LEFT_OUT})
    if Cue.OTHER not in cues:
        return False
    introduces = any(_is_introduced(name, clause) for name in names_in(clause))
    return not (is_listed(clause) or _says_who_plays(clause) or introduces)


def _says_who_plays(clause: list[Word]) -> bool:
    """ "Lucy's playing football" does not, nor "Lucy loves playing". "Gran doesn't feel like playing" does."""
    cues = [word.cue for word in clause]
    if Cue.PLAYS not in cues:
        return False
    at = cues.index(Cue.PLAYS)
    return Cue.OTHER not in cues[at:][:3] and (Cue.OTHER not in cues[:at] or Cue.NOT in cues[:at])


def is_listed(clause: list[Word]) -> bool:
    return sum(not name.doubtful for name in names_in(clause)) >= PLAIN_LIST_NAMES


def _is_introduced(name: Word, clause: list[Word]) -> bool:
    at = clause.index(name)
    owns = [word.key for word in clause[at + 1 : at + 2]] == ["s"]
    return bool(at) and clause[at - 1].cue in _INTRODUCING and not owns and not name.doubtful
