import pytest

from bench.speed import read_arguments


@pytest.mark.parametrize(
    ("typed", "answers", "noisy", "for_unplug"),
    [
        ("", 60, False, ""),
        ("--voice natural", 60, False, "--voice natural"),
        ("--seed 3", 60, False, "--seed 3"),
        ("12 --voice natural", 12, False, "--voice natural"),
        ("24 --party", 24, True, ""),
        ("--party 24", 24, True, ""),
    ],
)
def test_a_value_meant_for_unplug_is_not_taken_for_the_count(typed, answers, noisy, for_unplug):
    options, flags = read_arguments(typed.split())
    assert (options.answers, options.noisy, flags) == (answers, noisy, for_unplug.split())
