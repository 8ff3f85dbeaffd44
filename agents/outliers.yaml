# It changes no asset, so `auto` and `proposes` are alike. `manual` waits for `review scan`.
id: outliers
kind: workflow
role: Finds assets whose share rate is far from their cell's, and says what sets them apart.
autonomy: proposes
read_only: false
max_loops: 3
timeout: 30m
reads: [assets, signals]
writes: [review_items]
accepts: {type: object}
result:
  type: object
  required: [open]
