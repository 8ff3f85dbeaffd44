romanises: ml
suffixes: inu nu inte il thinu
cues:
  filler: inu nu il und undu undo aanu aano namukku nammude ini parayu aayi kitti
  count: ethra aake motham
  ask: engane enthu evide
  which: ethu
  calendar: eppol eppozha ennanu
  gaps: mathiyo aavashyathinu
  most: kooduthal
  least: kuravu
  make: undakku*
  should: venam
  drop: venda
  "no": illa
  day: divasam
