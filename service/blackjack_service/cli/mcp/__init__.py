"""`blackjack mcp`: games for a language model, which chooses nothing but its moves."""
