"""Carrying out a sentence's wishes on the seats: renaming, adding, dropping and moving."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import pairwise

from host.players.clauses import PLAIN_LIST_NAMES
from host.players.cues import Cue
from host.players.given_names import is_odd_name
from host.players.mend_terms import Doubt, Mend, Place, Stage
from host.players.nearness import MISHEARD, SAME_PERSON, apart
from host.players.roles import Mention, Role, Wishes
from host.players.sentence import Word, key_of
from voice.phonetics import sound_alike
from voice.phonetics.likeness import distance

_RUN_TOGETHER_DISTANCE = 0.4
"""How far a seat may sound from two names said in one breath, from 0 to 1."""
_SUSPECT_DISTANCE = 0.55
"""On the same scale, how far a doubtful seat may sound from the name that is spelled to mend it."""


class Reseating:
    def __init__(
        self,
        wishes: Wishes,
        seated: tuple[str, ...],
        stage: Stage,
        spoken: bool,
        kept: Collection[str],
        sure: Collection[str],
    ) -> None:
        self._wishes = wishes
        self._stage = stage
        self._spoken = spoken
        self._kept = kept
        self._sure = sure
        self._places = [Place(name, name) for name in seated]
        self._doubt: tuple[Doubt, str] | None = None
        self._done: set[Mention] = set()
        self._understood = False
        self._listed = 0
        self._objects = bool(wishes.cues & {Cue.NO, Cue.WRONG, Cue.NOT} or wishes.loose & {Cue.ADDS, Cue.LEFT_OUT})

    def carry_out(self, doubt: tuple[Doubt, str] | None) -> Mend:
        wishes = self._wishes
        if restarts := Cue.RESTARTS in wishes.cues:
            self._places = [place for place in self._places if place.name in self._kept]
            self._stage, self._understood = Stage.GATHERING, True
            for mention in wishes.mentions:
                if mention.word.seat not in self._kept:
                    mention.word = replace(mention.word, seat=None)
        elif doubt:
            self._answer(*doubt)
        self._regroup()
        for old, new in wishes.renames:
            self._rename(self._find(old, MISHEARD), new)
        for denied in wishes.having(Role.DENIED, Role.WRONG, Role.DROPPED):
            self._pair(denied)
        self._take_offered()
        self._drop()
        self._reorder()
        return Mend(tuple(self._places), self._understood, self._listed, self._doubt, self._objects, restarts)

    def _find(self, mention: Mention, within: float, among: Iterable[Place] | None = None) -> Place | None:
        places = self._places if among is None else list(among)
        for place in places:
            if key_of(place.name) == key_of(mention.name):
                return place
        for place in places:
            if place.was and place.was == mention.word.seat:
                return place
        gaps = [min(apart(said, place.name) for said in {mention.name, mention.word.text}) for place in places]
        return places[gaps.index(min(gaps))] if gaps and min(gaps) <= within else None

    def _answer(self, doubt: Doubt, name: str) -> None:
        """A lone name answers the host's question. Anything longer is a mend like any other."""
        mentions, place = self._wishes.mentions, next((each for each in self._places if each.name == name), None)
        if len(mentions) != 1 or place is None:
            return
        [mention] = mentions
        if doubt is Doubt.SPELLING and mention.role is Role.OFFERED and not mention.is_added:
            self._rename(place, mention)
        elif doubt is Doubt.WHOSE_SEAT and (old := self._find(mention, SAME_PERSON)) and old != place:
            self._places.remove(place)
            self._places[self._places.index(old)] = Place(name, old.was)
            self._finish(mention)

    def _finish(self, *mentions: Mention) -> None:
        self._done.update(mentions)
        self._understood = True

    def _regroup(self) -> None:
        """One person who was taken for two, or two for one."""
        for mentions in self._wishes.joins:
            parts = [part for mention in mentions for part in mention.name.split()]
            if len(places := [place for place in self._places if place.name in parts]) > 1:
                self._places[self._places.index(places[0])] = Place(" ".join(parts))
                self._places = [place for place in self._places if place not in places]
                self._finish(*mentions)
        self._part_run_together()
        if Cue.TWO_PEOPLE in self._wishes.loose and not self._wishes.mentions:
            doubles = [place.name for place in self._places if " " in place.name]
            self._wishes.splits += [Mention(Word(name)) for name in doubles if len(doubles) == 1]
        for mention in self._wishes.splits:
            if mention not in self._done and (place := self._find(mention, SAME_PERSON)) and " " in place.name:
                at = self._places.index(place)
                self._places[at : at + 1] = map(Place, place.name.split())
                self._finish(*(each for each in self._wishes.mentions if each.name in place.name))

    def _part_run_together(self) -> None:
        """ "It's Mary and Anne, not Marianne" gives one seat to two."""
        wishes = self._wishes
        denied = wishes.having(Role.DENIED)
        new = [each for each in wishes.having(Role.OFFERED) if not each.word.seat]
        if not (self._places and (wishes.splits or len(denied) == 1)):
            return
        for pair in pairwise(new):
            names = [each.name for each in pair]
            gap, at = min(
                (distance(joint.join(names), place.name), at)
                for at, place in enumerate(self._places)
                for joint in (" ", " and ")
            )
            seat = self._places[at].name
            named = len(wishes.mentions) == 3 and any(each.word.seat == seat for each in denied)
            if named or (wishes.splits and gap <= _RUN_TOGETHER_DISTANCE):
                self._places[at : at + 1] = map(Place, names)
                self._finish(*pair, *denied)
                return

    def _rename(self, place: Place | None, new: Mention) -> None:
        if place is None:
            return
        self._finish(new)
        if new.word.respelling == "" or (new.name == place.name and not new.is_spelled):
            self._doubt = Doubt.SPELLING, place.name
        else:
            self._places[self._places.index(place)] = Place(new.name, place.was)

    def _pair(self, denied: Mention) -> None:
        """A name that is refused gives way to the one that is offered next to it."""
        mentions = self._wishes.mentions
        if denied in self._done:
            return
        at = mentions.index(denied)
        beside = [each for each in mentions[max(at - 1, 0) : at + 2] if each.role is Role.OFFERED]
        beside = [each for each in beside if each not in self._done]
        if denied.role is Role.DROPPED:
            # "There's no Jack, it's Jake" is a mend, and "Jack's gone, add Lucy" two.
            beside = [each for each in beside if each in mentions[at:] and each.cues & {Cue.INSISTS, Cue.BECOMES}]
        listed = [each for each in mentions[:at] if each.role is Role.OFFERED and each.name == denied.name]
        if listed and not denied.word.seat and denied.role is not Role.DROPPED:
            following = [each for each in beside if mentions.index(each) > at]
            if following:
                listed[-1].word = following[0].word
            if following or len(mentions) > 2:
                self._done |= {denied, *(following or listed[-1:])}
                return
        place = self._find(denied, SAME_PERSON if denied.role is Role.DROPPED else MISHEARD)
        if place is None or (self._stage is Stage.GATHERING and not denied.word.seat and len(mentions) > 2):
            return
        instead = Cue.INSTEAD_OF in denied.cues
        new = [each for each in beside if not each.word.seat and (instead or not each.is_added)]
        same = [each for each in beside if each.word.seat == place.name and len(mentions) == 2]
        if offered := new or same:
            meant = min(offered, key=lambda each: apart(each.name, place.name))
            self._rename(place if denied.word.seat else self._nearest_to_both(denied, meant, place), meant)
            self._finish(denied)

    def _nearest_to_both(self, denied: Mention, meant: Mention, nearest: Place) -> Place:
        """The refused name may itself be misheard, but the seat that is meant sounds like the new name too."""
        if denied.role is Role.DROPPED:
            return nearest
        return min([nearest, *self._places], key=lambda at: apart(denied.name, at.name) + apart(meant.name, at.name))

    def _take_offered(self) -> None:
        wishes = self._wishes
        everyone = wishes.having(Role.OFFERED)
        offered = [each for each in everyone if each not in self._done]
        moved = {each for pair in wishes.swaps for each in pair} | {each for each, _, _ in wishes.places}
        plain = [each for each in offered if not each.is_added and each not in moved]
        if self._stage is not Stage.GATHERING and len(offered) == 1 and self._is_idle(offered[0]):
            return
        if self._is_garbled(plain):
            return
        if len(set(offered) - moved) > 1 and self._is_whole_table(everyone):
            self._relist([each for each in everyone if each in offered or self._find(each, 0.0)])
            return
        known = [place for each in plain if each.word.seat and (place := self._find(each, 0.0))]
        if self._stage is Stage.SETTLED:
            offered = [each for each in offered if not self._is_idle(each)]
        elif len(set(known)) == len(plain) > 1 and self._stage is not Stage.GATHERING:
            self._seat_together(known)
            return
        for mention in offered:
            self._take_one(mention, mention in plain, alone=len(wishes.mentions) == 1)
        self._listed = len(offered) if self._understood else 0

    def _is_garbled(self, plain: list[Mention]) -> bool:
        """A few strange names with no "and" are a correction that was misheard: "Now, Jason, Bea"."""
        if not self._spoken or self._stage is Stage.GATHERING or len(self._places) < PLAIN_LIST_NAMES:
            return False
        strange = [each for each in plain if not each.word.seat and not each.is_spelled]
        said, cues = len(self._wishes.mentions), self._wishes.cues
        corrects = self._objects or Cue.INSISTS in cues or self._stage is Stage.REFUSED
        too_few = said == 2 or (corrects and said < len(self._places) - 1 and said == len(plain))
        return len(strange) > 1 and too_few and not cues & {Cue.AND, Cue.ONLY}

    def _is_idle(self, mention: Mention) -> bool:
        """A stray word, or a name that was only called out, must not change a table that is all but agreed."""
        asked = mention.is_added or mention.is_spelled
        insisted = mention.cues & {Cue.INSISTS, Cue.INTRODUCES, Cue.BECOMES}
        if mention.word.doubtful and not asked:
            return not (insisted and self._find(mention, MISHEARD)) and self._stage is not Stage.REFUSED
        if self._stage is not Stage.SETTLED:
            return False
        mends = insisted and (Cue.INTRODUCES in insisted or self._objects or self._find(mention, MISHEARD))
        return not (asked or mends) or (self._wishes.amid_talk and not mention.cues & {Cue.ADDS, Cue.PLAYS})

    def _is_whole_table(self, offered: list[Mention]) -> bool:
        """Whether a list is the table over again, and not more of it."""
        places, cues = self._places, self._wishes.cues
        if not places:
            return False
        again = {place for each in offered if (place := self._find(each, SAME_PERSON))}
        exact = {each.word.seat for each in offered} - {None}
        if self._stage is Stage.GATHERING:
            # A list that was broken off may be taken up again at its last name.
            return len(exact) == len(places) or (len(exact) > 1 and len(again) > len(places) / 2)
        if len(again) == len(places) or (len(again) > max(len(places) / 2, 1) and len(offered) >= len(places) - 1):
            return True
        if any(each.cues & {Cue.ADDS, Cue.ALSO, Cue.LEFT_OUT} for each in offered):
            return False
        if Cue.ONLY in cues or len(again) > max(len(places) / 2, 2):
            return True
        if again and len(offered) == len(places) >= PLAIN_LIST_NAMES and self._stage is not Stage.SETTLED:
            return True
        if len(again) == len(offered) or all(each.word.doubtful for each in offered):
            return False
        plain = self._stage is not Stage.SETTLED or len(offered) >= PLAIN_LIST_NAMES
        return self._stage is Stage.REFUSED or (self._objects and plain)

    def _relist(self, offered: list[Mention]) -> None:
        seats, old, self._places = len(self._places), self._places, []
        exact = {each.word.seat for each in offered}
        for mention in _once_each(offered):
            free = [place for place in old if place.name not in exact or place.name == mention.word.seat]
            sure = [place for place in free if place.name in self._sure and len(offered) <= seats]
            place = self._find(mention, SAME_PERSON, free) or self._find(mention, MISHEARD, sure)
            if place:
                old.remove(place)
            # Saying a name again cannot change its spelling, which the table may have mended already.
            unchanged = place and self._spoken and not mention.is_spelled and not distance(place.name, mention.name)
            unchanged = unchanged or (place in sure and not mention.is_spelled)
            if place and (unchanged or place.name in self._kept or mention.word.seat == mention.name):
                self._places.append(place)
            else:
                self._places.append(Place(mention.name, place.was if place else None))
        self._places += [place for place in old if place.name in self._kept]
        self._listed = len(offered)
        self._finish(*offered)

    def _seat_together(self, places: list[Place]) -> None:
        """Part of the table in a new order takes the same seats."""
        order = iter(dict.fromkeys(places))
        self._places = [next(order) if place in places else place for place in self._places]
        self._understood = True

    def _take_one(self, mention: Mention, plain: bool, *, alone: bool) -> None:
        cues, gathering = self._wishes.cues, self._stage is Stage.GATHERING
        sorry = self._objects or Cue.SORRY in cues or self._stage is Stage.REFUSED
        insisted = plain and (sorry or (not gathering and bool(mention.cues & {Cue.INSISTS, Cue.BECOMES})))
        old = [place for place in self._places if place.was]
        # "You forgot Emma, A M M A" is about somebody else, whose name was heard as Emma's.
        another = Cue.SECOND in mention.cues or (Cue.ADDS in mention.cues and mention.name != mention.word.text)
        if mention.word.seat and not another:
            complains = Cue.INSISTS in mention.cues or (self._stage is Stage.REFUSED and not mention.word.spelled)
            if mention.word.respelling is not None or (insisted and alone and complains):
                self._rename(self._find(mention, 0.0), mention)
            elif gathering and alone and plain and not mention.word.spelled:
                self._doubt, self._understood = (Doubt.NAMESAKE, mention.word.seat), True
            self._understood |= mention.word.spelled or mention.is_added
            return
        garbled = mention.word.respelling == ""
        mends = insisted or garbled or (plain and (mention.word.spelled or (mention.is_spelled and not gathering)))
        of_someone_known = not gathering or mention.word.respelling is not None
        within = MISHEARD if insisted or (mends and of_someone_known) else SAME_PERSON
        could_mend = mends or (plain and not gathering and Cue.AND not in mention.cues and alone)
        place = self._find(mention, within, old) if could_mend else None
        if place is None and mends and mention.is_spelled and of_someone_known:
            place = self._suspect(mention, old)
        if place is None and alone and plain and mention.is_spelled:
            # The two could not both be seated, so one is meant for the other.
            place = next((each for each in old if sound_alike(each.name, mention.name)), None)
        if place:
            self._rename(place, mention)
        elif mends and gathering and sorry and alone and old:
            self._rename(old[-1], mention)
        elif not self._is_repeat(mention) and not (garbled and alone and old):
            self._places.append(Place(mention.name))
            self._finish(mention)
            meant = mention.is_spelled or mention.cues & {Cue.INSISTS, Cue.BECOMES} or self._stage is Stage.REFUSED
            if mends and meant and alone and old and not gathering:
                self._doubt = Doubt.WHOSE_SEAT, mention.name

    def _suspect(self, spelled: Mention, places: list[Place]) -> Place | None:
        """Letters may not show how a name is said, but a seat that is on no list, or was mended once, is in doubt."""
        gaps = {
            place: min(distance(said, place.name) for said in (spelled.name, spelled.word.text))
            for place in places
            if place.name not in self._kept and (is_odd_name(place.name) or place.name in self._sure)
        }
        return min((place for place in gaps if gaps[place] <= _SUSPECT_DISTANCE), key=gaps.__getitem__, default=None)

    def _is_repeat(self, mention: Mention) -> bool:
        return mention not in _once_each(self._wishes.having(Role.OFFERED))

    def _drop(self) -> None:
        wishes = self._wishes
        for mention in wishes.having(Role.DROPPED, Role.DENIED, Role.WRONG):
            if mention in self._done or (mention.cues - {Cue.BREAK} == {Cue.NO, Cue.NAME} and wishes.loose):
                continue  # The second is "No Tom, it's right", said to Tom.
            place = self._find(mention, SAME_PERSON)
            if place is None:
                if mention.role is Role.DROPPED and not mention.word.doubtful and not self._understood:
                    self._doubt, self._understood = (Doubt.STRANGER, mention.name), bool(self._places)
            elif mention.role is Role.WRONG or (mention.role is Role.DENIED and self._only_the_name_is_wrong(mention)):
                self._doubt, self._understood = (Doubt.SPELLING, place.name), True
            elif mention.role is Role.DROPPED or (len(wishes.mentions) != 2 and (place.was or not self._listed)):
                self._places.remove(place)
                self._finish(mention)

    def _only_the_name_is_wrong(self, denied: Mention) -> bool:
        """ "It's not Ellie" leaves somebody in her seat, where "not Ellie" need not."""
        named = denied.cues & {Cue.INSISTS, Cue.INTRODUCES, Cue.MY, Cue.INSTEAD_OF, Cue.BECOMES, Cue.THEY}
        return len(self._wishes.mentions) == 1 and bool(named)

    def _reorder(self) -> None:
        wishes, places = self._wishes, self._places
        for pair in wishes.swaps:
            one, other = (self._find(each, SAME_PERSON) for each in pair)
            if one and other:
                first, second = places.index(one), places.index(other)
                places[first], places[second] = other, one
                self._understood = True
        for mention, where, anchors in wishes.places:
            beside = [found for each in anchors if (found := self._find(each, MISHEARD))]
            if (place := self._find(mention, SAME_PERSON)) and place not in beside and len(beside) == len(anchors):
                self._move(place, where, beside)
        for mention, seat in wishes.numbered:
            if place := self._find(mention, SAME_PERSON):
                places.remove(place)
                places.insert(seat, place)
                self._understood = True
        if Cue.REVERSED in wishes.loose and not wishes.mentions and len(places) > 1:
            places.reverse()
            self._understood = True

    def _move(self, place: Place, where: Cue, beside: list[Place]) -> None:
        places, self._understood = self._places, True
        if where is Cue.STARTS:
            at = places.index(place)
            places[:] = places[at:] + places[:at]
            return
        places.remove(place)
        seats = sorted(map(places.index, beside))
        if where is Cue.FIRST:
            at = 0
        elif where is Cue.LAST or (where is Cue.BETWEEN and len(places) > 2 and seats == [0, len(places) - 1]):
            at = len(places)
        elif where is Cue.BEFORE:
            at = seats[0]
        else:
            at = seats[0] + 1
        places.insert(at, place)


def _once_each(mentions: list[Mention]) -> list[Mention]:
    """A name that comes twice is a second person, unless it is a stutter or the list was begun again."""
    keys = [key_of(each.name) for each in mentions]
    begun_again = len(keys) - len(set(keys)) > 1
    return [
        mention
        for at, mention in enumerate(mentions)
        if keys[at] not in keys[:at]
        or Cue.SECOND in mention.cues
        or not (begun_again or mention.is_added or (keys[at] == keys[at - 1] and len(keys) > 2))
    ]
