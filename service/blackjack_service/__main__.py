from blackjack_service.cli.main import main

main()
