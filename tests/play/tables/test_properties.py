"""Random tables under random rules."""

import dataclasses
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from blackjack_schemas.cards import spell_card
from blackjack_service.play.tables.views import round_view, table_state
from blackjack_service.rules.cards import DECK, ScriptedCard
from blackjack_service.rules.game import Setup
from blackjack_service.rules.moves import Move
from blackjack_service.rules.table import play as table_play
from blackjack_service.rules.table.state import Terms, open_table
from blackjack_service.storage.records.envelope import FORMAT
from blackjack_service.storage.records.tables import read_table, write_table
from tests.deals import chances, keen_move, random_rules, rules_of
from tests.play.tables.seats import OpenTable, expect


def tenths(chips):
    return round(chips * 10)


def cards_of(round_):
    hands = [round_.dealer, *(hand for box in round_.boxes for hand in box.hands)]
    return [(card.rank, card.suit) for hand in hands for card in hand.cards]


class RandomTable(RuleBasedStateMachine):
    """It keeps its own account of each player's chips, from what replies show."""

    @initialize(chance=chances)
    def open(self, chance):
        self.chance, self.now, self.tokens = chance, 0.0, iter(range(10**6))
        terms = Terms(
            seats=chance.choice([1, 2, 3, 7, 7]),
            buy_in=chance.choice([7, 25, 1000]),
            min_bet=chance.choice([1, 5]),
            max_buy_in=chance.choice([None, 1001, 2000]),
            penetration=chance.choice([0, 0.5, 0.9, 0.9]),
        )
        self.table = open_table(Setup(random_rules(chance), str(chance.random())), terms)
        self.owed, self.dealt, self.rounds = {}, Counter(), 0
        self.bought_in, self.seat_of, self.cashed_out = {}, {}, {}
        for _ in range(chance.randint(0, terms.seats)):
            self.join()

    def become(self, table):
        assert table.version > self.table.version
        for played in (played for played in table.settled if played.number > self.rounds):
            assert played.number == self.rounds + 1
            self.rounds, settled = played.number, round_view(played)
            for box in settled.boxes:
                assert tenths(box.chips_before) == self.owed[box.seat]
                assert tenths(box.net_chips) == tenths(box.bet * box.result.net)
                self.owed[box.seat] += tenths(box.net_chips)
            self.check_cards(settled)
            self.dealt.update((settled.shoe, card) for card in cards_of(settled))
        for departure in table.departures:
            if departure.final:
                owed = self.owed[self.seat_of[departure.token]]
                assert departure.chips == self.cashed_out.setdefault(departure.token, owed)
        seated = sum(not player.left for player in table.players)
        assert seated + len(table.departures) >= len(self.seat_of)
        self.table = table

    def check_cards(self, round_):
        if decks := self.table.setup.rules.decks:
            size, now = 52 * decks, Counter(cards_of(round_))
            before = {card: n for (shoe, card), n in self.dealt.items() if shoe == round_.shoe}
            assert sum(before.values()) <= self.table.terms.penetration * size
            if sum(before.values()) + now.total() + round_.dealer.hidden <= size:
                now.update(before)
            assert max(now.values()) <= decks * -(now.total() // -size)

    @rule()
    def join(self):
        token, terms = str(next(self.tokens)), self.table.terms
        buy_in = self.chance.choice([None, terms.min_bet, 7, terms.buy_in_limit])
        try:
            table = table_play.join(self.table, token, None, self.now, buy_in=buy_in)
        except table_play.TableFullError:
            assert len(self.table.players) == self.table.terms.seats
            return
        self.become(table)
        (seat,) = (player.seat for player in table.players if player.token == token)
        self.seat_of[token] = seat
        self.bought_in[seat] = buy_in or terms.buy_in
        self.owed[seat] = 10 * self.bought_in[seat]

    @rule()
    def everyone_tries_to_rebuy(self):
        for player in self.state.players:
            before, seat, most = self.state, player.seat, player.max_rebuy
            has_stake = player.bet or (before.round and before.round.box(seat))
            assert most == (0 if has_stake else max(0, int(before.max_buy_in - player.chips)))
            with pytest.raises(
                table_play.RebuyClosedError if has_stake else table_play.AmountError
            ):
                table_play.rebuy(self.table, seat, most + 1, self.now)
            if most:
                amount = self.chance.choice([1, min(most, 12), most])
                self.become(table_play.rebuy(self.table, seat, amount, self.now))
                self.bought_in[seat] += amount
                self.owed[seat] += 10 * amount
                after = self.state
                assert (after.round, after.shoe) == (before.round, before.shoe)
                assert [p for p in after.players if p.seat != seat] == [
                    p for p in before.players if p.seat != seat
                ]

    @precondition(lambda self: any(not player.left for player in self.table.players))
    @rule()
    def leave(self):
        seat = self.chance.choice([player.seat for player in self.table.players if not player.left])
        self.become(table_play.leave(self.table, seat, self.now))

    @rule(seconds=st.sampled_from([1, 29, 30, 100, 700]))
    def wait(self, seconds):
        self.now += seconds
        if (table := table_play.run_clock(self.table, self.now)) is not self.table:
            self.become(table)

    @rule(times=st.integers(1, 25))
    def act(self, times):
        for _ in range(times):
            if not (able := [player for player in self.state.players if player.actions]):
                return
            player, table, now = self.chance.choice(able), self.table, self.now
            if "bet" not in player.actions:
                move = Move(keen_move(self.chance, table.live.moves))
                self.become(table_play.move(table, player.seat, move, now))
            elif self.chance.random() < 0.1:
                self.become(table_play.sit_out(table, player.seat, now))
            else:
                amount = self.chance.randint(table.terms.min_bet, min(15, int(player.chips)))
                self.become(table_play.bet(table, player.seat, amount, now, str(amount)))

    @property
    def state(self):
        return table_state("id", self.table, None)

    @invariant()
    def chips_are_conserved(self):
        state = self.state
        for player in state.players:
            staked = player.bet or 0
            if box := state.round and state.round.box(player.seat):
                insurance = box.insurance.stake if box.insurance else 0
                staked += box.bet * (sum(hand.stake for hand in box.hands) + insurance)
            assert player.chips >= 0
            assert player.bought_in == self.bought_in[player.seat]
            assert tenths(player.chips) + tenths(staked) == self.owed[player.seat]

    @invariant()
    def no_card_is_dealt_more_often_than_the_shoe_holds_it(self):
        state = self.state
        if state.round:
            self.check_cards(state.round)
        if state.rules.decks:
            assert state.shoe.unseen >= (state.round.dealer.hidden if state.round else 1)
            assert (state.shoe.unseen + sum(state.shoe.seen.values())) % (
                52 * state.rules.decks
            ) == 0

    @invariant()
    def the_table_can_go_on(self):
        state = self.state
        if state.round:
            assert state.player(state.turn).actions
        if state.round or any(player.bet for player in state.players):
            assert any(player.actions and not player.sitting_out for player in state.players)
        if len(state.players) > 1:  # and with nobody acting, the clock gets it there
            later = table_play.run_clock(self.table, self.now + 3600)
            assert len(later.players) < 2 or not (later.live or any(p.bet for p in later.players))

    @invariant()
    def its_record_reads_back_and_holds_few_rounds(self):
        assert read_table(write_table(self.table), FORMAT) == self.table
        assert len(self.table.settled) <= self.table.terms.seats + 3


TestRandomTable = RandomTable.TestCase
TestRandomTable.settings = settings(max_examples=80, stateful_step_count=30)


@settings(max_examples=60)
@given(chances)
def test_a_one_seat_round_equals_the_game_with_the_same_cards(house, chance):
    rules = random_rules(chance)
    cards = [spell_card(*card) for card in chance.sample(DECK, 52)]
    options = {"rules": dataclasses.asdict(rules), "preset": "lab"}
    game = expect(201, house.post("/games", json={**options, "cards": cards}))
    player = OpenTable(house, " ".join(cards), **options).join()
    table = player.bet()["table"]
    while True:
        round_ = table["round"] or table["last_round"]
        assert round_["dealer"] == game["dealer"]
        for field in ("hands", "active_hand", "insurance", "result", "history"):
            assert round_["boxes"][0][field] == game[field]
        if game["result"]:
            break
        assert (table["status"], table["players"][0]["actions"]) == (
            game["status"],
            game["actions"],
        )
        move = keen_move(chance, game["actions"]).replace("choose-ace", "ace-11")
        game = expect(200, house.post(f"/games/{game['id']}/{move}"))
        table = player.do(move)["table"]
    assert player.chips == 1000 + 10 * game["result"]["net"]


@settings(max_examples=150)
@given(chances)
def test_another_hole_card_and_other_cards_to_come_change_nothing_that_is_shown(chance):
    rules, seats = random_rules(chance), range(1, chance.randint(1, 4) + 1)
    table = open_table(Setup(rules, str(chance.random())), Terms())
    for seat in seats:
        table = table_play.join(table, str(seat), None, 0)
    order = list(table.shoe.shuffle((), []).order)

    def dealt(order):
        dealing = table._replace(shoe=table.shoe._replace(order=tuple(order)))
        for seat in seats:
            dealing = table_play.bet(dealing, seat, 10, 0)
        return dealing

    one, moves = dealt(order), []
    while one.live:
        hole = [2 * len(seats) + 1] if rules.deal == "standard" else []
        unseen = [*hole, *range(len(one.live.cards), len(order))]
        swapped = dict(zip(unseen, chance.sample(unseen, len(unseen)), strict=True))
        other = dealt(order[swapped.get(place, place)] for place in range(len(order)))
        for move in moves:
            other = table_play.move(other, other.turn, move, 0) if other.live else other
        if other.live:
            assert table_state("id", other, None) == table_state("id", one, None)
        else:
            assert (rules.peek, other.last.round.dealer.is_dealt_21) == (True, True)
        moves.append(Move(keen_move(chance, one.live.moves)))
        one = table_play.move(one, one.turn, moves[-1], 0)


def test_a_round_that_needs_more_than_the_whole_shoe_goes_on_with_a_fresh_pack():
    rules = rules_of("casino", decks=1, auto_stand_21=False, hit_split_aces=True)
    # Seven boxes that split and hit all they can seldom need 53 cards, so the pairs are scripted.
    pairs = [10, 11, 12, 13, 9, 8, 7]
    script = tuple(
        ScriptedCard(rank) for rank in (*pairs, 6, *pairs, 6, *(p for p in pairs for _ in "ab"))
    )
    table = open_table(Setup(rules, "seed", True, script), Terms())
    for seat in range(1, 8):
        table = table_play.join(table, str(seat), None, 0)
    for seat in range(1, 8):
        table = table_play.bet(table, seat, 10, 0)
    while live := table.live:
        assert table.unseen == sum(live.decision().unseen) >= 1
        assert min(live.decision().unseen) >= 0
        assert sum(table.seen) == len(live.cards) - 1
        move = next(move for move in (Move.SPLIT, Move.HIT, Move.STAND) if move in live.moves)
        table = table_play.move(table, table.turn, move, 0)
    cards = table.last.cards
    assert len(cards) > 52
    assert (len(set(cards[:52])), len(set(cards[52:]))) == (52, len(cards) - 52)
    assert (table.shoe.number, table.unseen) == (2, 52)
