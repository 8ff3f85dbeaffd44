id: worker
version: 1
role: Changes files and runs the checks.
max_loops: 1
max_tokens: 50000
max_output_tokens: 1500
timeout: 30m
read_only: false
