"""The roster as the lobby changes it: each mend is checked, refused names wait for a nickname, and doubts are asked."""

from dataclasses import replace

from host.context import Context
from host.conversation.question import Reply
from host.display.board import Seat
from host.errors import BadInput
from host.players.mend_terms import Doubt, Mend, Place, Stage
from host.players.mending import mend
from host.players.names import spoken_form
from host.players.roster import Namesake, Roster


class TablePlan:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._announcer = context.announcer
        self._lines = context.lines
        self._roster = context.roster
        self._doubt: tuple[Doubt, str] | None = None
        self._waiting: dict[str, int] = {}
        """Names that sound like another's, each with the seat that is kept for it."""
        self._read_at: tuple[str, ...] = ()
        self._corrected: set[str] = set()

    @property
    def has_asked(self) -> bool:
        """Whether a question about one name is open."""
        return self._doubt is not None

    def show(self) -> None:
        if self._context.board.scene.status == "over":  # its finale would lose its scores
            self._context.board.new_game()
        self._context.board.update(seats=tuple(map(Seat, self._roster.names)))

    def clear(self) -> None:
        """Names that people typed on their own phones were not misheard, so they stay."""
        self._roster.remove(*set(self._roster.names) - self._context.sharing.seated)
        self.forget_question()
        self.show()

    def forget_question(self) -> None:
        self._doubt, self._waiting = None, {}

    def read(self, reply: Reply, stage: Stage) -> Mend:
        """What the sentence would do. Nothing changes until it is adopted."""
        self._read_at = self._roster.names
        seated = list(self._read_at)
        for name, seat in self._waiting.items():
            seated.insert(seat, name)
        spoken, on_phones = reply.utterance is not None, self._context.sharing.seated
        return mend(
            reply.text,
            tuple(seated),
            stage,
            spoken=spoken,
            kept=on_phones,
            corrected=self._corrected,
            doubt=self._doubt,
        )

    def as_it_is(self) -> Mend:
        self._read_at = self._roster.names
        return Mend(tuple(Place(name, name) for name in self._read_at))

    def without(self, player: str) -> Mend:
        self._read_at = self._roster.names
        return Mend(tuple(Place(name, name) for name in self._read_at if name != player))

    def with_another(self, player: str) -> Mend:
        self._read_at = self._roster.names
        return Mend((*(Place(name, name) for name in self._read_at), Place(player)))

    def adopt(self, mended: Mend) -> str:
        """Change the roster, and say what was refused. Returns the question that is left, if any."""
        places = [self._unless_on_a_phone(place) for place in mended.places]
        before, draft = self._roster.spoken, Roster()
        draft.can_hear = self._roster.can_hear
        draft.seat({place.name: before[place.name] for place in places if _stays(place, before)})
        self.forget_question()
        if mended.listed <= 1:
            self._corrected |= {place.name for place in places if place.was not in (None, place.name)}
        order: list[str] = []
        refusals: list[str] = []
        for place in places:
            try:
                order.append(place.name if _stays(place, before) else draft.add(*spoken_form(place.name)))
            except BadInput as refusal:
                refusals.append(str(refusal))
                self._keep_seat(place, isinstance(refusal, Namesake), draft, order)
        self._roster.rearrange(self._read_at, {name: draft.spoken[name] for name in order})
        self.show()
        for line in list(dict.fromkeys(refusals))[:1]:
            self._announcer.tell(line)
        return self._question(mended.doubt)

    def _unless_on_a_phone(self, place: Place) -> Place:
        """A phone's seat goes by its name, so a new one would turn its owner out."""
        if place.was and place.was != place.name and place.was in self._context.sharing.seated:
            self._announcer.say("lobby.typed_on_a_phone", player=place.was)
            return replace(place, name=place.was)
        return place

    def _keep_seat(self, place: Place, namesake: bool, draft: Roster, order: list[str]) -> None:
        """Somebody whose new name was refused keeps the old one. A namesake's seat waits for a nickname."""
        before = self._roster.spoken
        if place.was and place.was in before and place.was not in draft.spoken:
            draft.seat({**draft.spoken, place.was: before[place.was]})
            order.append(place.was)
            self._doubt = self._doubt or (Doubt.SPELLING, place.was)
        elif namesake:
            taken = place.name.casefold() in map(str.casefold, (*draft.names, *self._waiting))
            name = self._lines("lobby.namesake_label", player=place.name) if taken else place.name
            self._waiting[name] = len(order) + len(self._waiting)
            self._doubt = self._doubt or (Doubt.SPELLING, name)

    def _question(self, doubt: tuple[Doubt, str] | None) -> str:
        if self._doubt:
            return self._lines("lobby.what_nickname", player=self._doubt[1])
        match doubt:
            case Doubt.NAMESAKE, name:
                self._announcer.say("lobby.have_already", player=name)
            case Doubt.STRANGER, name:
                self._announcer.say("lobby.stranger", player=name)
            case kind, name if name in self._roster.names:
                self._doubt = doubt
                return self._lines("lobby.spell" if kind is Doubt.SPELLING else "lobby.whose_seat", player=name)
        return ""


def _stays(place: Place, before: dict[str, str]) -> bool:
    return place.name == place.was and place.name in before
