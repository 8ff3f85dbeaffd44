# The built-in taxonomy. A model wrote it, and no native speaker has checked it.
# docs/taxonomy.md explains each field and how to change it with a file of your own.

occasions:
  - id: new-year
    names:
      en: [New Year, New Year's Day, New Year's]
      hi-Latn: [Naya Saal, Nav Varsh]
      hi: [नया साल, नव वर्ष, नए साल, नये साल, न्यू ईयर]
      bn: [ইংরেজি নববর্ষ, নতুন বছর, নিউ ইয়ার]
      ta: [ஆங்கிலப் புத்தாண்டு, புத்தாண்டு]
      te: [నూతన సంవత్సరం, కొత్త సంవత్సరం, నూతన సంవత్సర]
      mr: [नवीन वर्ष, नववर्ष]
      gu: [નવું વર્ષ, ન્યૂ યર]
      kn: [ಹೊಸ ವರ್ಷ]
      ml: [പുതുവത്സരം, പുതുവർഷം]
      pa: [ਨਵਾਂ ਸਾਲ, ਨਵੇਂ ਸਾਲ]
    loose: [Naya Saal, naye saal, புத்தாண்டு, નવું વર્ષ]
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
      hi-Latn: [Lohri]
      hi: [लोहड़ी, लोहरी]
      bn: [লোহরি]
      ta: [லோஹ்ரி]
      te: [లోహ్రీ]
      mr: [लोहरी]
      gu: [લોહરી]
      kn: [ಲೋಹ್ರಿ]
      ml: [ലോഹ്രി]
      pa: [ਲੋਹੜੀ]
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
      hi-Latn: [Makar Sankranti]
      hi: [मकर संक्रांति, संक्रांति, मकर संक्रान्ति, उत्तरायण]
      bn: [মকর সংক্রান্তি, পৌষ সংক্রান্তি]
      ta: [மகர சங்கராந்தி, சங்கராந்தி]
      te: [సంక్రాంతి, మకర సంక్రాంతి]
      mr: [मकर संक्रांत, संक्रांत, मकर संक्रांती]
      gu: [ઉત્તરાયણ, મકરસંક્રાંતિ]
      kn: [ಮಕರ ಸಂಕ್ರಾಂತಿ, ಸಂಕ್ರಾಂತಿ]
      ml: [മകര സംക്രാന്തി]
      pa: [ਮਕਰ ਸੰਕ੍ਰਾਂਤੀ, ਮਾਘੀ]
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
      hi-Latn: [Pongal]
      hi: [पोंगल]
      bn: [পোঙ্গল]
      ta: [பொங்கல், தைப்பொங்கல், மாட்டுப் பொங்கல்]
      te: [పొంగల్]
      mr: [पोंगल]
      gu: [પોંગલ]
      kn: [ಪೊಂಗಲ್]
      ml: [പൊങ്കൽ]
      pa: [ਪੋਂਗਲ]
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
      hi-Latn: [Basant Panchami]
      hi: [बसंत पंचमी, वसंत पंचमी, सरस्वती पूजा]
      bn: [সরস্বতী পুজো, সরস্বতী পূজা, বসন্ত পঞ্চমী]
      ta: [வசந்த பஞ்சமி]
      te: [వసంత పంచమి]
      mr: [वसंत पंचमी]
      gu: [વસંત પંચમી]
      kn: [ವಸಂತ ಪಂಚಮಿ]
      ml: [വസന്ത പഞ്ചമി]
      pa: [ਬਸੰਤ ਪੰਚਮੀ]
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
      hi-Latn: [Gantantra Diwas]
      hi: [गणतंत्र दिवस, 26 जनवरी]
      bn: [প্রজাতন্ত্র দিবস, সাধারণতন্ত্র দিবস]
      ta: [குடியரசு தினம், குடியரசு தின, குடியரசு நாள்]
      te: [గణతంత్ర దినోత్సవం]
      mr: [प्रजासत्ताक दिन]
      gu: [પ્રજાસત્તાક દિન, પ્રજાસત્તાક દિવસ]
      kn: [ಗಣರಾಜ್ಯೋತ್ಸವ]
      ml: [റിപ്പബ്ലിക് ദിനം]
      pa: [ਗਣਤੰਤਰ ਦਿਵਸ]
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
      hi-Latn: [Mahashivratri]
      hi: [महाशिवरात्रि, शिवरात्रि]
      bn: [মহাশিবরাত্রি, শিবরাত্রি]
      ta: [மகா சிவராத்திரி, சிவராத்திரி]
      te: [మహా శివరాత్రి, శివరాత్రి]
      mr: [महाशिवरात्री, शिवरात्री]
      gu: [મહાશિવરાત્રી, શિવરાત્રી]
      kn: [ಮಹಾ ಶಿವರಾತ್ರಿ, ಶಿವರಾತ್ರಿ]
      ml: [മഹാശിവരാത്രി, ശിവരാത്രി]
      pa: [ਮਹਾਂ ਸ਼ਿਵਰਾਤਰੀ, ਸ਼ਿਵਰਾਤਰੀ]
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
      hi-Latn: [Holi]
      hi: [होली, धुलेंडी]
      bn: [দোলযাত্রা, হোলি, দোল পূর্ণিমা]
      ta: [ஹோலி]
      te: [హోలీ, హోళీ]
      mr: [होळी, धुळवड, धूलिवंदन]
      gu: [હોળી, ધુળેટી]
      kn: [ಹೋಳಿ]
      ml: [ഹോളി]
      pa: [ਹੋਲੀ]
    loose: [Dolyatra, Dol Jatra, Dol Purnima, দোল]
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
      hi-Latn: [Gudi Padwa]
      hi: [गुड़ी पड़वा]
      bn: [গুড়ি পড়ওয়া]
      ta: [குடி பட்வா]
      te: [గుడి పడ్వా]
      mr: [गुढीपाडवा]
      gu: [ગુડી પડવો]
      kn: [ಗುಡಿ ಪಾಡ್ವ]
      ml: [ഗുഡി പഡ്വ]
      pa: [ਗੁੜੀ ਪੜਵਾ]
    loose: [Marathi New Year, गुढीपाडव्या, पाडवा]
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
      hi-Latn: [Ugadi]
      hi: [उगादी, युगादि]
      bn: [উগাদি]
      ta: [யுகாதி, உகாதி]
      te: [ఉగాది]
      mr: [उगादी]
      gu: [ઉગાદી]
      kn: [ಯುಗಾದಿ, ಉಗಾದಿ]
      ml: [ഉഗാദി]
      pa: [ਉਗਾਦੀ]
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
      hi-Latn: [Eid ul-Fitr]
      hi: [ईद-उल-फ़ितर, मीठी ईद]
      bn: [ঈদুল ফিতর, ঈদ-উল-ফিতর]
      ta: [ரம்ஜான், ஈகைத் திருநாள், நோன்புப் பெருநாள்]
      te: [రంజాన్, ఈద్-ఉల్-ఫితర్]
      mr: [रमजान ईद]
      gu: [રમજાન ઈદ]
      kn: [ರಂಜಾನ್, ಈದ್-ಉಲ್-ಫಿತರ್]
      ml: [ചെറിയ പെരുന്നാൾ, ഈദുൽ ഫിത്തർ]
      pa: [ਈਦ-ਉਲ-ਫ਼ਿਤਰ]
    loose: [Eid, Eid Mubarak, Ramzan, Ramzan Id/Eid-ul-Fitar, ईद, ঈদ, ஈத், ఈద్, ઈદ, ಈದ್, ഈദ്, ਈਦ]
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
      hi-Latn: [Ram Navami]
      hi: [राम नवमी]
      bn: [রাম নবমী]
      ta: [ராம நவமி, ஸ்ரீ ராம நவமி]
      te: [శ్రీరామ నవమి, రామ నవమి]
      mr: [राम नवमी]
      gu: [રામ નવમી]
      kn: [ಶ್ರೀ ರಾಮ ನವಮಿ, ರಾಮ ನವಮಿ]
      ml: [ശ്രീരാമ നവമി, രാമ നവമി]
      pa: [ਰਾਮ ਨੌਮੀ]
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
      hi-Latn: [Mahavir Jayanti]
      hi: [महावीर जयंती]
      bn: [মহাবীর জয়ন্তী]
      ta: [மகாவீர் ஜெயந்தி]
      te: [మహావీర్ జయంతి]
      mr: [महावीर जयंती]
      gu: [મહાવીર જયંતિ]
      kn: [ಮಹಾವೀರ ಜಯಂತಿ]
      ml: [മഹാവീർ ജയന്തി]
      pa: [ਮਹਾਵੀਰ ਜਯੰਤੀ]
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
      hi-Latn: [Hanuman Jayanti]
      hi: [हनुमान जयंती, हनुमान जन्मोत्सव]
      bn: [হনুমান জয়ন্তী]
      ta: [அனுமன் ஜெயந்தி]
      te: [హనుమాన్ జయంతి]
      mr: [हनुमान जयंती]
      gu: [હનુમાન જયંતિ]
      kn: [ಹನುಮ ಜಯಂತಿ]
      ml: [ഹനുമാൻ ജയന്തി]
      pa: [ਹਨੂੰਮਾਨ ਜਯੰਤੀ]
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
      hi-Latn: [Baisakhi]
      hi: [बैसाखी, वैसाखी]
      bn: [বৈশাখী]
      ta: [பைசாகி, வைசாகி]
      te: [బైసాఖీ, వైశాఖి]
      mr: [बैसाखी, वैशाखी]
      gu: [બૈસાખી, વૈશાખી]
      kn: [ಬೈಸಾಖಿ, ವೈಶಾಖಿ]
      ml: [ബൈശാഖി, വൈശാഖി]
      pa: [ਵਿਸਾਖੀ, ਵੈਸਾਖੀ]
    loose: [Visakhi, Punjabi New Year, বৈশাখী]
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
      hi-Latn: [Puthandu]
      hi: [पुथांडु, तमिल नव वर्ष]
      bn: [পুথান্ডু]
      ta: [தமிழ்ப் புத்தாண்டு, தமிழ் புத்தாண்டு, சித்திரைத் திருநாள், வருஷப் பிறப்பு]
      te: [పుత్తాండు]
      mr: [पुथंडू]
      gu: [પુથાંડુ]
      kn: [ಪುತ್ತಾಂಡು]
      ml: [പുത്താണ്ട്]
      pa: [ਪੁਥਾਂਡੂ]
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
      hi-Latn: [Pohela Boishakh]
      hi: [पोइला बोइशाख, बंगाली नव वर्ष]
      bn: [পয়লা বৈশাখ, পহেলা বৈশাখ, নববর্ষ, বাংলা নববর্ষ]
      ta: [பொஹேலா பொய்ஷாக்]
      te: [పొహెలా బొయిషాఖ్]
      mr: [पोहेला बैशाख]
      gu: [પોહેલા બોઈશાખ]
      kn: [ಪೊಹೆಲಾ ಬೊಯಿಶಾಖ್]
      ml: [പൊഹേല ബൊയ്ശാഖ്]
      pa: [ਪੋਹੇਲਾ ਬੋਇਸ਼ਾਖ]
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
      hi-Latn: [Vishu]
      hi: [विषु, विशु]
      bn: [বিষু]
      ta: [விஷு]
      te: [విషు]
      mr: [विषू]
      gu: [વિષુ]
      kn: [ವಿಷು]
      ml: [വിഷു, വിഷുക്കണി]
      pa: [ਵਿਸ਼ੂ]
    loose: [Malayalam New Year]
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
      hi-Latn: [Akshaya Tritiya]
      hi: [अक्षय तृतीया, आखा तीज]
      bn: [অক্ষয় তৃতীয়া]
      ta: [அட்சய திருதியை]
      te: [అక్షయ తృతీయ]
      mr: [अक्षय्य तृतीया]
      gu: [અખાત્રીજ, અક્ષય તૃતીયા]
      kn: [ಅಕ್ಷಯ ತೃತೀಯ]
      ml: [അക്ഷയ തൃതീയ]
      pa: [ਅਕਸ਼ੈ ਤ੍ਰਿਤੀਆ]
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
      hi-Latn: [Buddha Purnima]
      hi: [बुद्ध पूर्णिमा, बुद्ध जयंती]
      bn: [বুদ্ধ পূর্ণিমা]
      ta: [புத்த பூர்ணிமா]
      te: [బుద్ధ పూర్ణిమ]
      mr: [बुद्ध पौर्णिमा]
      gu: [બુદ્ધ પૂર્ણિમા]
      kn: [ಬುದ್ಧ ಪೂರ್ಣಿಮೆ]
      ml: [ബുദ്ധ പൂർണിമ]
      pa: [ਬੁੱਧ ਪੂਰਨਿਮਾ]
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
      hi-Latn: [Bakrid]
      hi: [बकरीद, ईद-उल-अज़हा, बकरा ईद]
      bn: [ঈদুল আজহা, বকরি ঈদ, কোরবানির ঈদ]
      ta: [பக்ரீத், தியாகத் திருநாள்]
      te: [బక్రీద్]
      mr: [बकरी ईद]
      gu: [બકરી ઈદ]
      kn: [ಬಕ್ರೀದ್]
      ml: [ബലിപെരുന്നാൾ, ബക്രീദ്]
      pa: [ਬਕਰੀਦ]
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
      hi-Latn: [Rath Yatra]
      hi: [रथ यात्रा]
      bn: [রথযাত্রা]
      ta: [ரத யாத்திரை]
      te: [రథ యాత్ర]
      mr: [रथयात्रा]
      gu: [રથયાત્રા]
      kn: [ರಥ ಯಾತ್ರೆ]
      ml: [രഥയാത്ര]
      pa: [ਰੱਥ ਯਾਤਰਾ]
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
      hi-Latn: [Guru Purnima]
      hi: [गुरु पूर्णिमा]
      bn: [গুরু পূর্ণিমা]
      ta: [குரு பூர்ணிமா]
      te: [గురు పౌర్ణమి, గురు పూర్ణిమ]
      mr: [गुरुपौर्णिमा]
      gu: [ગુરુ પૂર્ણિમા]
      kn: [ಗುರು ಪೂರ್ಣಿಮೆ]
      ml: [ഗുരു പൂർണിമ]
      pa: [ਗੁਰੂ ਪੂਰਨਿਮਾ]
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
      hi-Latn: [Swatantrata Diwas]
      hi: [स्वतंत्रता दिवस, 15 अगस्त]
      bn: [স্বাধীনতা দিবস]
      ta: [சுதந்திர தினம், சுதந்திர தின]
      te: [స్వాతంత్ర్య దినోత్సవం]
      mr: [स्वातंत्र्य दिन]
      gu: [સ્વાતંત્ર્ય દિન, સ્વતંત્રતા દિવસ]
      kn: [ಸ್ವಾತಂತ್ರ್ಯ ದಿನಾಚರಣೆ, ಸ್ವಾತಂತ್ರ್ಯ ದಿನ]
      ml: [സ്വാതന്ത്ര്യദിനം]
      pa: [ਸੁਤੰਤਰਤਾ ਦਿਵਸ, ਆਜ਼ਾਦੀ ਦਿਹਾੜਾ]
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
      hi-Latn: [Onam]
      hi: [ओणम]
      bn: [ওনাম]
      ta: [ஓணம்]
      te: [ఓణం]
      mr: [ओणम]
      gu: [ઓણમ]
      kn: [ಓಣಂ]
      ml: [ഓണം, തിരുവോണം, ഓണാശംസകൾ]
      pa: [ਓਣਮ]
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
      hi-Latn: [Raksha Bandhan]
      hi: [रक्षाबंधन, राखी]
      bn: [রাখি বন্ধন, রাখি পূর্ণিমা, রাখী]
      ta: [ரக்ஷா பந்தன்]
      te: [రాఖీ పౌర్ణమి, రక్షా బంధన్, రాఖీ]
      mr: [रक्षाबंधन, राखी पौर्णिमा]
      gu: [રક્ષાબંધન]
      kn: [ರಕ್ಷಾ ಬಂಧನ]
      ml: [രക്ഷാബന്ധൻ]
      pa: [ਰੱਖੜੀ]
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
      hi-Latn: [Janmashtami]
      hi: [जन्माष्टमी, कृष्ण जन्माष्टमी]
      bn: [জন্মাষ্টমী]
      ta: [கிருஷ்ண ஜெயந்தி, கோகுலாஷ்டமி]
      te: [కృష్ణాష్టమి, జన్మాష్టమి]
      mr: [गोकुळाष्टमी]
      gu: [જન્માષ્ટમી]
      kn: [ಕೃಷ್ಣ ಜನ್ಮಾಷ್ಟಮಿ, ಜನ್ಮಾಷ್ಟಮಿ]
      ml: [ശ്രീകൃഷ്ണ ജയന്തി, അഷ്ടമി രോഹിണി]
      pa: [ਜਨਮ ਅਸ਼ਟਮੀ]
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
      hi-Latn: [Ganesh Chaturthi]
      hi: [गणेश चतुर्थी]
      bn: [গণেশ চতুর্থী]
      ta: [விநாயகர் சதுர்த்தி, பிள்ளையார் சதுர்த்தி]
      te: [వినాయక చవితి]
      mr: [गणेश चतुर्थी, गणेशोत्सव]
      gu: [ગણેશ ચતુર્થી]
      kn: [ಗಣೇಶ ಚತುರ್ಥಿ, ಗಣೇಶ ಹಬ್ಬ]
      ml: [വിനായക ചതുർത്ഥി]
      pa: [ਗਣੇਸ਼ ਚਤੁਰਥੀ]
    loose: [Ganesh Chathurthi/Vinayak Chathurthi, Ganpati festival, Ganesh festival]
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
      hi-Latn: [Gandhi Jayanti]
      hi: [गांधी जयंती]
      bn: [গান্ধী জয়ন্তী]
      ta: [காந்தி ஜெயந்தி]
      te: [గాంధీ జయంతి]
      mr: [गांधी जयंती]
      gu: [ગાંધી જયંતિ]
      kn: [ಗಾಂಧಿ ಜಯಂತಿ]
      ml: [ഗാന്ധി ജയന്തി]
      pa: [ਗਾਂਧੀ ਜਯੰਤੀ]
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
      hi-Latn: [Navratri]
      hi: [नवरात्रि, नवरात्र, नवरात्री]
      bn: [নবরাত্রি]
      ta: [நவராத்திரி]
      te: [నవరాత్రి, నవరాత్రులు]
      mr: [नवरात्र, नवरात्रोत्सव]
      gu: [નવરાત્રી, નવરાત્રિ, નોરતા]
      kn: [ನವರಾತ್ರಿ]
      ml: [നവരാത്രി]
      pa: [ਨਰਾਤੇ, ਨਵਰਾਤਰੀ]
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
      hi-Latn: [Durga Puja]
      hi: [दुर्गा पूजा]
      bn: [দুর্গাপূজা, দুর্গাপুজো, দুর্গোৎসব, শারদীয়া]
      ta: [துர்கா பூஜை]
      te: [దుర్గా పూజ]
      mr: [दुर्गा पूजा]
      gu: [દુર્ગા પૂજા]
      kn: [ದುರ್ಗಾ ಪೂಜೆ]
      ml: [ദുർഗാ പൂജ]
      pa: [ਦੁਰਗਾ ਪੂਜਾ]
    loose: [Pujo, পুজো]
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
      hi-Latn: [Dussehra]
      hi: [दशहरा, विजयादशमी, दशहरे]
      bn: [বিজয়া দশমী, দশেরা]
      ta: [விஜயதசமி, தசரா]
      te: [దసరా, విజయదశమి]
      mr: [दसरा, विजयादशमी]
      gu: [દશેરા]
      kn: [ದಸರಾ, ವಿಜಯದಶಮಿ]
      ml: [വിജയദശമി, ദസറ]
      pa: [ਦੁਸਹਿਰਾ]
    loose: [दसऱ्या]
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
      hi-Latn: [Karwa Chauth]
      hi: [करवा चौथ]
      bn: [করবা চৌথ]
      ta: [கர்வா சௌத்]
      te: [కర్వా చౌత్]
      mr: [करवा चौथ]
      gu: [કરવા ચોથ]
      kn: [ಕರ್ವಾ ಚೌತ್]
      ml: [കർവാ ചൗഥ്]
      pa: [ਕਰਵਾ ਚੌਥ]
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
      hi-Latn: [Dhanteras]
      hi: [धनतेरस]
      bn: [ধনতেরাস]
      ta: [தந்தேராஸ்]
      te: [ధన త్రయోదశి]
      mr: [धनत्रयोदशी]
      gu: [ધનતેરસ]
      kn: [ಧನ ತ್ರಯೋದಶಿ]
      ml: [ധൻതേരസ്]
      pa: [ਧਨਤੇਰਸ]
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
      hi-Latn: [Diwali]
      hi: [दिवाली, दीपावली, दीवाली]
      bn: [দীপাবলি, দেওয়ালি, দিওয়ালি]
      ta: [தீபாவளி]
      te: [దీపావళి]
      mr: [दिवाळी, दीपावली]
      gu: [દિવાળી]
      kn: [ದೀಪಾವಳಿ]
      ml: [ദീപാവലി]
      pa: [ਦੀਵਾਲੀ, ਦਿਵਾਲੀ]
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
      hi-Latn: [Chhoti Diwali]
      hi: [नरक चतुर्दशी, छोटी दिवाली, रूप चौदस]
      bn: [ভূত চতুর্দশী, নরক চতুর্দশী]
      ta: [நரக சதுர்த்தசி]
      te: [నరక చతుర్దశి]
      mr: [नरक चतुर्दशी]
      gu: [કાળી ચૌદશ]
      kn: [ನರಕ ಚತುರ್ದಶಿ]
      ml: [നരക ചതുർദശി]
      pa: [ਛੋਟੀ ਦੀਵਾਲੀ]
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
      hi-Latn: [Bhai Dooj]
      hi: [भाई दूज, भैया दूज]
      bn: [ভাইফোঁটা]
      ta: [பாய் தூஜ்]
      te: [భాయ్ దూజ్]
      mr: [भाऊबीज]
      gu: [ભાઈબીજ]
      kn: [ಭಾಯಿ ದೂಜ್]
      ml: [ഭായ് ദൂജ്]
      pa: [ਭਾਈ ਦੂਜ]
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
      hi-Latn: [Chhath Puja]
      hi: [छठ पूजा, छठ, छठ पर्व]
      bn: [ছট পূজা, ছট পুজো]
      ta: [சத் பூஜை]
      te: [ఛఠ్ పూజ]
      mr: [छठ पूजा]
      gu: [છઠ પૂજા]
      kn: [ಛಠ್ ಪೂಜೆ]
      ml: [ഛഠ് പൂജ]
      pa: [ਛਠ ਪੂਜਾ]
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
      hi-Latn: [Guru Nanak Jayanti]
      hi: [गुरु नानक जयंती, गुरुपर्व, गुरपुरब]
      bn: [গুরু নানক জয়ন্তী]
      ta: [குரு நானக் ஜெயந்தி]
      te: [గురు నానక్ జయంతి]
      mr: [गुरु नानक जयंती]
      gu: [ગુરુ નાનક જયંતિ]
      kn: [ಗುರು ನಾನಕ್ ಜಯಂತಿ]
      ml: [ഗുരു നാനാക്ക് ജയന്തി]
      pa: [ਗੁਰੂ ਨਾਨਕ ਗੁਰਪੁਰਬ, ਗੁਰਪੁਰਬ, ਗੁਰੂ ਨਾਨਕ ਜਯੰਤੀ]
    loose: [Prakash Parv, Prakash Purab, Parkash Gurpurab Sri Guru Nanak Dev Sahib Ji, Gurpurab, Gurupurab, ਗੁਰਪੁਰਬ]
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
      hi-Latn: [Christmas]
      hi: [क्रिसमस]
      bn: [বড়দিন, ক্রিসমাস]
      ta: [கிறிஸ்துமஸ்]
      te: [క్రిస్మస్]
      mr: [नाताळ, ख्रिसमस]
      gu: [નાતાલ, ક્રિસમસ]
      kn: [ಕ್ರಿಸ್ಮಸ್]
      ml: [ക്രിസ്മസ്, ക്രിസ്തുമസ്]
      pa: [ਕ੍ਰਿਸਮਸ]
    loose: [X-mas, Bada Din, बड़ा दिन]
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
      hi-Latn: [Suprabhat]
      hi: [सुप्रभात, शुभ प्रभात, गुड मॉर्निंग]
      bn: [সুপ্রভাত, শুভ সকাল]
      ta: [காலை வணக்கம்]
      te: [శుభోదయం]
      mr: [शुभ सकाळ, सुप्रभात]
      gu: [સુપ્રભાત, શુભ સવાર]
      kn: [ಶುಭೋದಯ]
      ml: [സുപ്രഭാതം]
      pa: [ਸ਼ੁਭ ਸਵੇਰ]
    loose: [gm, morning cards, morning wishes, morning messages]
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
      hi-Latn: [Shubh Ratri]
      hi: [शुभ रात्रि, गुड नाइट]
      bn: [শুভ রাত্রি]
      ta: [இரவு வணக்கம்]
      te: [శుభ రాత్రి]
      mr: [शुभ रात्री]
      gu: [શુભ રાત્રિ]
      kn: [ಶುಭ ರಾತ್ರಿ]
      ml: [ശുഭരാത്രി]
      pa: [ਸ਼ੁਭ ਰਾਤ]
    loose: [gn, night cards, night wishes, night messages]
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
      hi-Latn: [English, Angrezi]
      hi: [अंग्रेज़ी, इंग्लिश]
      bn: [ইংরেজি]
      ta: [ஆங்கிலம்]
      te: [ఇంగ్లీష్, ఆంగ్లం]
      mr: [इंग्रजी]
      gu: [અંગ્રેજી]
      kn: [ಇಂಗ್ಲಿಷ್]
      ml: [ഇംഗ്ലീഷ്]
      pa: [ਅੰਗਰੇਜ਼ੀ]
    script: Latin
    reach: 0.5

  - id: hi
    names:
      en: [Hindi]
      hi-Latn: [Hindi]
      hi: [हिंदी, हिन्दी]
      bn: [হিন্দি]
      ta: [இந்தி, ஹிந்தி]
      te: [హిందీ]
      mr: [हिंदी]
      gu: [હિન્દી]
      kn: [ಹಿಂದಿ]
      ml: [ഹിന്ദി]
      pa: [ਹਿੰਦੀ]
    script: Devanagari
    regions: [IN-UP, IN-BR, IN-MP, IN-RJ, IN-DL, IN-HR, IN-JH, IN-CG, IN-UK, IN-HP]
    reach: 1

  - id: hi-Latn
    names:
      en: [Hinglish, Roman Hindi, Romanised Hindi, Romanized Hindi, Hindi in Roman script, Hindi in Latin script, Hindi in English letters, Hindi Latin]
      hi-Latn: [Hinglish]
      hi: [हिंग्लिश]
      bn: [হিংলিশ]
      ta: [ஹிங்கிலிஷ்]
      te: [హింగ్లిష్]
      mr: [हिंग्लिश]
      gu: [હિંગ્લિશ]
      kn: [ಹಿಂಗ್ಲಿಷ್]
      ml: [ഹിംഗ്ലിഷ്]
      pa: [ਹਿੰਗਲਿਸ਼]
    script: Latin
    regions: [IN-DL, IN-UP]
    reach: 0.5

  - id: bn
    names:
      en: [Bengali, Bangla]
      hi-Latn: [Bengali, Bangali]
      hi: [बंगाली, बांग्ला]
      bn: [বাংলা]
      ta: [வங்காளம், பெங்காலி]
      te: [బెంగాలీ]
      mr: [बंगाली]
      gu: [બંગાળી]
      kn: [ಬಂಗಾಳಿ]
      ml: [ബംഗാളി]
      pa: [ਬੰਗਾਲੀ]
    loose: [Bengal]
    script: Bengali
    regions: [IN-WB, IN-TR]
    endings: [র, ের, তে]
    reach: 0.45

  - id: ta
    names:
      en: [Tamil, Thamizh, Tamizh]
      hi-Latn: [Tamil]
      hi: [तमिल]
      bn: [তামিল]
      ta: [தமிழ்]
      te: [తమిళం]
      mr: [तमिळ]
      gu: [તમિલ]
      kn: [ತಮಿಳು]
      ml: [തമിഴ്]
      pa: [ਤਮਿਲ]
    loose: [Tamil Nadu]
    script: Tamil
    regions: [IN-TN, IN-PY]
    endings: [க்கு, த், ப், ச், க்]
    reach: 0.4

  - id: te
    names:
      en: [Telugu, Telegu]
      hi-Latn: [Telugu]
      hi: [तेलुगु, तेलुगू]
      bn: [তেলুগু]
      ta: [தெலுங்கு]
      te: [తెలుగు]
      mr: [तेलुगू]
      gu: [તેલુગુ]
      kn: [ತೆಲುಗು]
      ml: [തെലുങ്ക്]
      pa: [ਤੇਲਗੂ]
    loose: [Andhra, Andhra Pradesh, Telangana]
    script: Telugu
    regions: [IN-AP, IN-TS]
    endings: [కి, కు]
    reach: 0.4

  - id: mr
    names:
      en: [Marathi]
      hi-Latn: [Marathi]
      hi: [मराठी]
      bn: [মারাঠি]
      ta: [மராத்தி]
      te: [మరాఠీ]
      mr: [मराठी]
      gu: [મરાઠી]
      kn: [ಮರಾಠಿ]
      ml: [മറാഠി]
      pa: [ਮਰਾਠੀ]
    loose: [Maharashtra]
    script: Devanagari
    regions: [IN-MH]
    endings: [ची, चे, चा, च्या, ाची, ाचे, ाचा, ाच्या, निमित्त, ानिमित्त, साठी]
    reach: 0.42

  - id: gu
    names:
      en: [Gujarati, Gujrati]
      hi-Latn: [Gujarati]
      hi: [गुजराती]
      bn: [গুজরাটি]
      ta: [குஜராத்தி]
      te: [గుజరాతీ]
      mr: [गुजराती]
      gu: [ગુજરાતી]
      kn: [ಗುಜರಾತಿ]
      ml: [ഗുജറാത്തി]
      pa: [ਗੁਜਰਾਤੀ]
    loose: [Gujarat]
    script: Gujarati
    regions: [IN-GJ]
    endings: [ની, નો, નું, ના, જી]
    reach: 0.33

  - id: kn
    names:
      en: [Kannada]
      hi-Latn: [Kannada]
      hi: [कन्नड़]
      bn: [কন্নড়]
      ta: [கன்னடம்]
      te: [కన్నడ]
      mr: [कन्नड]
      gu: [કન્નડ]
      kn: [ಕನ್ನಡ]
      ml: [കന്നഡ]
      pa: [ਕੰਨੜ]
    loose: [Karnataka]
    script: Kannada
    regions: [IN-KA]
    endings: [ಯ, ದ, ಗೆ]
    reach: 0.3

  - id: ml
    names:
      en: [Malayalam]
      hi-Latn: [Malayalam]
      hi: [मलयालम]
      bn: [মালয়ালম]
      ta: [மலையாளம்]
      te: [మలయాళం]
      mr: [मल्याळम]
      gu: [મલયાલમ]
      kn: [ಮಲಯಾಳಂ]
      ml: [മലയാളം]
      pa: [ਮਲਿਆਲਮ]
    loose: [Kerala, Malayali]
    script: Malayalam
    regions: [IN-KL]
    endings: [യുടെ, ക്ക്]
    reach: 0.27

  - id: pa
    names:
      en: [Punjabi, Panjabi]
      hi-Latn: [Punjabi]
      hi: [पंजाबी]
      bn: [পাঞ্জাবি]
      ta: [பஞ்சாபி]
      te: [పంజాబీ]
      mr: [पंजाबी]
      gu: [પંજાબી]
      kn: [ಪಂಜಾಬಿ]
      ml: [പഞ്ചാബി]
      pa: [ਪੰਜਾਬੀ]
    loose: [Punjab, Gurmukhi]
    script: Gurmukhi
    regions: [IN-PB, IN-CH]
    reach: 0.25

deities:
  - id: ganesha
    names:
      en: [Ganesha, Ganesh, Ganpati, Ganapati, Ganapathi, Vinayaka, Vinayagar, Pillaiyar, Ganpati Bappa]
      hi-Latn: [Ganesh]
      hi: [गणेश, गणपति, विनायक]
      bn: [গণেশ]
      ta: [விநாயகர், பிள்ளையார், கணபதி]
      te: [వినాయకుడు, గణేశుడు, గణపతి]
      mr: [गणपती, गणराय, गजानन, गणपती बाप्पा]
      gu: [ગણેશ, ગણપતિ]
      kn: [ಗಣೇಶ, ಗಣಪತಿ]
      ml: [ഗണപതി]
      pa: [ਗਣੇਸ਼]
    loose: [Bappa, बाप्पा]

  - id: shiva
    names:
      en: [Shiva, Shiv, Siva, Mahadev, Bholenath, Mahakal, Nataraja, Sivan]
      hi-Latn: [Shiv]
      hi: [शिव, महादेव, भोलेनाथ, महाकाल]
      bn: [শিব, মহাদেব]
      ta: [சிவன், சிவபெருமான்]
      te: [శివుడు, శివ]
      mr: [महादेव, शिव]
      gu: [શિવ, મહાદેવ]
      kn: [ಶಿವ]
      ml: [ശിവൻ]
      pa: [ਸ਼ਿਵ]
    loose: [Shankar, Bhole Baba, शंकर]

  - id: parvati
    names:
      en: [Parvati, Parvathi]
      hi-Latn: [Parvati]
      hi: [पार्वती]
      bn: [পার্বতী]
      ta: [பார்வதி]
      te: [పార్వతి]
      mr: [पार्वती]
      gu: [પાર્વતી]
      kn: [ಪಾರ್ವತಿ]
      ml: [പാർവതി]
      pa: [ਪਾਰਵਤੀ]
    loose: [Gauri, Uma]

  - id: krishna
    names:
      en: [Krishna, Kanha, Kanhaiya, Radha Krishna, Radhe Krishna, Laddu Gopal, Guruvayurappan]
      hi-Latn: [Krishna]
      hi: [कृष्ण, श्रीकृष्ण, कान्हा, राधा कृष्ण]
      bn: [কৃষ্ণ, শ্রীকৃষ্ণ]
      ta: [கிருஷ்ணர், கண்ணன்]
      te: [కృష్ణుడు, కృష్ణ]
      mr: [श्रीकृष्ण]
      gu: [કૃષ્ણ, શ્રીકૃષ્ણ]
      kn: [ಕೃಷ್ಣ]
      ml: [കൃഷ്ണൻ, ശ്രീകൃഷ്ണൻ, ഗുരുവായൂരപ്പൻ]
      pa: [ਕ੍ਰਿਸ਼ਨ]
    loose: [Gopal, Govinda, Kannan]

  - id: rama
    names:
      en: [Rama, Shri Ram, Sri Ram, Shree Ram, Lord Ram, Sita Ram, Siya Ram, Ram Lalla, Ramachandra]
      hi-Latn: [Shri Ram]
      hi: [श्री राम, राम, सियाराम]
      bn: [রাম]
      ta: [ராமர்]
      te: [శ్రీరాముడు, రాముడు]
      mr: [श्रीराम, रामचंद्र]
      gu: [શ્રી રામ, રામ]
      kn: [ಶ್ರೀರಾಮ, ರಾಮ]
      ml: [ശ്രീരാമൻ]
      pa: [ਸ਼੍ਰੀ ਰਾਮ]
    loose: [Ram, Ramar]

  - id: hanuman
    names:
      en: [Hanuman, Bajrangbali, Bajrang Bali, Anjaneya, Anjaneyar]
      hi-Latn: [Hanuman]
      hi: [हनुमान, बजरंगबली]
      bn: [হনুমান]
      ta: [அனுமன், ஆஞ்சநேயர்]
      te: [హనుమంతుడు, ఆంజనేయుడు, హనుమాన్]
      mr: [हनुमान, मारुती, हनुमंत]
      gu: [હનુમાન]
      kn: [ಹನುಮಂತ, ಆಂಜನೇಯ]
      ml: [ഹനുമാൻ]
      pa: [ਹਨੂੰਮਾਨ]
    loose: [Maruti]

  - id: vishnu
    names:
      en: [Vishnu, Narayana, Venkateswara, Perumal]
      hi-Latn: [Vishnu]
      hi: [विष्णु]
      bn: [বিষ্ণু]
      ta: [விஷ்ணு, பெருமாள், திருமால்]
      te: [విష్ణువు, వేంకటేశ్వర]
      mr: [विष्णू]
      gu: [વિષ્ણુ]
      kn: [ವಿಷ್ಣು]
      ml: [വിഷ്ണു, മഹാവിഷ്ണു]
      pa: [ਵਿਸ਼ਨੂੰ]
    loose: [Balaji, Narayan]

  - id: lakshmi
    names:
      en: [Lakshmi, Laxmi, Mahalakshmi, Mahalaxmi]
      hi-Latn: [Lakshmi]
      hi: [लक्ष्मी, महालक्ष्मी]
      bn: [লক্ষ্মী]
      ta: [லட்சுமி, மகாலட்சுமி]
      te: [లక్ష్మీ దేవి, లక్ష్మి, లక్ష్మీ]
      mr: [लक्ष्मी]
      gu: [લક્ષ્મી]
      kn: [ಲಕ್ಷ್ಮಿ]
      ml: [ലക്ഷ്മി]
      pa: [ਲਕਸ਼ਮੀ, ਲੱਛਮੀ]

  - id: durga
    names:
      en: [Durga, Sherawali, Ambe Maa, Mata Rani]
      hi-Latn: [Durga]
      hi: [दुर्गा, शेरावाली, माता रानी]
      bn: [দুর্গা]
      ta: [துர்கை, துர்க்கை]
      te: [దుర్గ, దుర్గమ్మ]
      mr: [दुर्गा]
      gu: [દુર્ગા, અંબે મા]
      kn: [ದುರ್ಗೆ, ದುರ್ಗಾ]
      ml: [ദുർഗ]
      pa: [ਦੁਰਗਾ]

  - id: kali
    names:
      en: [Kali, Maa Kali, Kali Maa, Kali Mata, Goddess Kali, Mahakali]
      hi-Latn: [Maa Kali]
      hi: [माँ काली, काली माँ, काली माता, महाकाली]
      bn: [মা কালী, কালী]
      ta: [காளி]
      te: [కాళీ మాత, కాళి]
      mr: [कालीमाता]
      gu: [મહાકાળી]
      kn: [ಕಾಳಿ]
      ml: [കാളി, ഭദ്രകാളി]
      pa: [ਕਾਲੀ ਮਾਤਾ]
    loose: [Kali, काली, কালী, ਕਾਲੀ, કાળી]
    locales: [bn, hi, hi-Latn, gu, en]

  - id: saraswati
    names:
      en: [Saraswati, Sarasvati, Saraswathi]
      hi-Latn: [Saraswati]
      hi: [सरस्वती]
      bn: [সরস্বতী]
      ta: [சரஸ்வதி]
      te: [సరస్వతి]
      mr: [सरस्वती]
      gu: [સરસ્વતી]
      kn: [ಸರಸ್ವತಿ]
      ml: [സരസ്വതി]
      pa: [ਸਰਸਵਤੀ]

  - id: murugan
    names:
      en: [Murugan, Muruga, Kartikeya, Karthikeya, Subrahmanya, Skanda]
      hi-Latn: [Murugan]
      hi: [मुरुगन, कार्तिकेय]
      bn: [কার্তিকেয়]
      ta: [முருகன், முருகர், கந்தன், முருகா]
      te: [సుబ్రహ్మణ్య స్వామి, మురుగన్]
      mr: [कार्तिकेय]
      gu: [કાર્તિકેય]
      kn: [ಸುಬ್ರಹ್ಮಣ್ಯ]
      ml: [മുരുകൻ]
      pa: [ਕਾਰਤੀਕੇਯ]
    locales: [ta, ml, te, kn, en]

  - id: ayyappa
    names:
      en: [Ayyappa, Ayyappan, Manikandan]
      hi-Latn: [Ayyappa]
      hi: [अय्यप्पा]
      bn: [আয়াপ্পা]
      ta: [ஐயப்பன்]
      te: [అయ్యప్ప]
      mr: [अय्यप्पा]
      gu: [અયપ્પા]
      kn: [ಅಯ್ಯಪ್ಪ]
      ml: [അയ്യപ്പൻ]
      pa: [ਅਯੱਪਾ]
    locales: [ml, ta, te, kn, en]

  - id: surya
    names:
      en: [Surya, Surya Dev, Sun God, Surya Bhagwan]
      hi-Latn: [Surya Dev]
      hi: [सूर्य देव]
      bn: [সূর্যদেব]
      ta: [சூரிய பகவான்]
      te: [సూర్య భగవానుడు]
      mr: [सूर्यदेव]
      gu: [સૂર્યદેવ]
      kn: [ಸೂರ್ಯ ದೇವ]
      ml: [സൂര്യദേവൻ]
      pa: [ਸੂਰਜ ਦੇਵਤਾ]
    loose: [सूर्य, সূর্য, સૂર્ય, ಸೂರ್ಯ, సూర్యుడు, சூரியன், സൂര്യൻ]

  - id: jagannath
    names:
      en: [Jagannath, Jagannatha]
      hi-Latn: [Jagannath]
      hi: [जगन्नाथ]
      bn: [জগন্নাথ]
      ta: [ஜகந்நாதர்]
      te: [జగన్నాథుడు]
      mr: [जगन्नाथ]
      gu: [જગન્નાથ]
      kn: [ಜಗನ್ನಾಥ]
      ml: [ജഗന്നാഥൻ]
      pa: [ਜਗਨਨਾਥ]
    locales: [bn, hi, hi-Latn, gu, en]

  - id: vitthal
    names:
      en: [Vitthal, Vithoba, Vitthala, Pandurang, Panduranga]
      hi-Latn: [Vitthal]
      hi: [विट्ठल]
      bn: [বিঠ্ঠল]
      ta: [விட்டலர், பாண்டுரங்கன்]
      te: [విఠలుడు, పాండురంగడు]
      mr: [विठ्ठल, विठोबा, पांडुरंग]
      gu: [વિઠ્ઠલ]
      kn: [ವಿಠ್ಠಲ, ಪಾಂಡುರಂಗ]
      ml: [വിഠലൻ]
      pa: [ਵਿੱਠਲ]
    locales: [mr, kn]

  - id: sai-baba
    names:
      en: [Sai Baba, Shirdi Sai, Shirdi Sai Baba, Sai Ram, Sainath]
      hi-Latn: [Sai Baba]
      hi: [साईं बाबा, साई बाबा, साईं राम]
      bn: [সাঁই বাবা]
      ta: [சாய் பாபா]
      te: [సాయిబాబా]
      mr: [साईबाबा, साईनाथ]
      gu: [સાંઈ બાબા]
      kn: [ಸಾಯಿಬಾಬಾ]
      ml: [സായി ബാബ]
      pa: [ਸਾਈਂ ਬਾਬਾ]
    loose: [Sai, साईं, साई]
    locales: [hi, hi-Latn, mr, te, ta, kn, gu, en]

  - id: buddha
    names:
      en: [Buddha, Gautam Buddha, Gautama Buddha]
      hi-Latn: [Buddha]
      hi: [बुद्ध, गौतम बुद्ध]
      bn: [বুদ্ধ]
      ta: [புத்தர்]
      te: [బుద్ధుడు]
      mr: [गौतम बुद्ध]
      gu: [બુદ્ધ]
      kn: [ಬುದ್ಧ]
      ml: [ബുദ്ധൻ]
      pa: [ਮਹਾਤਮਾ ਬੁੱਧ]

  - id: mahavira
    names:
      en: [Mahavira, Mahavir, Mahaveer, Mahavir Swami]
      hi-Latn: [Bhagwan Mahavir]
      hi: [भगवान महावीर, महावीर स्वामी]
      bn: [মহাবীর]
      ta: [மகாவீரர்]
      te: [మహావీరుడు]
      mr: [भगवान महावीर]
      gu: [મહાવીર સ્વામી, મહાવીર]
      kn: [ಮಹಾವೀರ]
      ml: [മഹാവീരൻ]
      pa: [ਭਗਵਾਨ ਮਹਾਵੀਰ]
    loose: [Mahavir, Mahaveer, महावीर]

  - id: guru-nanak
    names:
      en: [Guru Nanak, Guru Nanak Dev, Baba Nanak, Nanak]
      hi-Latn: [Guru Nanak]
      hi: [गुरु नानक, गुरु नानक देव]
      bn: [গুরু নানক]
      ta: [குரு நானக்]
      te: [గురు నానక్]
      mr: [गुरु नानक]
      gu: [ગુરુ નાનક]
      kn: [ಗುರು ನಾನಕ್]
      ml: [ഗുരു നാനാക്ക്]
      pa: [ਗੁਰੂ ਨਾਨਕ ਦੇਵ ਜੀ, ਗੁਰੂ ਨਾਨਕ, ਗੁਰੂ ਨਾਨਕ ਦੇਵ, ਬਾਬਾ ਨਾਨਕ]
    locales: [pa, hi, hi-Latn, en]

themes:
  - id: blessing
    names:
      en: [Blessing, Blessings]
      hi-Latn: [Aashirwad]
      hi: [आशीर्वाद, आशीष]
      bn: [আশীর্বাদ]
      ta: [ஆசீர்வாதம், ஆசி]
      te: [ఆశీర్వాదం, ఆశీస్సులు]
      mr: [आशीर्वाद]
      gu: [આશીર્વાદ]
      kn: [ಆಶೀರ್ವಾದ]
      ml: [അനുഗ്രഹം]
      pa: [ਅਸੀਸ, ਆਸ਼ੀਰਵਾਦ]
    loose: [bless, blessed]

  - id: prosperity
    names:
      en: [Prosperity, Wealth]
      hi-Latn: [Samriddhi]
      hi: [समृद्धि, खुशहाली]
      bn: [সমৃদ্ধি]
      ta: [செழிப்பு, செல்வம்]
      te: [సమృద్ధి, ఐశ్వర్యం]
      mr: [समृद्धी, भरभराट]
      gu: [સમૃદ્ધિ]
      kn: [ಸಮೃದ್ಧಿ]
      ml: [സമൃദ്ധി, ഐശ്വര്യം]
      pa: [ਖੁਸ਼ਹਾਲੀ]
    loose: [prosperous]

  - id: family
    names:
      en: [Family]
      hi-Latn: [Parivar]
      hi: [परिवार, पारिवारिक]
      bn: [পরিবার]
      ta: [குடும்பம்]
      te: [కుటుంబం]
      mr: [कुटुंब]
      gu: [પરિવાર, કુટુંબ]
      kn: [ಕುಟುಂಬ]
      ml: [കുടുംബം]
      pa: [ਪਰਿਵਾਰ]
    loose: [families]

  - id: devotion
    names:
      en: [Devotion, Devotional, Bhakti]
      hi-Latn: [Bhakti]
      hi: [भक्ति]
      bn: [ভক্তি]
      ta: [பக்தி]
      te: [భక్తి]
      mr: [भक्ती]
      gu: [ભક્તિ]
      kn: [ಭಕ್ತಿ]
      ml: [ഭക്തി]
      pa: [ਭਗਤੀ, ਸ਼ਰਧਾ]

  - id: gratitude
    names:
      en: [Gratitude, Thankfulness]
      hi-Latn: [Aabhar]
      hi: [आभार, कृतज्ञता]
      bn: [কৃতজ্ঞতা]
      ta: [நன்றியுணர்வு, நன்றி]
      te: [కృతజ్ఞత]
      mr: [कृतज्ञता]
      gu: [આભાર]
      kn: [ಕೃತಜ್ಞತೆ]
      ml: [കൃതജ്ഞത]
      pa: [ਸ਼ੁਕਰਾਨਾ]
    loose: [thank you, thankful, grateful]

  - id: wisdom
    names:
      en: [Wisdom]
      hi-Latn: [Gyan, Suvichar]
      hi: [ज्ञान, सुविचार]
      bn: [জ্ঞান]
      ta: [ஞானம், அறிவுடைமை]
      te: [జ్ఞానం]
      mr: [ज्ञान, सुविचार]
      gu: [જ્ઞાન, સુવિચાર]
      kn: [ಜ್ಞಾನ]
      ml: [ജ്ഞാനം]
      pa: [ਗਿਆਨ]
    loose: [wise]

  - id: motivation
    names:
      en: [Motivation, Motivational, Inspirational, Inspiration]
      hi-Latn: [Prerna]
      hi: [प्रेरणा, प्रेरक, प्रेरणादायक]
      bn: [অনুপ্রেরণা]
      ta: [ஊக்கம், தன்னம்பிக்கை]
      te: [ప్రేరణ, స్ఫూర్తి]
      mr: [प्रेरणा, प्रेरणादायी]
      gu: [પ્રેરણા]
      kn: [ಪ್ರೇರಣೆ, ಸ್ಫೂರ್ತಿ]
      ml: [പ്രചോദനം]
      pa: [ਪ੍ਰੇਰਨਾ]
    loose: [inspiring, motivating]

  - id: health
    names:
      en: [Health, Wellness, Wellbeing]
      hi-Latn: [Sehat]
      hi: [स्वास्थ्य, सेहत]
      bn: [স্বাস্থ্য]
      ta: [ஆரோக்கியம், உடல்நலம்]
      te: [ఆరోగ్యం]
      mr: [आरोग्य]
      gu: [આરોગ્ય, સ્વાસ્થ્ય]
      kn: [ಆರೋಗ್ಯ]
      ml: [ആരോഗ്യം]
      pa: [ਸਿਹਤ]
    loose: [healthy]

  - id: nature
    names:
      en: [Nature]
      hi-Latn: [Prakriti]
      hi: [प्रकृति]
      bn: [প্রকৃতি]
      ta: [இயற்கை]
      te: [ప్రకృతి]
      mr: [निसर्ग]
      gu: [પ્રકૃતિ]
      kn: [ಪ್ರಕೃತಿ]
      ml: [പ്രകൃതി]
      pa: [ਕੁਦਰਤ]

  - id: patriotism
    names:
      en: [Patriotism, Patriotic]
      hi-Latn: [Deshbhakti]
      hi: [देशभक्ति]
      bn: [দেশপ্রেম]
      ta: [தேசபக்தி, நாட்டுப்பற்று]
      te: [దేశభక్తి]
      mr: [देशभक्ती]
      gu: [દેશભક્તિ]
      kn: [ದೇಶಭಕ್ತಿ]
      ml: [ദേശസ്നേഹം]
      pa: [ਦੇਸ਼ ਭਗਤੀ]

  - id: friendship
    names:
      en: [Friendship]
      hi-Latn: [Dosti]
      hi: [दोस्ती, मित्रता]
      bn: [বন্ধুত্ব]
      ta: [நட்பு]
      te: [స్నేహం]
      mr: [मैत्री]
      gu: [મિત્રતા, દોસ્તી]
      kn: [ಸ್ನೇಹ]
      ml: [സൗഹൃദം]
      pa: [ਦੋਸਤੀ]

  - id: humour
    names:
      en: [Humour, Humor, Funny, Humorous]
      hi-Latn: [Hasya, Mazakiya]
      hi: [हास्य, मज़ाकिया]
      bn: [হাস্যরস]
      ta: [நகைச்சுவை]
      te: [హాస్యం]
      mr: [विनोदी]
      gu: [રમૂજ]
      kn: [ಹಾಸ್ಯ]
      ml: [നർമ്മം, തമാശ]
      pa: [ਹਾਸਰਸ]
    loose: [joke, jokes, comedy, मज़ेदार, मज़ाक, हँसी मज़ाक, mazedar, mazak, মজার]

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
