romanises: bn
suffixes: r er te e gulo ta
cues:
  filler: er jonno jonne ache achhe ase amader hoyeche hoeche hocche hobe bolo ar aar ekhon sob sobcheye
  count: koto kota koyta kotogulo mot
  ask: ki kemon kothay
  which: kon
  calendar: kobe
  gaps: jothesto ghatti
  most: beshi
  least: kom
  make: banao banate
  should: dorkar chai
  "no": nei
  day: din
  left: baki
