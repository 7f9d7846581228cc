import pytest

from rapsheet.domain.audit.fairness import chi_squared


@pytest.mark.parametrize(
    ("faces", "statistic", "p"),
    [
        ([10] * 6, 0, 1),
        # The 5% and 1% points of the distribution with five degrees of freedom.
        ([100_744, 99_256, 100_000, 100_000, 100_000, 100_000], 11.07, 0.05),
        ([100_868, 99_132, 100_000, 100_000, 100_000, 100_000], 15.07, 0.01),
        ([0, 0, 0, 0, 0, 6000], 30_000, 0),
    ],
)
def test_chi_squared_agrees_with_the_tables(faces, statistic, p):
    assert chi_squared(faces) == (pytest.approx(statistic, abs=0.01), 5, pytest.approx(p, abs=1e-4))


def test_too_few_dice_give_no_figure():
    assert chi_squared([5, 5, 5, 5, 5, 4]) is None
