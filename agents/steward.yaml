id: steward
version: 1
kind: workflow
role: Keeps the Catalog View in step with the catalog.
reads: [assets, signals]
writes: [view]
read_only: false
max_loops: 100
timeout: 30m
autonomy: auto
schedule: "@every 45s"
