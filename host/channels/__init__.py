"""How words get in and out, and how time passes: typed, or spoken."""
