# `auto` accepts suggested names and likely deliveries unasked. `manual` waits for `review scan`.
id: review
kind: workflow
role: Groups unknown values, waiting signals and likely deliveries into questions for a person.
autonomy: proposes
read_only: false
max_loops: 3
timeout: 30m
reads: [assets, signals, briefs, taxonomy]
writes: [review_items, taxonomy, assets]
accepts: {type: object}
result:
  type: object
  required: [open]
