romanises: hi
omits: a
suffixes: ji on o e a i en ein wala wale wali ke ka ki me
numbers: >-
  ek=1 do=2 teen=3 char=4 chaar=4 panch=5 paanch=5 chhe=6 chah=6 saat=7 aath=8 nau=9 das=10 gyarah=11 barah=12 baarah=12
  pandrah=15 pandra=15 solah=16 chaubees=24 bees=20 pachees=25 pachchis=25 tees=30 chalis=40 pachas=50
multiples: darjan=12 sau=100
cues:
  filler: >-
    hai h hain he hein ho hoga hogi honge hota hote hoti tha the thi hua hue hui huye ka ke ki k ko se me mein mai main
    par pe pr tak liye lie liya ne bhi hi to toh na ye yeh wo woh vo un in inka unka iska uska inme unme isme usme hum
    ham hume hame humein hamein humko hamare hamara hamari humare apne apna apni mujhe mera mere meri aap tum paas pass
    sab sabhi saare sare sabse har kuch kuchh koi abhi ab bas itna zara jara thoda bahut bohot yaar bhai bhaiya ji arre
    acha achha batao bata bataiye batana bolo bata_do de_do kar_do do de dena dijiye dedo karo kar kare karen karein
    karna karne karta karte kiya kiye raha rahe rahi rha rhe rhi gaya gaye gayi chuka chuke chuki ja jaa jata jate jaate
    jati aa aata aate lag lagta lagte pada pade padi pad padega padta mila mile milte milta milti rakha rakhe sakta
    sakte sakti hisaab hisab mukable muqable tulna beech bich lekin magar agar phir fir matlab waise bada bade badi bane
    bani ban padenge padegi honi hona hone rahega rahenge aayi aaye aaya le lo lene dekh* check bol batado ek bhagwan_ji
    taraf jagah alag milake milakar aage pehle number_pe kaunse_number sahi theek thik chal shuru_se wahi yahi jo jis
    jin jab tab kisi kahin kabhi dono teeno dusre doosre baare bare saath sath andar lagbhag kareeb shayad bilkul pakka
    sach farak fark pata samjhao chahta chahte sako paye paya nikla nikle nikalo rakho diye_gaye hu hoon hun re ekdum
    kaam
  plain: maa mata baba dev log logon
  and: aur ya
  ask: kya kaisa kaise kaisi kahan kaha kidhar kaun kon kis kin kiska kiske kiski kisme
  which: kaunsa kaunse kaunsi konsa konse konsi kaun_se kaun_sa
  card: maal sandesh badhai shubhkamna*
  have: maujood kuch koi
  show: dikha*
  count: kitna kitne kitni ginti kul sankhya
  most: zyada jyada jada adhik
  least: kam
  best: accha acche achhe badhiya behtar
  worst: kharab bekar bura ghatiya
  gaps: >-
    kami kaafi kafi poora pura poore pure poori taiyari taiyar tayyar lakshya khali peeche piche kamzor kam_pad* khatam
    adhura adhure pichhe
  calendar: kab tarikh tareekh door dur aane_wale aa_raha aa_rahe aa_rahi aayega shuru kitna_time samay waqt nazdeek
  performance: chale chala chalte chalta chalti chal_rahe pasand bhej* chal_raha chal_rahi dekhe_gaye hit_hua hit_hue
  quality: gunvatta
  freshness: purana purane basi taaza
  overview: haal halat scene sthiti
  make: >-
    karwa* karva* ready_kar* banao bana banaye banayein banaen banana banane banani banwa* banva* bana_do banwa_do
    daal_do taiyar_kar* tayyar_kar*
  plan: kaam_kar* dhyan prathmikta agla_kaam
  want: naye nayi naya
  should: chahiye chaiye
  budget: bana_sakte
  search: dhund* dhoond* khoj* jaisa jaise aisa aise kyun kyon tasveer
  qualifier: sher mor diya diye phool
  analyze: vishleshan
  lift: asar fayda
  decay: kitni_jaldi kitni_tezi
  trend: upar_ja* neeche_ja* badh_rah* ghat_rah* gir_rah* har_mahine
  correlation: sambandh rishta lena_dena
  occasion: tyohar tyohaar tyauhar parv mauka mauke
  locale: bhasha zubaan
  deity: bhagwan bhagwano devta devi
  theme: vishay
  excepted: alawa alava ilawa chhodkar chodkar chhod_ke chhod_kar chod_ke siwa bina
  "no": nahi nahin nhi mat
  only: sirf wala wale wali waale jisme jinme
  past: pichla pichle pichli pichhle pichhli
  future: agla agle agli
  this: is iss
  day: din dino
  week: hafta hafte hafton
  month: mahina mahine mahino
  year: saal sal
  season: baar
  today: aaj
  left: baaki baki bache bacha
  aside: chhutti chutti daftar
  says: pooch_rah* puch_rah*
  because: kyunki kyuki isliye
