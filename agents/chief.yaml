id: chief
version: 1
role: Answers the founder's questions about the catalog, and decides what to make next.
provides: view
opening: [view, recall]
tools: [view, recall]
subagents: [commission, exploration, code-exec]
max_loops: 20
max_tokens: 200000
max_output_tokens: 1200
timeout: 10m
parallelism: 4
confidence: 0.6
autonomy: proposes
schedule: "0 9 * * MON"
