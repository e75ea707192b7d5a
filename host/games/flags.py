"""Kinds of command-line value, each refusing with a message that says what would do."""

import argparse
from collections.abc import Callable


def number_between(low: float, high: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        try:
            if low <= float(text) <= high:
                return float(text)
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(f"give a number from {low:g} to {high:g}, not {text!r}")

    return number


def whole_number_between(low: int, high: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if text.isascii() and text.isdigit() and len(text) < 20 and low <= int(text) <= high:
            return int(text)
        raise argparse.ArgumentTypeError(f"give a whole number from {low} to {high}, not {text!r}")

    return whole_number
