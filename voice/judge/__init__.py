"""What an utterance meant, and how surely: one judge for every recogniser."""
