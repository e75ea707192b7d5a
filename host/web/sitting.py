"""A phone taking a seat, or giving one up."""

from host.errors import BadInput
from host.web.hub import Hub, Json, Viewer
from host.web.seats import key_of


class Sitting:
    def __init__(self, hub: Hub, viewer: Viewer) -> None:
        self._hub, self._viewer = hub, viewer
        self._added_name: str | None = None

    def sit(self, name: str) -> Json | None:
        if self._hub.player(self._viewer) is not None:
            return None
        token = self._hub.seats.take(name)
        self._viewer.key = key_of(token)
        return {"type": "seated", "token": token}

    async def join(self, name: str) -> Json | None:
        if self._hub.player(self._viewer) is not None:
            return None
        if not self._hub.roster.open:
            raise BadInput("New players can join between games. Until then, you can watch.")
        self._added_name = await self._hub.at_form(lambda: self._hub.roster.add(name))
        self._hub.seats.release(self._added_name)  # a namesake's, from an earlier game
        return self.sit(self._added_name)

    def stand_up(self) -> Json:
        player = self._hub.seated_player(self._viewer)
        if not self._hub.may_stand_up(player):
            raise BadInput(f"This seat has secrets now. To free this seat, say “game master, new phone for {player}”.")
        self._hub.seats.release(player)
        if player == self._added_name and self._hub.roster.open:
            self._hub.roster.remove(player)
        self._viewer.key = self._added_name = None
        return {"type": "unseated", "text": ""}
