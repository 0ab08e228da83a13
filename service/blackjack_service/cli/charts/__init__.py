"""Reading charts from files as people keep them.

A file is split into `lines`, and a layout (`grid`, `transposed` or `listing`) finds its cells.
Three grammars read their words (`hands`, `dealer_cards`, `moves`), and `assembly` makes the chart.
"""
