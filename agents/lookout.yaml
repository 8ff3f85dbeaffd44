id: lookout
version: 1
kind: workflow
role: Warns through the webhook when a festival's start date is about to be missed.
reads: [view, briefs]
writes: [alerts]
read_only: false
max_loops: 1
timeout: 5m
autonomy: auto
schedule: "0 9-18 * * *"
