romanises: te
suffixes: ki ku lo lu
cues:
  filler: ki ku lo kosam unna* undi undha unda mana manaki daggara inka cheppu cheppandi ayyayi ayindi vastundi anni
  count: enni entha enta motham
  ask: ela emiti enti ekkada edi
  calendar: eppudu
  gaps: saripo* saripada
  most: ekkuva
  least: takkuva thakkuva
  make: cheyandi cheyyandi cheyinchandi
  should: kavali
  drop: vaddu
  "no": levu ledu
  day: rojulu
