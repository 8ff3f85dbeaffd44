id: consolidation
version: 1
kind: workflow
role: Grades episodes by their verified outcomes, and draws lessons from them.
reads: [briefs, verdicts, scorecards, assets, signals]
writes: [episodes, lessons]
read_only: false
max_loops: 100
max_tokens: 60000
max_output_tokens: 4000
timeout: 10m
autonomy: auto
schedule: "30 2 * * *"
