"""For tests of the dialogue on audio. They choose easy words, and so say nothing about how well the host hears."""

from tests.host.table import Again

CLEAR_WORDS = """
umbrella elephant banana computer hospital telephone butterfly crocodile tomato newspaper piano volcano kangaroo
strawberry television dinosaur chocolate bicycle potato helicopter camera library sandwich airport basketball
motorcycle pineapple restaurant microphone calendar alligator watermelon hamburger photograph astronaut refrigerator
spaghetti submarine cucumber magazine
""".split()  # noqa: SIM905


def clear_words(folder):
    (folder / "words.txt").write_text("\n".join(CLEAR_WORDS))
    return f"--words {folder}/words.txt"


def recall(table, words):
    """Say each word, and again in a sentence if it got no chime, as a player would. That counts as a retry."""
    for word in words:
        got = len(table.of("word_got"))
        yield f"{word}."
        if len(table.of("word_got")) == got:
            yield Again(f"I think there was a {word}.")
