id: exploration
version: 1
role: Looks at what the cards say or show.
provides: cards
opening: [search]
tools: [view, search, cards, recall]
max_loops: 4
max_tokens: 80000
max_output_tokens: 700
timeout: 5m
parallelism: 3
