id: reviewer
version: 1
role: Inspects the work tree and reports faults, changing nothing.
max_loops: 1
max_tokens: 50000
max_output_tokens: 1500
timeout: 15m
read_only: true
