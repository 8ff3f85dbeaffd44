id: orchestrator
version: 1
role: Directs a worker and a reviewer through a task in a Git work tree.
subagents: [worker, reviewer]
max_loops: 20
max_tokens: 200000
max_output_tokens: 1500
timeout: 2h
parallelism: 1
read_only: true
