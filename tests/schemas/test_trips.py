import pytest

from blackjack_schemas import AtCount, price

# A fifth of the rounds are at +2, where the player has an edge of 1%.
BY_COUNT = [
    AtCount(count=0, games=80_000, net=-800, net_squared=104_000),
    AtCount(count=2, games=20_000, net=200, net_squared=26_000),
]
WATCHING = {0: 0, 2: 100}


def trip(ramp, rounds, loss=None, **options):
    return price(BY_COUNT, ramp, trip={"rounds": rounds, "loss": loss}, **options).trip


def test_the_loss_is_by_default_the_bankroll():
    assert trip(WATCHING, 4000).reaches_loss is None
    assert trip(WATCHING, 4000, bankroll=3000) == trip(WATCHING, 4000, 3000, bankroll=50_000)


def test_an_endless_trip_reaches_the_loss_as_often_as_ruin_comes():
    betting = price(BY_COUNT, WATCHING, 20_000, trip={"rounds": 10**9})
    assert betting.trip.reaches_loss == pytest.approx(betting.risk_of_ruin, rel=0.02)
    assert betting.trip.mean == pytest.approx(10**9 * betting.win_rate)
    assert betting.trip.ends_behind == 0


def test_a_long_trip_at_a_losing_game_is_as_likely_to_reach_its_mean_as_not():
    losing = trip({0: 10}, 10**8, 6 * 10**6)
    assert losing.mean == pytest.approx(-6 * 10**6)
    assert (losing.ends_behind, losing.reaches_loss) == pytest.approx((1, 0.5), abs=0.01)
    assert losing.low < losing.mean < losing.high < 0


def test_walked_rounds_are_part_of_a_trip():
    run = {"by_count": BY_COUNT, "walked": 100_000}
    walking = price(run, WATCHING, 3000, trip={"rounds": 8000}).trip
    assert dict(walking) == pytest.approx(dict(trip(WATCHING, 4000, 3000)), rel=0.005)


@pytest.mark.parametrize("ramp", [WATCHING, {0: 1, 2: 1000}, {0: 1000, 2: 0}])
def test_a_thousand_rounds_and_ten_top_bets_are_enough(ramp):
    assert 0 < trip(ramp, 1000, 10 * max(ramp.values())).reaches_loss < 1


@pytest.mark.parametrize(
    ("ramp", "rounds", "loss", "limit"),
    [
        ({0: 10}, 199, None, "at least 200"),
        ({0: 10, 2: 40}, 999, None, "at least 1,000"),
        ({0: 10}, 1000, 39, "at least 40, which is 4 top bets"),
        ({0: 0, 9: 10}, 1000, None, "no bet of this ramp was won or lost"),
    ],
)
def test_a_trip_that_is_too_small_is_refused_with_the_limit(ramp, rounds, loss, limit):
    with pytest.raises(ValueError, match=limit):
        trip(ramp, rounds, loss)


def test_a_rare_bet_needs_a_longer_trip_or_a_larger_loss():
    run = [*BY_COUNT, AtCount(count=5, games=1010, net=20, net_squared=1300)]
    with pytest.raises(ValueError, match="at least 20,002"):
        price(run, {4: 0, 5: 100}, trip={"rounds": 4000})
    with pytest.raises(ValueError, match="at least 1,000, which is 10 top bets"):
        price(run, {4: 1, 5: 100}, trip={"rounds": 4000, "loss": 500})
    with pytest.raises(ValueError, match="a trip needs at least"):  # two top bets make the swing
        price(
            [*BY_COUNT, run[-1].model_copy(update={"games": 200, "net_squared": 260})],
            {4: 1, 5: 100},
            trip={"rounds": 1000},
        )
