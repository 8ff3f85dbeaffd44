romanises: mr
suffixes: sathi chi che cha chya la t madhe
cues:
  filler: sathi saathi aahe ahe aahet ahet madhe chi che cha chya la aaplya* aplya* ajun sanga zale jhale sarvat
  count: kiti ekun
  ask: kay kasa kashi kuthe
  which: konte konti kontya
  calendar: kadhi kevha
  gaps: purese puresa
  most: jast jaast
  least: kami
  make: banva*
  should: pahije havet
  drop: nako
  "no": nahit
  day: divas
  left: urle rahile
