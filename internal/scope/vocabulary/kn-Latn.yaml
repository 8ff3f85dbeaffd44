romanises: kn
suffixes: ge ke kke alli dalli
cues:
  filler: ge ke alli ide ive idave idhe namma hatra innu heli aagide agide aagive ella
  count: eshtu estu ottu
  ask: hege hegide enu elli
  which: yava yaava
  calendar: yavaga yaavaga
  gaps: saaku sakagutta korate
  most: jaasti hecchu
  least: kadime
  make: maadi madisi
  should: beku
  drop: beda
  "no": illa
  day: dina
