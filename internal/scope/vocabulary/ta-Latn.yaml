romanises: ta
suffixes: ku kku ukku la il oda
cues:
  filler: ku kku ukku la oda iruk* namma nammakitta kitta innum sollu* aachu achu aagudhu varudhu ellam romba
  count: evlo evvalavu ethana ethanai motham
  ask: enna eppadi epdi enga edhu
  which: endha entha
  calendar: eppo eppa
  gaps: podhuma pothuma pathala
  most: adhigam athigam jaasthi
  least: kammi
  make: pannunga pannu seiyunga
  should: venum
  drop: vendam venam
  "no": illa illai
  day: naal naatkal
