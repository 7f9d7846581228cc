"""`make test` runs a sample of each sweep, and `make test-slow` the rest."""

import hypothesis
import pytest


def slow(*values):
    """One case of a parametrised test, for `make test-slow`."""
    return pytest.param(*values, marks=pytest.mark.slow)


def sampled(cases, every):
    """Cases of one value each. The first is quick, and so is one in `every` after it."""
    return [slow(case) if index % every else case for index, case in enumerate(cases)]


def for_all(*strategies, examples):
    """Makes a seeded property test. `make test` tries a fifth as many examples."""

    def decorate(check):
        @pytest.mark.parametrize("count", [examples // 5, slow(examples)])
        def test(count, seed):
            settings = hypothesis.settings(database=None, deadline=None, max_examples=count)
            hypothesis.seed(seed)(settings(hypothesis.given(*strategies)(check)))()

        return test

    return decorate
