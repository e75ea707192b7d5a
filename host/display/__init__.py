"""What there is to show, and the simplest ways of showing it."""
