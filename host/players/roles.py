"""What a sentence wants done with each name in it, clause by clause. The table itself is changed in `mending`."""

from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import takewhile

from host.players.cues import ORDINALS, Cue
from host.players.sentence import Word

_PLAIN_LIST_NAMES = 3
"""So many names in a row are a list, whatever else is said around them."""
_PLACES = (Cue.BETWEEN, Cue.AFTER, Cue.BEFORE, Cue.STARTS, Cue.FIRST, Cue.LAST)
_SEATS = (*_PLACES, Cue.NUMBERED)
_INTRODUCING = frozenset({Cue.INTRODUCES, Cue.INSISTS, Cue.RELATION, Cue.ADDS, Cue.BECOMES})
_VERBS = frozenset({Cue.ADDS, Cue.DROPS, Cue.SWAPS, Cue.BECOMES, Cue.INSISTS, Cue.LEFT_OUT})
_ACTIONS = frozenset(
    {*_VERBS, *_PLACES, Cue.NOT, Cue.INSTEAD_OF, Cue.WRONG, Cue.REVERSED, Cue.PLAYS, Cue.ONE_PERSON, Cue.TWO_PEOPLE}
    | {Cue.OTHER, Cue.IS, Cue.SPELLED, Cue.NUMBERED}
) - {Cue.INSISTS}
_PREPOSITIONS = frozenset({"to", "for", "on", "at", "of", "from", "by"})
_SINGULAR_VERBS = frozenset({"is", "s", "isnt", "doesnt", "has", "wants", "has left", "s left", "goes", "sits"})


class Role(Enum):
    OFFERED = auto()
    DENIED = auto()
    """Not this name: another is meant, or nobody."""
    WRONG = auto()
    """The right person under the wrong name."""
    DROPPED = auto()
    ANCHOR = auto()
    """Only says where somebody else sits."""


@dataclass(eq=False)
class Mention:
    word: Word
    role: Role = Role.OFFERED
    cues: frozenset[Cue | None] = frozenset()
    """Those of its clause."""

    @property
    def name(self) -> str:
        return self.word.respelling or self.word.text

    @property
    def is_added(self) -> bool:
        return bool(self.cues & {Cue.ADDS, Cue.ALSO, Cue.PLAYS, Cue.LEFT_OUT, Cue.SECOND, Cue.RELATION, *_SEATS})

    @property
    def is_spelled(self) -> bool:
        return self.word.spelled or self.word.respelling is not None


@dataclass
class Wishes:
    mentions: list[Mention] = field(default_factory=list)
    renames: list[tuple[Mention, Mention]] = field(default_factory=list)
    swaps: list[tuple[Mention, Mention]] = field(default_factory=list)
    places: list[tuple[Mention, Cue, list[Mention]]] = field(default_factory=list)
    """Who goes where, and beside whom."""
    numbered: list[tuple[Mention, int]] = field(default_factory=list)
    """Who sits second, or third."""
    joins: list[list[Mention]] = field(default_factory=list)
    splits: list[Mention] = field(default_factory=list)
    cues: set[Cue | None] = field(default_factory=set)
    """Those of every clause that is about the table."""
    loose: set[Cue | None] = field(default_factory=set)
    """Those of the clauses that name nobody."""
    amid_talk: bool = False

    def having(self, *roles: Role) -> list[Mention]:
        return [mention for mention in self.mentions if mention.role in roles]


def wishes_in(words: list[Word]) -> Wishes:
    wishes, clauses = Wishes(), _with_lists_attached(_clauses(_self_corrected(words)))
    talk = [clause for clause in clauses if _is_talk(clause)]
    waiting: list[tuple[Cue, list[Mention]]] = []
    wishes.amid_talk = bool(talk)
    for clause, following in zip(clauses, [*clauses[1:], []], strict=False):
        if clause in talk or (talk and _only_calls_someone(clause, following, wishes)):
            continue
        wishes.cues |= _cues(clause)
        known = len(wishes.mentions)
        if _names(clause):
            waiting = _read_clause(clause, wishes, waiting)
        else:
            wishes.loose |= _cues(clause)
            _read_afterthought(clause, wishes)
        if talk:
            wishes.mentions[known:] = [each for each in wishes.mentions[known:] if _survives_talk(each, clause)]
    return wishes


def _names(clause: list[Word]) -> list[Word]:
    return [word for word in clause if word.cue is Cue.NAME]


def _cues(clause: list[Word]) -> frozenset[Cue | None]:
    return frozenset(word.cue for word in clause)


def _self_corrected(words: list[Word]) -> list[Word]:
    """Without the new name that was taken back in "Tom, Sara, sorry, Sarah"."""
    kept: list[Word] = []
    last: int | None = None
    for word in words:
        if word.cue is Cue.NAME:
            between = _cues(kept[last + 1 :]) - {Cue.BREAK} if last is not None else frozenset()
            fixes = between & {Cue.SORRY, Cue.NO} and between <= {Cue.SORRY, Cue.NO, Cue.INSISTS, Cue.BECOMES}
            denied = last and kept[last - 1].cue in (Cue.NOT, Cue.NO)
            if last is not None and fixes and not denied and not (kept[last].seat and len(_names(kept)) == 1):
                del kept[last:]
            last = len(kept)
        kept.append(word)
    return kept


def _clauses(words: list[Word]) -> list[list[Word]]:
    """Each keeps the comma or "and" that opens it. Where typing has neither, a second verb opens one."""
    clauses: list[list[Word]] = [[]]
    for at, word in enumerate(words):
        clause = clauses[-1]
        named = bool(clause) and clause[-1].cue is Cue.NAME
        ahead = _cues(list(takewhile(lambda each: each.cue not in (Cue.BREAK, Cue.AND), words[at + 1 : at + 3])))
        second_verb = word.cue in _VERBS and _names(clause) and _cues(clause) & _ACTIONS and Cue.NAME in ahead
        joined = word.key == "with" and _cues(clause) & {Cue.BECOMES, Cue.SWAPS}
        parts = word.cue in (Cue.BREAK, Cue.AND) and not joined and not _awaits_a_name(clause)
        second_verb = second_verb and not (word.cue is Cue.BECOMES and clause[-1].cue in (Cue.IS, Cue.NAME))
        denial = named and word.cue in (Cue.NOT, Cue.INSTEAD_OF, Cue.INSISTS, Cue.NO) and Cue.NAME in ahead
        denial = denial and not (word.cue is Cue.INSISTS and len(clause) == 1)
        second_verb = second_verb and not (word.cue is Cue.INSISTS and clause[-1].cue is Cue.IS)
        if parts or second_verb or denial or (word.cue is Cue.THEY and named):
            clauses.append([])
        if parts or word.cue is not Cue.BREAK:
            clauses[-1].append(word)
    return [clause for clause in clauses if _cues(clause) - {Cue.BREAK, Cue.AND}]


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
        if merged and _opens_a_list(merged[-1], clause):
            clause = [merged[-1].pop(), *clause]
        if merged and (_continues(merged[-1], clause) or _is_subject_of(merged[-1], clause)):
            merged[-1] = merged[-1] + clause
        else:
            merged.append(clause)
    return merged


def _is_bare(clause: list[Word]) -> bool:
    return bool(_names(clause)) and not _cues(clause) & (_ACTIONS | {Cue.NO, Cue.ASKS})


def _opens_a_list(clause: list[Word], rest: list[Word]) -> bool:
    """Whatever comes before it, as in "Tonight's victims are Ann, Bob and Cy"."""
    ends_in_a_name = Cue.OTHER in _cues(clause) and clause[-1].cue is Cue.NAME and len(clause) > 2
    return ends_in_a_name and _is_bare(rest) and rest[0].text != "." and len(_names(rest)) + 1 >= _PLAIN_LIST_NAMES


def _continues(clause: list[Word], rest: list[Word]) -> bool:
    takes_a_list = _cues(clause) & {Cue.ADDS, Cue.DROPS, Cue.SWAPS, Cue.BETWEEN, Cue.LEFT_OUT}
    plain = _cues(rest) <= {Cue.NAME, Cue.BREAK, Cue.AND, Cue.GLUE, Cue.ALSO, Cue.DROPS} and Cue.AND in _cues(rest)
    alike = len({bool(name.seat) for name in _names(clause)[-1:] + _names(rest)}) == 1
    return bool(takes_a_list and plain and alike and clause[-1].cue is Cue.NAME and _names(rest)) and (
        Cue.DROPS not in _cues(rest) or rest[-1].cue is Cue.DROPS
    )


def _is_subject_of(names: list[Word], clause: list[Word]) -> bool:
    if not (_is_bare(names) and len(clause) > 2 and clause[0].cue is Cue.AND and clause[1].cue is Cue.NAME):
        return False
    if _cues(clause) & {Cue.ONE_PERSON, Cue.TWO_PEOPLE}:
        return True
    renaming = Cue.BECOMES in _cues(clause) and not _cues(clause) & {Cue.SWAPS, Cue.REVERSED, *_PLACES}
    return clause[2].key not in _SINGULAR_VERBS and not renaming and Cue.INSISTS not in _cues(names)


def _is_talk(clause: list[Word]) -> bool:
    cues, body = _cues(clause), [word for word in clause if word.cue not in (Cue.BREAK, Cue.AND)]
    if body[0].cue in (Cue.ASKS, Cue.IS) or (body[0].cue is Cue.ARE and body[0].key == "are"):
        return True
    if not _names(clause):
        return Cue.OTHER in cues or (Cue.YOU in cues and not cues & {Cue.WRONG, Cue.ADDS, Cue.SPELLED, Cue.LEFT_OUT})
    if Cue.OTHER not in cues:
        return False
    introduces = any(_is_introduced(name, clause) for name in _names(clause))
    return not (_is_listed(clause) or _says_who_plays(clause) or introduces)


def _says_who_plays(clause: list[Word]) -> bool:
    """ "Lucy's playing football" does not, nor "Lucy loves playing". "Gran doesn't feel like playing" does."""
    cues = [word.cue for word in clause]
    if Cue.PLAYS not in cues:
        return False
    at = cues.index(Cue.PLAYS)
    return Cue.OTHER not in cues[at:][:3] and (Cue.OTHER not in cues[:at] or Cue.NOT in cues[:at])


def _is_listed(clause: list[Word]) -> bool:
    return sum(not name.doubtful for name in _names(clause)) >= _PLAIN_LIST_NAMES


def _is_introduced(name: Word, clause: list[Word]) -> bool:
    at = clause.index(name)
    owns = [word.key for word in clause[at + 1 : at + 2]] == ["s"]
    return bool(at) and clause[at - 1].cue in _INTRODUCING and not owns and not name.doubtful


def _only_calls_someone(clause: list[Word], following: list[Word], wishes: Wishes) -> bool:
    """Beside other talk, a name or two with nothing said of them: "Pass the crisps, Bob"."""
    plain = _cues(clause) <= {Cue.NAME, Cue.BREAK, Cue.AND, Cue.NO, Cue.SORRY, Cue.ONLY}
    told_off = [word.cue for word in following[:2]] in ([Cue.BREAK, Cue.OTHER], [Cue.BREAK, Cue.YOU])
    names = sum(not name.doubtful for name in _names(clause)) + len(wishes.having(Role.OFFERED))
    return plain and bool(_names(clause)) and names < (_PLAIN_LIST_NAMES if told_off else 2)


def _survives_talk(mention: Mention, clause: list[Word]) -> bool:
    return not mention.word.doubtful or len(_names(clause)) > 1 or mention.role is not Role.OFFERED


def _read_afterthought(clause: list[Word], wishes: Wishes) -> None:
    """A clause that names nobody may be about the last one named: "Grandma? She's not playing"."""
    cues = _cues(clause)
    if not wishes.mentions:
        return
    last = wishes.mentions[-1]
    if Cue.TWO_PEOPLE in cues:
        wishes.splits.append(last)
    elif Cue.ONE_PERSON in cues:
        wishes.joins.append(wishes.mentions[-2:])
    elif cues & {Cue.REVERSED, Cue.SWAPS} and len(wishes.mentions) == 2:
        wishes.swaps.append((wishes.mentions[0], last))
    elif Cue.THEY in cues and _drops(clause) and (last.word.seat or not last.is_added):
        last.role = Role.DROPPED
    elif place := next((cue for cue in (Cue.FIRST, Cue.LAST) if cue in cues), None):
        wishes.places.append((last, place, []))
    elif cues & {Cue.PLAYS, Cue.ALSO}:
        last.cues |= cues


def _drops(clause: list[Word]) -> bool:
    cues = _cues(clause)
    negated = Cue.NOT in cues
    if [word.key for word in clause[-2:]] in (["s", "left"], ["just", "left"]):
        return True
    if Cue.DROPS in cues:
        return not negated or Cue.PLAYS in cues
    absent = cues & {Cue.PLAYS, Cue.HERE, Cue.ADDS} or {word.key for word in clause} & {
        "want",
        "wanna",
        "need",
        "with us",
    }
    denied_player = {word.key for word in clause} & {"player", "person", "name", "there"} and clause[-1].cue is Cue.GLUE
    return negated and bool(absent or denied_player)


def _read_clause(
    clause: list[Word], wishes: Wishes, waiting: list[tuple[Cue, list[Mention]]]
) -> list[tuple[Cue, list[Mention]]]:
    """Returns a place that still lacks its person, as after "between Ann and Bob,"."""
    cues, earlier = _cues(clause), wishes.having(Role.OFFERED)
    first_at = [word.cue for word in clause].index(Cue.NAME)
    if first_at and clause[first_at - 1].key in _PREPOSITIONS:
        cues -= {Cue.INSISTS, Cue.INTRODUCES}  # "It's for Sarah" insists on no name.
    if clause[0].key == "and" and not wishes.mentions:
        cues |= {Cue.ALSO}
    at_of = {at: Mention(word, cues=cues) for at, word in enumerate(clause) if word.cue is Cue.NAME}
    mentions = list(at_of.values())
    if Cue.OTHER in cues and not _is_listed(clause):
        mentions = [each for each in mentions if not each.word.doubtful]
    if not mentions:
        return []
    wishes.mentions += mentions
    first, last = mentions[0], mentions[-1]
    seated = [each for each in mentions if each.word.seat]
    place_at = next((at for cue in _PLACES for at, word in enumerate(clause) if word.cue is cue), None)
    if Cue.ONE_PERSON in cues:
        wishes.joins.append(mentions)
    elif Cue.TWO_PEOPLE in cues:
        wishes.splits += mentions
    elif len(mentions) == 2 and cues & {Cue.SWAPS, Cue.REVERSED} and len(seated) != 1:
        wishes.swaps.append((first, last))
    elif Cue.NUMBERED in cues and len(mentions) == 1 and not _drops(clause):
        wishes.numbered.append((first, next(ORDINALS[word.key] for word in clause if word.cue is Cue.NUMBERED)))
    elif len(mentions) == 2 and place_at is None and _renames(clause, first, last):
        old, new = (last, first) if last.word.seat and not first.word.seat else (first, last)
        wishes.renames.append((old, new))
        old.role = Role.ANCHOR
    elif place_at is not None and not (Cue.NOT in cues and _drops(clause)):
        return _read_place(clause, place_at, at_of, wishes, earlier)
    else:
        for at, mention in at_of.items():
            mention.role = _role(clause, at)
        for place, anchors in waiting:
            wishes.places.append((first, place, anchors))
            first.cues |= {place}
    return []


def _renames(clause: list[Word], first: Mention, second: Mention) -> bool:
    names = [at for at, word in enumerate(clause) if word.cue is Cue.NAME]
    between = clause[names[0] + 1 : names[-1]]
    if _cues(clause) & {Cue.NOT, Cue.INSTEAD_OF} or (Cue.AND in _cues(between) and between[0].key != "with"):
        return False
    if _cues(clause) & {Cue.BECOMES, Cue.SWAPS, Cue.SPELLED}:
        return True
    linked = _cues(between) & {Cue.IS, Cue.INSISTS} or {word.key for word in between} & {"to", "as", "for"}
    return bool(linked) and bool(first.word.seat) != bool(second.word.seat)


def _read_place(
    clause: list[Word], place_at: int, at_of: dict[int, Mention], wishes: Wishes, earlier: list[Mention]
) -> list[tuple[Cue, list[Mention]]]:
    place = clause[place_at].cue
    assert place is not None
    following = [mention for at, mention in at_of.items() if at > place_at]
    # In "next to her is Sarah" the name is who sits there, and no anchor.
    beside = place in (Cue.AFTER, Cue.BEFORE, Cue.BETWEEN)
    direct = beside and following and clause[place_at + 1].cue in (Cue.NAME, Cue.MY)
    anchors = following[: 2 if place is Cue.BETWEEN else 1] if direct else []
    for anchor in anchors:
        anchor.role = Role.ANCHOR
    subjects = [mention for mention in at_of.values() if mention not in anchors] or earlier[-1:]
    if Cue.NOT in _cues(clause[:place_at]) or (beside and not anchors):
        return []
    if not subjects:
        return [(place, anchors)]
    # "Tom, Sarah and Jack last" puts only Jack there, but "Ann and Bob are after Cy" moves both.
    for subject in reversed(subjects) if place is Cue.AFTER else subjects if beside else subjects[-1:]:
        wishes.places.append((subject, place, anchors))
        subject.cues |= {place}
    return []


def _role(clause: list[Word], at: int) -> Role:
    word, cues, before = clause[at], _cues(clause), _cues(clause[:at])
    if Cue.LEFT_OUT in cues:
        return Role.OFFERED
    if Cue.INSTEAD_OF in before:
        return Role.DENIED
    if _drops(clause):
        return Role.OFFERED if not word.seat and {each.key for each in clause} & {"list"} else Role.DROPPED
    if Cue.WRONG in cues or (cues & {Cue.BECOMES, Cue.SPELLED} and word.seat and word.respelling is None):
        return Role.WRONG
    if Cue.NOT in before or (Cue.NOT in cues and cues & {Cue.INSISTS, Cue.MY, Cue.BECOMES}):
        return Role.DENIED
    if at and clause[at - 1].cue is Cue.NO and word.seat and len(_names(clause)) == 1 and Cue.IS not in cues:
        return Role.DENIED
    return Role.OFFERED
