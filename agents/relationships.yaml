# `auto` retires duplicates and records translations unasked. `manual` waits for `review scan`.
id: relationships
kind: workflow
role: Finds candidate duplicates and translations, each with its evidence.
autonomy: proposes
read_only: false
max_loops: 3
timeout: 2h
reads: [assets, taxonomy]
writes: [relationships, likeness_keys, review_items, assets]
accepts: {type: object}
result:
  type: object
  required: [open]
