romanises: pa
suffixes: an
cues:
  filler: layi lai da de di vich ch ne han sade saade kol dasso hoye nu hun
  count: kinne kinna kinni
  ask: kiven kithe
  which: kehda kehde kehdi
  calendar: kadon
  gaps: ghaat
  most: vadh
  least: ghatt
  make: banao
  should: chahide
  day: din
  left: baki
