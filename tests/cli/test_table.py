import os
import select
from contextlib import closing

import pytest

from blackjack_client import Client, UnreachableError
from blackjack_service.cli.terminal.narrator import news
from tests.processes import BLACKJACK, free_port, wait_until
from tests.warm.interpreter import fork, server

BET = "Type a bet (Enter for {}), q to leave: "


def test_alone_it_plays_round_after_round(blackjack):
    cards = "10h,6s,9c,10d,Kc, 5h,9s,6c,8d,2c"
    run = blackjack("table", "--cards", cards, typed=b"$25\ns\n\nd\nQ\n")
    assert (run.code, run.err) == (0, "")
    assert run.out == (
        f"\nYou have 1,000 chips. Bet 10 to 500.\n{BET.format(10)}$25\n"
        "\nDealer: 6♠ (6) and one face down\nYou:    10♥ 9♣ (19)\n"
        "What do you do?\nType h to hit, s to stand, d to double: s\n"
        "\nDealer: 6♠ 10♦ K♣ (26)\nYou:    10♥ 9♣ (19), win +25\nYou win 25 chips.\n"
        f"\nYou have 1,025 chips. Bet 10 to 500.\n{BET.format(25)}\n"
        "\nDealer: 9♠ (9) and one face down\nYou:    5♥ 6♣ (11)\n"
        "What do you do?\nType h to hit, s to stand, d to double: d\n"
        "\nDealer: 9♠ 8♦ (17)\nYou:    5♥ 6♣ 2♣ (13), doubled, lose -50\nYou lose 50 chips.\n"
        f"\nYou have 975 chips. Bet 10 to 500.\n{BET.format(25)}Q\n"
        "You leave with 975 chips.\n"
    )


@pytest.mark.parametrize(
    ("arguments", "typed", "says"),
    [
        ("", b"-25\n2,5\n1.5\nq\n", "1.5\nSorry, I did not get that.\n" + BET.format(10) + "q\n"),
        ("", b"1,000\n", "10 to 500"),
        ("--cards A,7,K,4", b"15\n", "You win 22.5 chips.\n\nYou have 1,022.5 chips."),
        ("--cards 10,A,9,K", b"10\ny\n", "insurance +10\nYou break even."),
        ("--cards 10,A,9,K --buy-in 10", b"\n\n", "You have 0 chips, too few to bet.\n"),
        ("--cards 8h,6,8c,10,3h,10c", b"\np\n", "You, hand 1: 8♥ 3♥ (11), in play\n"),
        ("--cards 10,10,6,7", b"\nq\n", "You leave with 990 chips.\n"),
        ("--cards 10,10,10,7", b"\nq\n", "You leave with 1,010 chips.\n"),
        ("--cards 10,10,10,10 --penetration 0", b"\ns\n", "even.\nThe dealer shuffles.\n"),
        ("--preset lab --cards Ah,9c", b"\n11\ny\n", "You:    A♥ 9♣ (20)"),
        ("--preset lab --cards 7,8,9 --hints --review", b"\ny\ny\n", "stand was better, by 0.0255"),
        ("--cards 10,10,6,10 --buy-in 10", b"\ns\n\n", "to leave: \nYou leave with 0 chips.\n"),
        ("--cards 10,10,6,10 --buy-in 50", b"50\ns\n51\nall\n$30\n", "You have 30 chips. Bet"),
        (
            "--max-buy-in 5000",
            b"R 1,500\n",
            "2,500 chips. Bet 10 to 500.\nType a bet (Enter for 10), r to",
        ),
        ("--max-buy-in 5000", b"rebuy\n\nr\n4001\n", "to 4000"),
        ("", b"r\n", "You cannot add any chips now."),
        ("--rule charlie=5 --cards 2,10,2,10,2,2,2", b"\nh\nh\nh\n", "win +10 (5-card Charlie)"),
    ],
    ids=range(17),
)
def test_what_it_says(blackjack, arguments, typed, says):
    run = blackjack("table", *arguments.split(), typed=typed)
    assert (run.code, run.err) == (0, "")
    assert says in run.out


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ("some-id", "--url"),
        (f"some-id --url 127.0.0.1:{free_port()} --seats 2", "its own rules"),
        ("--min-bet 600", "max_bet"),
        ("--name \udcff", "name: "),
    ],
    ids=range(4),
)
def test_a_mistake_gets_one_line(blackjack, arguments, says):
    run = blackjack("table", *arguments.split())
    assert (run.code, run.out, run.err.count("\n")) == (2, "", 1)
    assert says in run.err


def test_on_a_server_it_prints_the_invitation_and_frees_the_seat(blackjack, live):
    run = blackjack("table", "--url", live.url, "--seats", 2)
    _, _, table_id, _, url = run.out.splitlines()[0].partition(": ")[2].split()
    with Client(url) as client:
        table = client.get_table(table_id)
    assert (table.seats, table.players) == (2, [])


def test_joining_takes_a_buy_in_of_your_own(blackjack, live):
    with Client(live.url) as client:
        table = client.open_table()
    assert (
        "You have 250 chips."
        in blackjack("table", table.id, "--url", live.url, "--buy-in", 250).out
    )
    refused = blackjack("table", table.id, "--url", live.url, "--buy-in", 1001)
    assert (refused.code, "from 10 to 1000" in refused.err) == (2, True)


def test_a_name_that_could_mislead_is_shown_with_its_seat(client):
    table = client.open_table(cards=[2] * 5)
    players = [client.join(table, name) for name in ("Ada", "Dealer", "Bo", "bo", None)]
    for player in players:
        client.bet(player, 10)
    told = [line.partition(":")[0] for line in news(players[0], client.get_player(players[0]))]
    assert told[-5:] == ["You", "Dealer (seat 2)", "Bo (seat 3)", "bo (seat 4)", "Seat 5"]


def test_it_follows_a_table_that_a_failover_rolled_back(redis):
    with server(store=redis.url) as service, Client(service.url) as client:
        table = client.open_table("casino", cards=[10, 9, 10, 8], turn_seconds=600)
        with closing(Terminal("table", table.id, "--url", service.url)) as north:
            north.expect("q to leave: ")
            record = redis.client.get(key := f"blackjack:table:{table.id}")
            south = client.join(table, "south")
            north.expect("south sits down")
            client.leave(south)
            north.type("25\n")
            north.expect("What do you do?")
            redis.client.set(key, record)
            redis.client.publish(key, "")
            north.expect("The server has lost its latest changes.")
            north.expect("You have 1,000 chips.")
            north.type("40\ns\n")
            north.expect("You win 40 chips.")


def test_an_outage_costs_no_seat(blackjack, live, monkeypatch):
    def unreachable_once(*_, **__):
        monkeypatch.setattr(Client, "bet", bet)
        raise UnreachableError("No reply")

    bet = Client.bet
    monkeypatch.setattr(Client, "bet", unreachable_once)
    run = blackjack("table", "--url", live.url, "--cards", "A,7,K,4", typed=b"10\n20\n")
    assert "10\nNo reply\n" in run.out
    assert "You have 1,030 chips." in run.out


class Terminal:
    """The command on a terminal of its own."""

    def __init__(self, *arguments):
        self._keys, screen = os.openpty()
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), screen)
        env = os.environ | {"TERM": "xterm"}
        self.process = fork([*BLACKJACK, *arguments], env=env, **streams)
        self._screen, self._shown = screen, b""

    def type(self, keys):
        os.write(self._keys, keys.encode())

    def expect(self, text):
        while text.encode() not in self._shown:
            assert select.select([self._keys], [], [], 30)[0], (text, self._shown.decode())
            self._shown += os.read(self._keys, 1 << 16)
        self._shown = self._shown.partition(text.encode())[2]

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self._keys)
        os.close(self._screen)


@pytest.fixture
def sit_at(live):
    """Joins by the link that the browser shares."""

    def sit(table):
        opened.append(Terminal("table", f"{live.url}/table?id={table.id}", "--name", "north"))
        opened[-1].expect("q to leave: ")
        return opened[-1]

    opened = []
    yield sit
    for terminal in opened:
        terminal.close()


def test_in_company_it_tells_what_the_others_do_even_during_typing(live, sit_at):
    with Client(live.url) as client:
        table = client.open_table(
            "casino", cards=[10, "9h", 10, 10, "7c", 8, "2d"], turn_seconds=600, max_buy_in=2000
        )
        north = sit_at(table)
        north.type("2")
        south = client.join(table, "south")
        north.expect("south sits down, in seat 2.")
        south = client.bet(south, 40)
        north.expect("south bets 40.")
        north.type("5\n")
        north.expect("What do you do? (")
        north.type("s\n")
        north.expect("Waiting for south.")
        south = client.hit(south)
        north.expect("south:  9♥ 7♣ 2♦ (18)")
        client.stand(south)
        north.expect("You win 25 chips.")
        client.rebuy(client.get_player(south), 30)
        north.expect("south rebuys 30.")
        client.leave(south)
        north.expect("south leaves.")
        north.type("q\n")
        north.expect("You leave with 1,025 chips.")
        assert (north.process.wait(30), client.get_table(table).players) == (0, [])


def test_when_the_clock_runs_out_a_half_typed_answer_is_dropped(live, sit_at):
    with Client(live.url) as client:
        table = client.open_table(turn_seconds=1)
        north = sit_at(table)
        north.type("4")
        south = client.bet(client.join(table), 10)
        north.expect("Too late")
        north.expect("You sit out until you bet.")
        client.leave(south)
        north.type("25\n")
        wait_until(lambda: client.get_table(table).player(1).chips < 1000)
        assert client.get_table(table).player(1).chips == 975
