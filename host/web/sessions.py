"""What holds a visit together from one HTTP request to the next, when any request or response may be lost."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress

from host.web import limits
from host.web.limits import Unwelcome
from host.web.visit import News, Visit


class Session:
    def __init__(self, visit: Visit, device: str, on_end: Callable[[], object]) -> None:
        self.device = device
        self.batches = 0
        """How many responses have had replies in them."""
        self._visit, self._on_end = visit, on_end
        self._last_replies: list[str] = []
        self._last_number = 0
        self._bytes = limits.Allowance(limits.BYTES)
        self._requests: asyncio.Queue[str | None] = asyncio.Queue()
        self._poll: asyncio.Task[News] | None = None
        self._taking = asyncio.create_task(self._take_requests())
        self._expiry = asyncio.get_running_loop().call_later(limits.SESSION_IDLE_SECONDS, self.end)

    @property
    def expires_at(self) -> float:
        return self._expiry.when()

    def put(self, number: int, message: str) -> None:
        """A message that is sent again, or that a later one has overtaken, is not taken."""
        if not self._bytes.spend(len(message.encode())) or self._requests.qsize() >= limits.MESSAGES.burst:
            raise Unwelcome
        if number > self._last_number:
            self._last_number = number
            self._requests.put_nowait(message)

    async def news(self, got: int, afresh: bool) -> News | None:
        """`got` is the last count of `batches` to reach the page. None if the session ends or a newer poll comes."""
        self._expiry.cancel()
        self._expiry = asyncio.get_running_loop().call_later(limits.SESSION_IDLE_SECONDS, self.end)
        if self._poll:
            self._poll.cancel()
        if afresh or got < self.batches:
            self._visit.show_again()
        if got < self.batches:
            return News(self._last_replies, [], is_last=False)
        poll = self._poll = asyncio.create_task(self._fresh_news())
        await asyncio.wait([poll])
        return None if poll.cancelled() else poll.result()

    def close(self) -> None:
        """Ends once what the page has sent is taken."""
        self._requests.put_nowait(None)

    def end(self) -> None:
        for pending in (self._expiry, self._taking, self._poll):
            if pending:
                pending.cancel()
        self._visit.leave()
        self._on_end()

    async def _fresh_news(self) -> News:
        news = await self._visit.news()
        if news.replies:
            self.batches, self._last_replies = self.batches + 1, news.replies
        return news

    async def _take_requests(self) -> None:
        try:
            with suppress(Unwelcome):
                while (message := await self._requests.get()) is not None:
                    await self._visit.take(message)
        finally:
            self.end()


class Sessions:
    """Only a page that was let in has one."""

    def __init__(self) -> None:
        self._by_id: dict[str, Session] = {}

    def find(self, session_id: str) -> Session | None:
        return self._by_id.get(session_id)

    def begin(self, visit: Visit, device: str) -> str | None:
        """The new session's id, if there is room. A device's stalest gives way, so reloading never locks it out."""
        its_own = [session for session in self._by_id.values() if session.device == device]
        if len(its_own) >= limits.SESSIONS_PER_DEVICE:
            min(its_own, key=lambda session: session.expires_at).end()
        if len(self._by_id) >= limits.SESSIONS_IN_ALL:
            return None
        session_id = secrets.token_urlsafe(24)
        self._by_id[session_id] = Session(visit, device, lambda: self._by_id.pop(session_id, None))
        return session_id
