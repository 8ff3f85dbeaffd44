romanises: gu
suffixes: na ni no nu ne ma mate
cues:
  filler: mate che chhe na ni no nu ne ma apda aapna pase haju thaya sauthi
  count: ketla ketlo ketli ketlu
  ask: shu kevo keva kevu
  which: kaya kayi
  calendar: kyare
  gaps: purta khute
  most: vadhu vadhare
  least: ochha ocha
  make: banavo
  should: joie joiye
  "no": nathi
  day: divas
  left: baki
