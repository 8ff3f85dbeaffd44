# It runs inside the import's transaction, and fails or is retried with it.
# `proposes` holds what it finds for review; `manual` runs only with `import --extract`.
id: extract
kind: workflow
role: Fills a missing occasion, deity or locale where an asset's own words make it certain.
autonomy: auto
read_only: false
max_loops: 1
timeout: 2h
reads: [assets, taxonomy]
writes: [assets]
