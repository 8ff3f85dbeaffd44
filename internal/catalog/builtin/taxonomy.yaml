# The built-in taxonomy. A model wrote it, and no native speaker has checked it.
# docs/taxonomy.md explains each field and how to change it with a file of your own.

occasions:
  - id: new-year
    names:
      en: [New Year, New Year's Day, New Year's]
    loose: [Naya Saal]
    fixed: true
    days: 1
    lead_days: 21
    target: 24
    fresh: 12
    reach: 0.8
    locales: [hi, hi-Latn, en, bn, mr, te, ta, gu, kn, ml, pa]
    themes: [blessing, motivation, family, friendship, prosperity, humour]
    tone: Bright and hopeful, for people of every faith.
    motifs: [sunrise, fireworks, flowers, the year's numerals]
    avoid: [alcohol, last year's numerals]

  - id: lohri
    names:
      en: [Lohri]
    days: 1
    lead_days: 21
    target: 16
    fresh: 6
    reach: 0.6
    locales: [pa, hi, hi-Latn, en]
    themes: [family, prosperity, gratitude, blessing]
    tone: Warm and lively, like an evening round the fire.
    motifs: [bonfire, dhol, peanuts and rewri, sugarcane]
    avoid: [Sikh Gurus or sacred symbols, wishes for sons only]

  - id: makar-sankranti
    names:
      en: [Makar Sankranti, Sankranti, Sankranthi, Makara Sankranti, Sankrant, Makar Sankrant, Uttarayan, Poush Sankranti]
    loose: [Maghi]
    days: 1
    lead_days: 21
    target: 20
    fresh: 8
    reach: 0.7
    locales: [hi, te, mr, gu, kn, hi-Latn, en, bn]
    deities: [surya]
    themes: [prosperity, family, gratitude, blessing, nature]
    tone: Sunny and sweet, thankful for the harvest.
    motifs: [kites, til and jaggery sweets, rangoli, sugarcane]
    avoid: [injured birds, one region's customs on another's card]

  - id: pongal
    names:
      en: [Pongal, Thai Pongal, Mattu Pongal, Surya Pongal]
    days: 4
    lead_days: 21
    target: 24
    fresh: 10
    reach: 0.95
    locales: [ta, en]
    deities: [surya]
    themes: [prosperity, gratitude, family, nature, blessing]
    tone: Earthy and thankful to the sun, the cattle and the farmer.
    motifs: [clay pot boiling over, sugarcane, kolam, turmeric plant, decorated cattle]
    avoid: [Hindi greetings, kites as the main image, cattle in distress]

  - id: vasant-panchami
    names:
      en: [Vasant Panchami, Basant Panchami, Saraswati Puja, Vasant Panchmi, Sri Panchami]
    days: 1
    lead_days: 18
    target: 12
    fresh: 5
    reach: 0.45
    locales: [hi, bn, hi-Latn, en, mr, gu, pa]
    deities: [saraswati]
    themes: [wisdom, blessing, devotion, nature]
    tone: Gentle and studious, in the yellow of spring.
    motifs: [veena, white swan, mustard flowers, books]
    avoid: [books on the floor or near feet, black backgrounds]

  - id: republic-day
    names:
      en: [Republic Day, 26 January, 26th January, 26 Jan]
    fixed: true
    days: 1
    lead_days: 18
    target: 16
    fresh: 6
    reach: 0.7
    locales: [hi, hi-Latn, en, bn, mr, te, ta, gu, kn, ml, pa]
    themes: [patriotism, gratitude, motivation]
    tone: Proud and inclusive.
    motifs: [tricolour, Ashoka Chakra, the Constitution, parade]
    avoid: [text over the flag, a flag upside down or on the ground, maps, party symbols]

  - id: maha-shivaratri
    names:
      en: [Maha Shivaratri, Mahashivratri, Shivratri, Shivaratri, Sivarathri, Maha Shivratri]
    days: 1
    lead_days: 21
    target: 20
    fresh: 8
    reach: 0.7
    locales: [hi, hi-Latn, te, kn, ta, mr, gu, en, bn, ml]
    deities: [shiva, parvati]
    themes: [devotion, blessing, wisdom, health]
    tone: Still and reverent, a night of vigil.
    motifs: [lingam, bel leaves, trident and damaru, crescent moon, Kailash]
    avoid: [smoking or bhang, tulsi or ketaki offerings]

  - id: holi
    names:
      en: [Holi, Dhulandi, Dhuleti, Rangwali Holi]
    loose: [Dolyatra, Dol Jatra, Dol Purnima]
    days: 1
    lead_days: 28
    target: 30
    fresh: 12
    reach: 0.9
    locales: [hi, hi-Latn, en, mr, gu, bn, pa, te, kn]
    deities: [krishna]
    themes: [friendship, family, blessing, humour, prosperity]
    tone: Playful and full of colour.
    motifs: [gulal, pichkari, gujiya, dhol]
    avoid: [colour forced on anyone, alcohol or bhang, colour on animals]

  - id: gudi-padwa
    names:
      en: [Gudi Padwa, Gudhi Padwa, Gudhi Padva]
    loose: [Marathi New Year]
    days: 1
    lead_days: 21
    target: 20
    fresh: 8
    reach: 0.9
    locales: [mr, en]
    themes: [prosperity, family, blessing, health]
    tone: Auspicious and proud, a fresh start at home.
    motifs: [gudi with silk and an upturned kalash, neem and mango leaves, rangoli]
    avoid: [a gudi on the ground, Ugadi greetings]

  - id: ugadi
    names:
      en: [Ugadi, Yugadi]
    loose: [Telugu New Year, Kannada New Year]
    days: 1
    lead_days: 21
    target: 20
    fresh: 8
    reach: 0.9
    locales: [te, kn, en]
    themes: [prosperity, family, blessing, nature, wisdom]
    tone: Hopeful, taking the bitter with the sweet.
    motifs: [mango-leaf toran, Ugadi pachadi for Telugu, bevu-bella for Kannada]
    avoid: [the gudi, mixing Telugu and Kannada script]

  - id: eid-al-fitr
    names:
      en: [Eid al-Fitr, Eid ul-Fitr, Eid-ul-Fitar, Ramzan Id, Ramzan Eid, Ramadan Eid, Id-ul-Fitr, Meethi Eid]
    loose: [Eid, Eid Mubarak, Ramzan, Ramzan Id/Eid-ul-Fitar]
    days: 1
    lead_days: 21
    target: 20
    fresh: 8
    reach: 0.3
    locales: [hi, hi-Latn, en, bn, ml, ta, te, kn, mr, gu]
    themes: [blessing, family, gratitude, friendship]
    tone: Gracious and joyful after the month of fasting.
    motifs: [crescent moon, lanterns, mosque silhouette, sheer khurma, geometric patterns]
    avoid: [any depiction of God or a prophet, Quranic verses as ornament, alcohol or pork, a firm date before the moon is sighted]

  - id: ram-navami
    names:
      en: [Ram Navami, Rama Navami, Sri Rama Navami, Ram Navmi]
    days: 1
    lead_days: 21
    target: 16
    fresh: 6
    reach: 0.6
    locales: [hi, hi-Latn, te, mr, kn, gu, en, ta, bn]
    deities: [rama, hanuman]
    themes: [devotion, blessing, wisdom, family]
    tone: Serene and devout.
    motifs: [bow and arrow, Rama with Sita and Lakshmana, cradle, temple lamps]
    avoid: [political slogans, an angry Rama]

  - id: mahavir-jayanti
    names:
      en: [Mahavir Jayanti, Mahaveer Jayanti, Mahavir Janma Kalyanak]
    days: 1
    lead_days: 14
    target: 8
    fresh: 3
    reach: 0.12
    locales: [hi, gu, mr, kn, en, hi-Latn]
    deities: [mahavira]
    themes: [wisdom, devotion, blessing]
    tone: Calm and spare, about non-violence.
    motifs: [Mahavira in meditation, the ahimsa hand, lotus]
    avoid: [the Buddha's image in his place, food or leather, wishes for wealth]

  - id: hanuman-jayanti
    names:
      en: [Hanuman Jayanti, Hanuman Janmotsav]
    days: 1
    lead_days: 18
    target: 16
    fresh: 6
    reach: 0.55
    locales: [hi, hi-Latn, mr, gu, en]
    deities: [hanuman, rama]
    themes: [devotion, motivation, blessing, health]
    tone: Strong and humble.
    motifs: [mace, the Sanjeevani mountain, sindoor orange]
    avoid: [monkey jokes, political slogans]

  - id: baisakhi
    names:
      en: [Baisakhi, Vaisakhi, Khalsa Sajna Divas]
    loose: [Visakhi]
    days: 1
    lead_days: 21
    target: 16
    fresh: 6
    reach: 0.6
    locales: [pa, hi, hi-Latn, en]
    themes: [prosperity, gratitude, family, blessing]
    tone: Joyful for the harvest, respectful of the Khalsa.
    motifs: [golden wheat, dhol, bhangra, gurdwara]
    avoid: [dancing beside sacred symbols, tobacco or alcohol, caricatured turbans]

  - id: puthandu
    names:
      en: [Puthandu, Tamil New Year, Tamil Puthandu, Varusha Pirappu]
    days: 1
    lead_days: 21
    target: 20
    fresh: 8
    reach: 0.85
    locales: [ta, en]
    deities: [murugan, ganesha]
    themes: [prosperity, family, blessing, health]
    tone: Auspicious and homely.
    motifs: [kanni tray with fruit and a mirror, kolam, mango pachadi, neem flowers]
    avoid: [January imagery, Hindi greetings]

  - id: pohela-boishakh
    names:
      en: [Pohela Boishakh, Poila Boishakh, Poila Baisakh, Bengali New Year, Noboborsho, Naba Barsha]
    days: 1
    lead_days: 21
    target: 20
    fresh: 8
    reach: 0.9
    locales: [bn, en]
    themes: [prosperity, family, friendship, blessing]
    tone: Festive and literary, for Bengalis of every faith.
    motifs: [alpona, red and white, sweets, haal khata ledger]
    avoid: [January imagery, the Gregorian year]

  - id: vishu
    names:
      en: [Vishu, Vishu Kani]
    days: 1
    lead_days: 21
    target: 20
    fresh: 8
    reach: 0.85
    locales: [ml, en]
    deities: [krishna]
    themes: [prosperity, blessing, family, nature]
    tone: Golden and quiet, the first sight of the morning.
    motifs: [kanikonna flowers, uruli with fruit, nilavilakku, kaineettam coins]
    avoid: [Onam's pookalam or boats]

  - id: akshaya-tritiya
    names:
      en: [Akshaya Tritiya, Akshay Tritiya, Akha Teej]
    days: 1
    lead_days: 14
    target: 10
    fresh: 4
    reach: 0.35
    locales: [hi, hi-Latn, mr, gu, te, ta, kn, en, bn, ml]
    deities: [lakshmi, vishnu]
    themes: [prosperity, blessing, gratitude]
    tone: Auspicious and generous.
    motifs: [kalash, gold coins, lotus, grain]
    avoid: [sales talk, coins under feet]

  - id: buddha-purnima
    names:
      en: [Buddha Purnima, Buddha Jayanti, Vesak, Buddha Pournima]
    loose: [Buddha Purnima/Vesak]
    days: 1
    lead_days: 14
    target: 10
    fresh: 4
    reach: 0.25
    locales: [hi, mr, en, hi-Latn, bn]
    deities: [buddha]
    themes: [wisdom, blessing, devotion, nature]
    tone: Peaceful and uncluttered.
    motifs: [Bodhi tree, full moon, lotus, dharma wheel]
    avoid: [the Buddha's head as ornament, invented quotations, wishes for wealth]

  - id: eid-al-adha
    names:
      en: [Eid al-Adha, Bakrid, Eid ul-Adha, Bakra Eid, Bakri Eid, Bakr Eid, Id-ul-Zuha, Eid ul-Azha]
    loose: [Bakrid/Eid ul-Adha]
    days: 1
    lead_days: 21
    target: 14
    fresh: 6
    reach: 0.25
    locales: [hi, hi-Latn, en, bn, ml, ta, te, kn, mr, gu]
    themes: [blessing, family, gratitude, devotion]
    tone: Dignified, about faith and sharing.
    motifs: [crescent moon, mosque silhouette, lanterns, a shared meal]
    avoid: [slaughter or blood, cattle, any depiction of God or a prophet, a firm date before the moon is sighted]

  - id: rath-yatra
    names:
      en: [Rath Yatra, Ratha Yatra, Jagannath Rath Yatra]
    days: 1
    lead_days: 14
    target: 10
    fresh: 4
    reach: 0.3
    locales: [bn, hi, gu, en, hi-Latn]
    deities: [jagannath]
    themes: [devotion, blessing, family]
    tone: Jubilant and devout.
    motifs: [three chariots, Jagannath with Balabhadra and Subhadra, ropes, the Puri temple]
    avoid: [redrawing the deities with human features]

  - id: guru-purnima
    names:
      en: [Guru Purnima, Guru Poornima, Vyasa Purnima]
    days: 1
    lead_days: 14
    target: 12
    fresh: 5
    reach: 0.45
    locales: [hi, mr, hi-Latn, gu, te, kn, en]
    deities: [sai-baba]
    themes: [gratitude, wisdom, devotion, blessing]
    tone: Humble and grateful to a teacher.
    motifs: [full moon, padukas, lamp, manuscript]
    avoid: [living godmen, jokes about teachers]

  - id: independence-day
    names:
      en: [Independence Day, 15 August, 15th August, 15 Aug]
    fixed: true
    days: 1
    lead_days: 21
    target: 20
    fresh: 8
    reach: 0.8
    locales: [hi, hi-Latn, en, bn, mr, te, ta, gu, kn, ml, pa]
    themes: [patriotism, gratitude, motivation]
    tone: Proud and grateful, for every Indian.
    motifs: [tricolour, Red Fort, kites, doves]
    avoid: [text over the flag, a flag upside down or on the ground, maps, party symbols]

  - id: onam
    names:
      en: [Onam, Thiruvonam]
    days: 1
    lead_days: 28
    target: 24
    fresh: 10
    reach: 0.95
    locales: [ml, en]
    themes: [prosperity, family, gratitude, nature, friendship]
    tone: Abundant and welcoming, for Malayalis of every faith.
    motifs: [pookalam, sadya on a banana leaf, snake boat, King Mahabali]
    avoid: [Vamana's foot on Mahabali, calling it Vamana Jayanti]

  - id: raksha-bandhan
    names:
      en: [Raksha Bandhan, Rakhi, Rakhi Purnima]
    days: 1
    lead_days: 21
    target: 24
    fresh: 10
    reach: 0.8
    locales: [hi, hi-Latn, en, mr, gu, pa, bn, te, kn]
    themes: [family, blessing, gratitude, humour]
    tone: Affectionate, between brother and sister.
    motifs: [rakhi, puja thali, sweets]
    avoid: [romance, a helpless sister]

  - id: janmashtami
    names:
      en: [Janmashtami, Krishna Janmashtami, Gokulashtami, Krishna Jayanti, Krishnashtami, Ashtami Rohini]
    days: 1
    lead_days: 21
    target: 20
    fresh: 8
    reach: 0.75
    locales: [hi, hi-Latn, gu, mr, en, bn, te, ta, kn, ml]
    deities: [krishna]
    themes: [devotion, blessing, wisdom, family]
    tone: Tender and joyful.
    motifs: [flute, peacock feather, butter pot, cradle]
    avoid: [suggestive scenes]

  - id: ganesh-chaturthi
    names:
      en: [Ganesh Chaturthi, Vinayaka Chaturthi, Vinayaka Chathurthi, Vinayak Chathurthi, Ganesh Chathurthi, Vinayaka Chavithi, Vinayagar Chaturthi, Ganeshotsav, Ganesh Utsav]
    loose: [Ganesh Chathurthi/Vinayak Chathurthi]
    days: 10
    lead_days: 28
    target: 24
    fresh: 10
    reach: 0.8
    locales: [mr, hi, te, kn, ta, gu, hi-Latn, en]
    deities: [ganesha]
    themes: [blessing, devotion, prosperity, wisdom, family]
    tone: Jubilant, welcoming a beloved guest.
    motifs: [modak, hibiscus and durva grass, the mouse, dhol-tasha]
    avoid: [broken or discarded idols, the moon, tulsi offerings]

  - id: gandhi-jayanti
    names:
      en: [Gandhi Jayanti, Mahatma Gandhi Jayanti]
    fixed: true
    days: 1
    lead_days: 14
    target: 8
    fresh: 3
    reach: 0.3
    locales: [hi, en, gu, hi-Latn, mr, bn, ta, te, kn, ml, pa]
    themes: [wisdom, patriotism, motivation, gratitude]
    tone: Simple and reflective.
    motifs: [charkha, round spectacles, khadi]
    avoid: [invented quotations, banknotes, party symbols]

  - id: navratri
    names:
      en: [Navratri, Navaratri, Sharad Navratri, Navratra, Navarathri, First Day of Sharad Navratri]
    days: 9
    lead_days: 28
    target: 27
    fresh: 12
    reach: 0.8
    locales: [hi, gu, hi-Latn, mr, en, te, kn, ta, ml, pa]
    deities: [durga, lakshmi, saraswati]
    themes: [devotion, blessing, prosperity, family, health]
    tone: Vivid and devout, over nine nights.
    motifs: [garba and dandiya, kalash, the nine colours, golu steps in the south]
    avoid: [meat or alcohol, the goddess made glamorous]

  - id: durga-puja
    names:
      en: [Durga Puja, Durga Pujo, Durgotsav, Sharodiya, First Day of Durga Puja Festivities]
    loose: [Pujo]
    days: 5
    lead_days: 28
    target: 24
    fresh: 10
    reach: 0.7
    locales: [bn, en, hi, hi-Latn]
    deities: [durga]
    themes: [devotion, family, blessing, friendship]
    tone: A homecoming, grand and tender.
    motifs: [dhak drums, kash flowers, dhunuchi, shiuli, the goddess's eyes]
    avoid: [garba, immersion scenes before Dashami]

  - id: dussehra
    names:
      en: [Dussehra, Dasara, Vijayadashami, Dussera, Dashera, Vijaya Dashami, Bijoya Dashami]
    days: 1
    lead_days: 21
    target: 20
    fresh: 8
    reach: 0.75
    locales: [hi, hi-Latn, kn, te, mr, en, gu, bn, ta, ml, pa]
    deities: [rama, durga]
    themes: [blessing, motivation, prosperity, wisdom]
    tone: Triumphant, good over evil.
    motifs: [bow and arrow, marigolds, apta leaves for Marathi, Mysuru palace for Kannada]
    avoid: [gore, a burning Ravana on Tamil cards]

  - id: karwa-chauth
    names:
      en: [Karwa Chauth, Karva Chauth, Karaka Chaturthi, Karaka Chathurthi]
    days: 1
    lead_days: 14
    target: 12
    fresh: 5
    reach: 0.4
    locales: [hi, hi-Latn, pa, en]
    deities: [parvati]
    themes: [family, blessing, health, devotion]
    tone: Loving and graceful.
    motifs: [moon through a sieve, karwa pot, mehndi]
    avoid: [jokes about fasting or wives, white or black dress]

  - id: dhanteras
    names:
      en: [Dhanteras, Dhantrayodashi, Dhanatrayodashi]
    days: 1
    lead_days: 21
    target: 16
    fresh: 6
    reach: 0.65
    locales: [hi, hi-Latn, gu, mr, en, bn, pa]
    deities: [lakshmi, ganesha]
    themes: [prosperity, health, blessing]
    tone: Gleaming and auspicious.
    motifs: [gold coins, brass vessels, diyas, kalash]
    avoid: [sales talk, gambling]

  - id: diwali
    names:
      en: [Diwali, Deepavali, Deepawali, Dipawali, Divali]
    loose: [Diwali/Deepavali, Diwali/Lakshmi Puja]
    days: 2
    lead_days: 35
    target: 40
    fresh: 16
    reach: 1
    locales: [hi, hi-Latn, en, bn, mr, te, ta, gu, kn, ml, pa]
    deities: [lakshmi, ganesha, rama]
    themes: [prosperity, blessing, family, friendship, gratitude]
    tone: Radiant and generous.
    motifs: [diyas, rangoli, lanterns, sweets]
    avoid: [deities on firecrackers, gambling, Rama's return on southern cards]

  - id: naraka-chaturdashi
    names:
      en: [Naraka Chaturdashi, Naraka Chaturdasi, Narak Chaturdashi, Choti Diwali, Chhoti Diwali, Kali Chaudas, Roop Chaudas]
    days: 1
    lead_days: 18
    target: 8
    fresh: 3
    reach: 0.35
    locales: [hi, mr, kn, te, gu, hi-Latn, en]
    deities: [krishna, kali]
    themes: [blessing, health, family]
    tone: A clean dawn, light after darkness.
    motifs: [oil lamps at dawn, ubtan, rangoli]
    avoid: [gore, pictures of hell]

  - id: bhai-dooj
    names:
      en: [Bhai Dooj, Bhai Duj, Bhaiya Dooj, Bhau Beej, Bhai Phonta, Bhai Bij]
    days: 1
    lead_days: 18
    target: 12
    fresh: 5
    reach: 0.5
    locales: [hi, hi-Latn, mr, bn, gu, en]
    themes: [family, blessing, health, humour]
    tone: Fond, a sister's wish for a long life.
    motifs: [tilak, aarti thali, sweets]
    avoid: [a rakhi, romance]

  - id: chhath
    names:
      en: [Chhath, Chhath Puja, Chhat Puja, Surya Sashthi, Chhath Parv]
    days: 1
    lead_days: 21
    target: 16
    fresh: 6
    reach: 0.4
    locales: [hi, hi-Latn, en]
    deities: [surya]
    themes: [devotion, gratitude, family, health, nature]
    tone: Austere and luminous.
    motifs: [offering to the sun from a river, bamboo soop, thekua, sugarcane]
    avoid: [footwear near offerings, dirty water, priests]

  - id: guru-nanak-jayanti
    names:
      en: [Guru Nanak Jayanti, Gurpurab, Gurupurab, Guru Nanak Gurpurab, Guru Nanak's Birthday]
    loose: [Prakash Parv, Prakash Purab]
    days: 1
    lead_days: 21
    target: 16
    fresh: 6
    reach: 0.45
    locales: [pa, hi, hi-Latn, en]
    deities: [guru-nanak]
    themes: [wisdom, blessing, devotion, gratitude]
    tone: Reverent and plain, about oneness and service.
    motifs: [Ik Onkar, a lit gurdwara, langar]
    avoid: [idols or aarti plates, altered Gurbani, uncovered heads, an actor or cartoon as the Guru]

  - id: christmas
    names:
      en: [Christmas, Xmas, Christmas Day]
    loose: [X-mas, Bada Din]
    fixed: true
    days: 1
    lead_days: 28
    target: 20
    fresh: 8
    reach: 0.5
    locales: [en, ml, hi, hi-Latn, ta, te, bn, kn, mr]
    themes: [blessing, family, friendship, gratitude, humour]
    tone: Warm and peaceful.
    motifs: [paper star, crib, tree, candles, plum cake]
    avoid: [the crucifixion, jokes about the Nativity, alcohol]

  - id: good-morning
    names:
      en: [Good Morning, Suprabhat, Suprabhatam, Shubh Prabhat]
    loose: [gm, morning]
    undated: true
    days: 1
    lead_days: 7
    target: 40
    fresh: 10
    reach: 0.9
    locales: [hi, hi-Latn, en, bn, mr, te, ta, gu, kn, ml, pa]
    deities: [ganesha, krishna, shiva, hanuman, lakshmi, rama, sai-baba, murugan, vitthal, ayyappa, surya, vishnu]
    themes: [blessing, motivation, devotion, wisdom, nature, health, friendship]
    tone: Fresh and kind, short enough to read at a glance.
    motifs: [sunrise, flowers, tea, birds]
    avoid: [threats of bad luck unless forwarded, medical claims]

  - id: good-night
    names:
      en: [Good Night, Shubh Ratri]
    loose: [gn, night]
    undated: true
    days: 1
    lead_days: 7
    target: 20
    fresh: 5
    reach: 0.5
    locales: [hi, hi-Latn, en, bn, mr, te, ta, gu, kn, ml, pa]
    deities: [krishna, shiva]
    themes: [blessing, gratitude, nature, wisdom, friendship]
    tone: Soft and restful.
    motifs: [moon, stars, a small lamp]
    avoid: [threats of bad luck unless forwarded, anything that reads as a condolence]

locales:
  - id: en
    names:
      en: [English]
    script: Latin
    reach: 0.5

  - id: hi
    names:
      en: [Hindi]
    script: Devanagari
    regions: [IN-UP, IN-BR, IN-MP, IN-RJ, IN-DL, IN-HR, IN-JH, IN-CG, IN-UK, IN-HP]
    reach: 1

  - id: hi-Latn
    names:
      en: [Hinglish, Roman Hindi, Romanised Hindi, Romanized Hindi, Hindi in Roman script, Hindi in Latin script, Hindi in English letters, Hindi Latin]
    script: Latin
    regions: [IN-DL, IN-UP]
    reach: 0.5

  - id: bn
    names:
      en: [Bengali, Bangla]
    loose: [Bengal]
    script: Bengali
    regions: [IN-WB, IN-TR]
    reach: 0.45

  - id: ta
    names:
      en: [Tamil, Thamizh, Tamizh]
    loose: [Tamil Nadu]
    script: Tamil
    regions: [IN-TN, IN-PY]
    reach: 0.4

  - id: te
    names:
      en: [Telugu, Telegu]
    loose: [Andhra, Andhra Pradesh, Telangana]
    script: Telugu
    regions: [IN-AP, IN-TS]
    reach: 0.4

  - id: mr
    names:
      en: [Marathi]
    loose: [Maharashtra]
    script: Devanagari
    regions: [IN-MH]
    reach: 0.42

  - id: gu
    names:
      en: [Gujarati, Gujrati]
    loose: [Gujarat]
    script: Gujarati
    regions: [IN-GJ]
    reach: 0.33

  - id: kn
    names:
      en: [Kannada]
    loose: [Karnataka]
    script: Kannada
    regions: [IN-KA]
    reach: 0.3

  - id: ml
    names:
      en: [Malayalam]
    loose: [Kerala, Malayali]
    script: Malayalam
    regions: [IN-KL]
    reach: 0.27

  - id: pa
    names:
      en: [Punjabi, Panjabi]
    loose: [Punjab, Gurmukhi]
    script: Gurmukhi
    regions: [IN-PB, IN-CH]
    reach: 0.25

deities:
  - id: ganesha
    names:
      en: [Ganesha, Ganesh, Ganpati, Ganapati, Ganapathi, Vinayaka, Vinayagar, Pillaiyar, Ganpati Bappa]
    loose: [Bappa]

  - id: shiva
    names:
      en: [Shiva, Shiv, Siva, Mahadev, Bholenath, Mahakal, Nataraja, Sivan]
    loose: [Shankar, Bhole Baba, शंकर]

  - id: parvati
    names:
      en: [Parvati, Parvathi]
    loose: [Gauri, Uma]

  - id: krishna
    names:
      en: [Krishna, Kanha, Kanhaiya, Radha Krishna, Radhe Krishna, Laddu Gopal, Guruvayurappan]
    loose: [Gopal, Govinda, Kannan]

  - id: rama
    names:
      en: [Rama, Shri Ram, Sri Ram, Shree Ram, Lord Ram, Sita Ram, Siya Ram, Ram Lalla, Ramachandra]
    loose: [Ram, Ramar]

  - id: hanuman
    names:
      en: [Hanuman, Bajrangbali, Bajrang Bali, Anjaneya, Anjaneyar]
    loose: [Maruti]

  - id: vishnu
    names:
      en: [Vishnu, Narayana, Venkateswara, Perumal]
    loose: [Balaji, Narayan]

  - id: lakshmi
    names:
      en: [Lakshmi, Laxmi, Mahalakshmi, Mahalaxmi]

  - id: durga
    names:
      en: [Durga, Sherawali, Ambe Maa, Mata Rani]

  - id: kali
    names:
      en: [Kali, Maa Kali, Kali Maa, Kali Mata, Goddess Kali, Mahakali]
    loose: [Kali, काली, কালী, ਕਾਲੀ, કાળી]
    locales: [bn, hi, hi-Latn, gu, en]

  - id: saraswati
    names:
      en: [Saraswati, Sarasvati, Saraswathi]

  - id: murugan
    names:
      en: [Murugan, Muruga, Kartikeya, Karthikeya, Subrahmanya, Skanda]
    locales: [ta, ml, te, kn, en]

  - id: ayyappa
    names:
      en: [Ayyappa, Ayyappan, Manikandan]
    locales: [ml, ta, te, kn, en]

  - id: surya
    names:
      en: [Surya, Surya Dev, Sun God, Surya Bhagwan]
    loose: [सूर्य, সূর্য, સૂર્ય, ಸೂರ್ಯ, సూర్యుడు, சூரியன், സൂര്യൻ]

  - id: jagannath
    names:
      en: [Jagannath, Jagannatha]
    locales: [bn, hi, hi-Latn, gu, en]

  - id: vitthal
    names:
      en: [Vitthal, Vithoba, Vitthala, Pandurang, Panduranga]
    locales: [mr, kn]

  - id: sai-baba
    names:
      en: [Sai Baba, Shirdi Sai, Shirdi Sai Baba, Sai Ram, Sainath]
    loose: [Sai]
    locales: [hi, hi-Latn, mr, te, ta, kn, gu, en]

  - id: buddha
    names:
      en: [Buddha, Gautam Buddha, Gautama Buddha]

  - id: mahavira
    names:
      en: [Mahavira, Mahavir, Mahaveer, Mahavir Swami]
    loose: [Mahavir, Mahaveer, महावीर]

  - id: guru-nanak
    names:
      en: [Guru Nanak, Guru Nanak Dev, Baba Nanak, Nanak]
    locales: [pa, hi, hi-Latn, en]

themes:
  - id: blessing
    names:
      en: [Blessing, Blessings]
    loose: [bless, blessed]

  - id: prosperity
    names:
      en: [Prosperity, Wealth]
    loose: [prosperous]

  - id: family
    names:
      en: [Family]
    loose: [families]

  - id: devotion
    names:
      en: [Devotion, Devotional, Bhakti]

  - id: gratitude
    names:
      en: [Gratitude, Thankfulness]
    loose: [thank you, thankful, grateful]

  - id: wisdom
    names:
      en: [Wisdom]
    loose: [wise]

  - id: motivation
    names:
      en: [Motivation, Motivational, Inspirational, Inspiration]
    loose: [inspiring, motivating]

  - id: health
    names:
      en: [Health, Wellness, Wellbeing]
    loose: [healthy]

  - id: nature
    names:
      en: [Nature]

  - id: patriotism
    names:
      en: [Patriotism, Patriotic]

  - id: friendship
    names:
      en: [Friendship]

  - id: humour
    names:
      en: [Humour, Humor, Funny, Humorous]
    loose: [joke, jokes, comedy]

never:
  - id: other-faiths
    occasions: [eid-al-fitr, eid-al-adha, christmas]
    deities: ["*"]
    reason: A card for Eid or Christmas carries no deity or figure of another faith.
  - id: national-days
    occasions: [republic-day, independence-day, gandhi-jayanti]
    deities: ["*"]
    reason: A national day belongs to every faith, so its cards carry no deity.
  - id: sacred-humour
    deities: ["*"]
    themes: [humour]
    reason: A deity or revered figure is never the subject of a joke.
  - id: solemn-days
    occasions: [maha-shivaratri, ram-navami, hanuman-jayanti, mahavir-jayanti, buddha-purnima, guru-nanak-jayanti, guru-purnima, eid-al-adha, chhath, rath-yatra, gandhi-jayanti, republic-day, independence-day]
    themes: [humour]
    reason: The day is kept with reverence, and a joke would offend.
  - id: sikh-days
    occasions: [guru-nanak-jayanti, baisakhi]
    deities: ["*"]
    except: [guru-nanak]
    reason: Sikhs do not worship deities, so none belongs on a card for a Sikh day.
  - id: guru-nanak-elsewhere
    occasions: ["*"]
    deities: [guru-nanak]
    except: [guru-nanak-jayanti, baisakhi, guru-purnima, new-year, good-morning, good-night]
    reason: Guru Nanak is not shown as a figure of another faith's festival.
  - id: jain-days
    occasions: [mahavir-jayanti]
    deities: ["*"]
    except: [mahavira]
    reason: Mahavir Jayanti honours Mahavira alone.
  - id: buddhist-days
    occasions: [buddha-purnima]
    deities: ["*"]
    except: [buddha]
    reason: Buddha Purnima honours the Buddha alone.
