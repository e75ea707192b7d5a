"""What a sentence wants done with each name in it, clause by clause. The table itself is changed in `mending`."""

from dataclasses import dataclass, field
from enum import Enum, auto

from host.players.clauses import PLACES, PLAIN_LIST_NAMES, clauses_of, cues_in, is_listed, is_talk, names_in
from host.players.cues import ORDINALS, Cue
from host.players.sentence import Word

_SEATS = (*PLACES, Cue.NUMBERED)
_PREPOSITIONS = frozenset({"to", "for", "on", "at", "of", "from", "by"})
_ONE_MORE_NAME = ([Cue.IS, Cue.NAME], [Cue.ARE, Cue.NAME])
"""Among introductions, "the one with the beard is Mo" is another."""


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
    wishes, clauses = Wishes(), clauses_of(words)
    talk = [clause for clause in clauses if is_talk(clause)]
    waiting: list[tuple[Cue, list[Mention]]] = []
    wishes.amid_talk = bool(talk)
    for clause, following in zip(clauses, [*clauses[1:], []], strict=False):
        if clause in talk and wishes.mentions and [word.cue for word in clause[-2:]] in _ONE_MORE_NAME:
            clause = clause[-1:]
        if clause in talk or (talk and _only_calls_someone(clause, following, wishes)):
            continue
        wishes.cues |= cues_in(clause)
        known = len(wishes.mentions)
        if names_in(clause):
            waiting = _read_clause(clause, wishes, waiting)
        else:
            wishes.loose |= cues_in(clause)
            _read_afterthought(clause, wishes)
        if talk:
            wishes.mentions[known:] = [each for each in wishes.mentions[known:] if _survives_talk(each, clause)]
    return wishes


def _only_calls_someone(clause: list[Word], following: list[Word], wishes: Wishes) -> bool:
    """Beside other talk, a name or two with nothing said of them: "Pass the crisps, Bob"."""
    plain = cues_in(clause) <= {Cue.NAME, Cue.BREAK, Cue.AND, Cue.NO, Cue.SORRY, Cue.ONLY}
    told_off = [word.cue for word in following[:2]] in ([Cue.BREAK, Cue.OTHER], [Cue.BREAK, Cue.YOU])
    names = sum(not name.doubtful for name in names_in(clause)) + len(wishes.having(Role.OFFERED))
    return plain and bool(names_in(clause)) and names < (PLAIN_LIST_NAMES if told_off else 2)


def _survives_talk(mention: Mention, clause: list[Word]) -> bool:
    return not mention.word.doubtful or len(names_in(clause)) > 1 or mention.role is not Role.OFFERED


def _read_afterthought(clause: list[Word], wishes: Wishes) -> None:
    """A clause that names nobody may be about the last one named: "Grandma? She's not playing"."""
    cues = cues_in(clause)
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


def _is_unlisted(clause: list[Word]) -> bool:
    """ "Grandpa isn't on the list" asks for him to be put there."""
    return Cue.NOT in cues_in(clause) and clause[-1].key == "list" and not any(word.seat for word in clause)


def _drops(clause: list[Word]) -> bool:
    cues = cues_in(clause)
    negated = Cue.NOT in cues
    if clause[-1].key == "left" and any(word.seat or word.key in ("s", "just") for word in clause[-2:-1]):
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
    return negated and bool(absent or denied_player) and not _is_unlisted(clause)


def _read_clause(
    clause: list[Word], wishes: Wishes, waiting: list[tuple[Cue, list[Mention]]]
) -> list[tuple[Cue, list[Mention]]]:
    """Returns a place that still lacks its person, as after "between Ann and Bob,"."""
    cues, earlier = cues_in(clause), wishes.having(Role.OFFERED)
    first_at = [word.cue for word in clause].index(Cue.NAME)
    if first_at and clause[first_at - 1].key in _PREPOSITIONS:
        cues -= {Cue.INSISTS, Cue.INTRODUCES}  # "It's for Sarah" insists on no name.
    if _is_unlisted(clause) or (not wishes.mentions and (clause[0].key == "and" or Cue.ADDS in wishes.loose)):
        cues |= {Cue.ALSO}
    at_of = {at: Mention(word, cues=cues) for at, word in enumerate(clause) if word.cue is Cue.NAME}
    mentions = list(at_of.values())
    if Cue.OTHER in cues and not is_listed(clause):
        mentions = [each for each in mentions if not each.word.doubtful]
    if not mentions:
        return []
    wishes.mentions += mentions
    first, last = mentions[0], mentions[-1]
    seated = [each for each in mentions if each.word.seat]
    place_at = next((at for cue in PLACES for at, word in enumerate(clause) if word.cue is cue), None)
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
    if cues_in(clause) & {Cue.NOT, Cue.INSTEAD_OF} or (Cue.AND in cues_in(between) and between[0].key != "with"):
        return False
    if cues_in(clause) & {Cue.BECOMES, Cue.SWAPS, Cue.SPELLED}:
        return True
    linked = cues_in(between) & {Cue.IS, Cue.INSISTS} or {word.key for word in between} & {"to", "as", "for"}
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
    if Cue.NOT in cues_in(clause[:place_at]) or (beside and not anchors):
        return []
    if not subjects:
        return [(place, anchors)]
    # "Tom, Sarah and Jack last" puts only Jack there, but "Ann and Bob are after Cy" moves both.
    for subject in reversed(subjects) if place is Cue.AFTER else subjects if beside else subjects[-1:]:
        wishes.places.append((subject, place, anchors))
        subject.cues |= {place}
    return []


def _role(clause: list[Word], at: int) -> Role:
    word, cues, before = clause[at], cues_in(clause), cues_in(clause[:at])
    if Cue.LEFT_OUT in cues:
        return Role.OFFERED
    if Cue.INSTEAD_OF in before:
        return Role.DENIED
    if _drops(clause):
        return Role.DROPPED
    if Cue.DROPS in cues or _is_unlisted(clause):
        return Role.OFFERED
    if Cue.WRONG in cues or (cues & {Cue.BECOMES, Cue.SPELLED} and word.seat and word.respelling is None):
        return Role.WRONG
    if Cue.SPELLED in cues and word.respelling is None and not word.spelled:
        return Role.WRONG  # The letters were cut off.
    if Cue.NOT in before or (Cue.NOT in cues and cues & {Cue.INSISTS, Cue.MY, Cue.BECOMES}):
        return Role.DENIED
    if at and clause[at - 1].cue is Cue.NO and word.seat and len(names_in(clause)) == 1 and Cue.IS not in cues:
        return Role.DENIED
    return Role.OFFERED
