"""Expected values found by dealing every card to the core itself. They share no code with odds/."""

from collections import Counter, defaultdict
from functools import cache

from blackjack_schemas import Situation
from blackjack_service.rules.cards import DECK
from blackjack_service.rules.hand import Hand
from blackjack_service.rules.moves import INSURANCE_CHOICE, Move, peek_ends_round
from blackjack_service.rules.payout import BET, settle_insurance
from blackjack_service.rules.round import Box, Round, begin, choose, receive
from blackjack_service.states.hands import CARDS

IN_A_DECK = Counter(card.value for card in DECK)
CHANCES = [(card, IN_A_DECK[card.value] / len(DECK)) for card in CARDS]
LOST = Hand("low", CARDS[9:] * 3, (10, 10, 10))  # stands in for a hand already accounted for
WAITING = Hand("low", CARDS[9:] * 2, (10, 10), ending="stand")  # the dealer must draw against it


class ShoeRanDryError(Exception):
    pass


def move_by(policy, round_):
    hand, standard = round_.hands[round_.active], round_.rules.deal == "standard"
    situation = Situation(
        total=hand.total,
        soft=hand.soft,
        pair=hand.pair if standard else None,
        dealer=round_.dealer.cards[0].value if standard else None,
        moves=round_.moves,
    )
    return Move(policy(situation))


def resumed(rules, hands, dealer):
    """The round that goes on from these hands, which the core finds after any move at all."""
    declined = Move.DECLINE_INSURANCE
    return choose(Round(rules, (Box(tuple(hands)),), dealer, moves=(declined,)), declined)


def gist(hand):
    """A hand without its suits, and from the third card on without its cards."""
    cards = hand.cards
    first_two = (*sorted([c.value for c in cards]), hand.is_split_ace) if len(cards) < 3 else None
    return first_two, hand.total, hand.soft, hand.awaits_ace, hand[3:]


def played(hand):
    return hand.total, hand.is_dealt_21, hand.stake, hand.ending


def remembered(key):
    def decorate(function):
        known = {}

        def remembering(*arguments):
            if (found := key(*arguments)) not in known:
                known[found] = function(*arguments)
            return known[found]

        return remembering

    return decorate


@remembered(gist)
def first_alike(dealer):
    """One example of each gist, so that a cache of hands finds it again."""
    return dealer


def mean(value, round_):
    return sum(chance * value(receive(round_, card)) for card, chance in CHANCES)


@cache
def settler(rules):
    """A function from a played hand and the up card to its net. Every policy's walk shares it."""

    @remembered(gist)
    def final_hands(dealer):
        """The chance of each hand that the dealer ends on, if a player's hand is waiting."""
        if not resumed(rules, [WAITING], dealer).due:
            return {first_alike(dealer): 1}
        chances = Counter()
        for card, chance in CHANCES:
            chances.update({last: chance * p for last, p in final_hands(dealer.take(card)).items()})
        return chances

    @cache
    def net(hand, dealer):
        if (round_ := resumed(rules, [hand], dealer)).finished:
            return round_.net_tenths / BET
        return sum(chance * net(hand, last) for last, chance in final_hands(dealer).items())

    @cache
    def past_the_peek(up):
        showing = Hand("flexible").take(*up) if up else Hand("flexible")
        dealers = [(first_alike(showing.take(hole)), chance) for hole, chance in CHANCES]
        return [(dealer, p) for dealer, p in dealers if not peek_ends_round(rules, dealer)]

    @remembered(played)
    def stood(hand):
        return hand._replace(ending=hand.ending or "stand")

    @remembered(lambda hand, up: (played(hand), up))
    def settled(hand, up):
        hand, dealers = stood(hand), past_the_peek(up)
        return sum(p * net(hand, dealer) for dealer, p in dealers) / sum(p for _, p in dealers)

    return settled


@cache
def hole_cards(dealer):
    """One hole card that makes 21 and one that does not, each with the chance of its kind."""
    examples, chances = {}, Counter()
    for hole, chance in CHANCES:
        chances[examples.setdefault(dealer.take(hole).is_dealt_21, hole)] += chance
    return chances.items()


def walk_endless(rules, policy):
    """The policy's expected net.

    Payouts add up, so each played hand is valued apart from the rest. The player does not see the
    hole card, so any one will do during play. The hands then meet each that the peek allows.
    """
    settled = settler(rules)

    def up_card(round_):
        return round_.dealer.cards[:1] if rules.deal == "standard" else ()

    @remembered(lambda round_: (up_card(round_), *map(gist, round_.hands)))
    def player_plays(round_):
        hands, dealer = round_.hands, round_.dealer
        if round_.finished or round_.due == "dealer":
            return sum(settled(hand, up_card(round_)) for hand in hands)
        for n, hand in enumerate(hands if len(hands) > 1 else ()):
            is_played, is_past_splitting = n < round_.active, len(hand.cards) + hand.owed > 2
            if hand is not LOST and (is_played or is_past_splitting):
                rest = resumed(rules, [*hands[:n], LOST, *hands[n + 1 :]], dealer)
                if is_played:
                    return settled(hand, up_card(round_)) + player_plays(rest) + 1
                return player_plays(resumed(rules, [hand], dealer)) + player_plays(rest) + 1
        if round_.due:
            return mean(player_plays, round_)
        return player_plays(choose(round_, move_by(policy, round_)))

    @remembered(lambda round_: (gist(round_.hands[0]), round_.dealer))
    def opening(round_):
        if round_.due == "dealer" and round_.dealer.owed == 1:
            holes = hole_cards(round_.dealer)
            return sum(chance * after_deal(receive(round_, hole)) for hole, chance in holes)
        return mean(opening, round_) if round_.dealer.owed else after_deal(round_)

    def after_deal(round_):
        if round_.moves == INSURANCE_CHOICE:
            round_ = choose(round_, move_by(policy, round_))
        if peek_ends_round(rules, round_.dealer):
            return round_.net_tenths / BET
        side_bet = settle_insurance(round_.dealer.is_dealt_21) if round_.insured else 0
        return side_bet / BET + player_plays(round_)

    return opening(begin(rules))


def walk_shoe(round_, left, policy=None):
    """The expected net over every order of the cards left, under best play or a policy."""
    return _net([(round_, tuple(left), 1.0)], policy, _dealer_drawing())


def evs_in_shoe(round_, unseen):
    """Each move's ev, trying every unseen card as the hole card that the peek lets pass."""
    cases = [(round_, tuple(unseen), 1.0)]
    if round_.dealer.cards:
        up = Hand("flexible").take(round_.dealer.cards[0])
        cases = [
            (round_._replace(dealer=up.take(hole)), left, chance)
            for hole, left, chance in _draws(tuple(unseen))
            if round_.moves == INSURANCE_CHOICE or not peek_ends_round(round_.rules, up.take(hole))
        ]
    possible = sum(chance for _, _, chance in cases)
    dealer_draws = _dealer_drawing()
    return {move: _net(_after(move, cases), None, dealer_draws) / possible for move in round_.moves}


def _net(cases, policy, dealer_draws):
    """Cases are a round, the cards left and a chance. Those that look alike get the same move."""
    net, look_alike = 0.0, defaultdict(list)
    while cases:
        round_, left, chance = case = cases.pop()
        if round_.moves:
            look_alike[round_.boxes, round_.dealer.cards[:1]].append(case)
        elif round_.due == "player" or round_.dealer.owed:
            cases += [(receive(round_, card), rest, chance * p) for card, rest, p in _draws(left)]
        else:
            net += chance * dealer_draws(round_)(left)
    for alike in look_alike.values():
        sample = alike[0][0]
        moves = [move_by(policy, sample)] if policy else sample.moves
        net += max(_net(_after(move, alike), policy, dealer_draws) for move in moves)
    return net


def _dealer_drawing():
    """For one walk: from a round whose hands are played, to its net as a function of the shoe."""
    draws = cache(_draws)

    def what_counts(round_):
        hands = [(played(hand), len(hand.cards)) for hand in round_.hands]
        return *hands, round_.insured, gist(round_.dealer)

    @remembered(what_counts)
    def net_by_shoe(round_):
        if round_.finished:
            net = round_.net_tenths / BET
            return lambda _: net
        after = cache(lambda card: net_by_shoe(receive(round_, card)))
        return cache(lambda left: sum([p * after(card)(rest) for card, rest, p in draws(left)]))

    return net_by_shoe


def _after(move, cases):
    return [(choose(round_, move), left, chance) for round_, left, chance in cases]


def _draws(left):
    if not (size := sum(left)):
        raise ShoeRanDryError
    return [
        (CARDS[n], (*left[:n], count - 1, *left[n + 1 :]), count / size)
        for n, count in enumerate(left)
        if count
    ]
