# `proposes` holds each import, with what it would change, until a person accepts it in `review`.
# max_loops is the number of attempts. A refused file is not tried again.
id: ingest
kind: workflow
role: Fingerprints and normalises a file, and commits all of it or none.
autonomy: auto
read_only: false
max_loops: 3
timeout: 2h
reads: [upload_chunks, assets, signals, taxonomy, calendar]
writes: [assets, signals, taxonomy, calendar, imports, dirty_cells, review_items]
accepts:
  type: object
  required: [upload, options]
  properties:
    upload: {type: object, required: [id, name, sha256, size]}
    options: {type: object, required: [kind]}
result:
  type: object
  required: [rows, added, updated, unchanged, skipped]
