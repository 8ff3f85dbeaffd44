id: indexer
version: 1
kind: workflow
role: Keeps the search index in step with the catalog.
reads: [assets]
writes: [index]
read_only: false
max_loops: 200
timeout: 30m
autonomy: auto
schedule: "@every 10m"
