"""A phone taking a seat, or giving one up."""

from host.errors import BadInput
from host.web.hub import Hub, Json, Viewer
from host.web.seats import key_of


class Sitting:
    def __init__(self, hub: Hub, viewer: Viewer) -> None:
        self._hub, self._viewer = hub, viewer

    def sit(self, name: str, *, self_named: bool = False) -> Json | None:
        if self._hub.player(self._viewer) is not None:
            return None
        token = self._hub.seats.take(name, self_named=self_named)
        self._viewer.key = key_of(token)
        return {"type": "seated", "token": token}

    async def join(self, name: str) -> Json | None:
        if self._hub.player(self._viewer) is not None:
            return None
        if not self._hub.roster.open:
            raise BadInput("New players can join between games. Until then, you can watch.")
        added = await self._hub.at_form(lambda: self._hub.roster.add(name))
        self._hub.seats.release(added)  # a namesake's, from an earlier game
        return self.sit(added, self_named=True)

    def stand_up(self) -> Json:
        player = self._hub.seated_player(self._viewer)
        if not self._hub.may_stand_up(player):
            raise BadInput(f"This seat has secrets now. To free this seat, say “game master, new phone for {player}”.")
        if self._hub.seats.is_self_named(player) and self._hub.roster.open:
            self._hub.roster.remove(player)
        self._hub.seats.release(player)
        self._viewer.key = None
        return {"type": "unseated", "text": ""}
