"""Who is playing, and what they write."""
