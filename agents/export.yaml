# `proposes` holds each export until a person accepts it in `review`; the same command then writes it once.
id: export
kind: workflow
role: Writes briefs, cards, the roadmap, the view or a run's report to a file.
autonomy: auto
max_loops: 1
timeout: 1h
reads: [briefs, assets, view, calendar, runs, relationships]
accepts:
  type: object
  required: [what, format]
