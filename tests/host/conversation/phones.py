"""What a phone's page sends, for a script to yield to the real host."""

from host.channels.inbox import Message


class Phone:
    def __init__(self, table, name):
        self._table, self._name = table, name
        self.notices = []

    def send(self, text, fields, prompt=None, before=None):
        prompt = prompt or self._table.board.scene.prompt.id
        return Message(text, self._name, prompt, fields, before, self.notices.append)

    def tap(self, choice, **when):
        return self.send(choice, {"choice": choice}, **when)

    def command(self, intent, **when):
        return self.send(f"game master, {intent}", {"intent": intent}, **when)

    def ask(self, author, item, **when):
        if author is None:
            return self.send(item, {"intent": "ask", "item": item}, **when)
        return self.send(
            f"Does anyone have {author}'s {item}", {"intent": "ask", "player": author, "item": item}, **when
        )

    def bid(self, typed, **when):
        return self.send(typed, {"intent": "bid", "number": typed}, **when)

    def recall(self, typed, **when):
        return self.send(typed, {"intent": "word", "word": typed}, **when)


def asked(table):
    """The phone of whoever the open question is for."""
    return Phone(table, table.board.scene.prompt.player)


def prompt_of(table):
    return table.board.scene.prompt.id
