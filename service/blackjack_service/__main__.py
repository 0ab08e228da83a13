from blackjack_service.cli.main import start

start()
