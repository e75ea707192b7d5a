"""Which speech models exist, and how to fetch, verify, convert and find them."""


class ModelError(Exception):
    """A model cannot be had or used. The message names the cause and the cure."""


class NotFetched(ModelError):
    """No source gave the file."""

    def __init__(self, title: str, cause: str, *, may_pass: bool = False) -> None:
        super().__init__(
            f"Cannot fetch {title}: {cause}. Check the name and the internet connection, which is needed only this "
            "once, and try again. --typed plays with no model."
        )
        self.cause = cause
        self.may_pass = may_pass
        """The line or a busy source was at fault, so a later try may do better."""
