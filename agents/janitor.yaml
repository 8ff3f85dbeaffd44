id: janitor
version: 1
kind: workflow
role: Keeps the ledger true to Temporal, and deletes transcripts that are past their retention.
reads: [jobs]
writes: [jobs, briefs, transcripts]
read_only: false
max_loops: 100
timeout: 30m
autonomy: auto
schedule: "@every 30s"
