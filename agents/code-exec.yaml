id: code-exec
version: 1
role: Computes trends, correlations and intervals.
provides: analysis
tools: [script]
catalog: [cells, assets, signals, calendar, search]
max_loops: 4
max_tokens: 80000
max_output_tokens: 2000
timeout: 5m
