romanises: hi
omits: a
suffixes: ji on o e a i en ein wala wale wali ke ka ki me se tak mein var war wise kar
numbers: >-
  ek=1 do=2 teen=3 char=4 chaar=4 panch=5 paanch=5 chhe=6 chah=6 saat=7 aath=8 nau=9 das=10 gyarah=11 barah=12 baarah=12
  pandrah=15 pandra=15 solah=16 chaubees=24 bees=20 pachees=25 pachchis=25 tees=30 chalis=40 pachas=50
multiples: darjan=12 sau=100
weekdays: >-
  somvar/somwar mangalvar/mangalwar budhvar/budhwar guruvar/guruwar/veervar shukravar/shukrawar shanivar/shaniwar
  ravivar/raviwar/itwar
portions: aadhe adhe aadha kuch kuchh baaki baki
majorities: zyadatar jyadatar
with: wala wale wali waale saath sath
looks: shant shaant sundar rangeen saade pyare pyaare
among: inme unme jinme isme usme jisme inmein unmein jinmein
versus: mukable muqable tulna
why: kyun kyon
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
    kaam bhaai bhaisaab boss_ji dost zaraa jaldi fatafat filhal filhaal abtak ab_tak aakhir akhir asal sahi_me bataao
    btao btana bta batade dijiyega bataoge bataenge sakoge chahunga jaanna janna maloom malum hisab_se lihaz mamle nazar
    lagi lage lagega lagegi lagenge baitha baithe pahuncha pahunche pahunchi nikli gaye_hain gya gye gyi hogaya hogaye
    hogya hogye huwa rahegi jayega jayenge jaega paayenge payenge paa liye_hue diye_hue banaye_hain banaye_hai
    banaye_hue apan apun hamne humne maine tumhe aapko unko inko iske uske unke inke iski uski inki unki yahan wahan
    idhar udhar wala_hai sabka sabke sabki kitno itne utne jitne aadha lagbag karib takriban bhar waqai vaise vese kahi
    aas_paas upar neeche niche uche unche ooncha oonche reh rah lijiye lijie dijie kijiye karenge karega karoge karu
    karun karlo kardo karke karni hokar hoke jaye jaaye jao aao aana aani aati aaj_kal aajkal abhi_tak abhi_bhi pehle_se
    pahle khud sara saara saari sari tamam kai kayi dauran vaste lekar leke warna dobara firse phirse mana* soch* jaan*
    maan* chinta fikar tension dikkat pareshani andaza andaaza seedha seedhe saaf asli jald ummeed layak bhejo_na bolna
    bolo_na suno sun dekho padhe pda pde pdi rkha rkhe hn hy hei hey_na han haan hanji plz_batao wapas vapas wese kyu_na
    ismein usmein inmein unmein sabme sabmein hmare hmara hmne mujhko muje mereko apko tumko bna bne bni bane_hue mil
    mili milenge milega utha uthe baki_sab chalu chaalu aane jaane jane padne rehne cheez chiz baat du doon dun laga
    lagaye lagau khaali_baithe khali_baithe bolu bolun
  plain: maa mata baba dev log logon logo
  and: aur ya
  ask: kya kaisa kaise kaisi kahan kaha kidhar kaun kon kis kin kiska kiske kiski kisme
  which: kaunsa kaunse kaunsi konsa konse konsi kaun_se kaun_sa
  card: maal sandesh badhai shubhkamna* poore_catalog pure_catalog pura_catalog
  have: maujood kuch koi nahi_hai nahi_hain nhi_hai
  show: dikha* dhund* dhoond* khoj*
  count: kitna kitne kitni ginti kul sankhya gin gino ginke ginkar tadaad
  most: zyada jyada jada adhik zyadatar jyadatar zada jyaada zyaada
  least: kam
  best: accha acche achhe badhiya behtar behtareen shandar mast jhakaas achha achhi acchi ache achi badiya
  worst: kharab bekar bura ghatiya kamzor bekaar bure buri fisaddi
  gaps: >-
    kami kaafi kafi poora pura poore pure poori taiyari taiyar tayyar lakshya khali peeche piche kamzor kam_pad* khatam
    adhura adhure pichhe kasar kamiyan kamiya tayari tyari taiyaar bharpur paryapt set_hai pichhad* pichad* shortage
    zaroorat zarurat jarurat aur_chahiye aur_lagenge
  calendar: >-
    kab tarikh tareekh door dur aane_wale aa_raha aa_rahe aa_rahi aayega shuru kitna_time samay waqt nazdeek kitne_din
    padta_hai kis_din kaunse_din aane_wala aane_wali aayenge aaega late der shuruat shuruaat kitna_waqt kitna_samay
    kab_se chalu_kar* chaalu_kar*
  performance: >-
    chale chala chalte chalta chalti chal_rahe pasand bhej* chal_raha chal_rahi dekhe_gaye hit_hua hit_hue dekhe
    dekha_gaya chalega chalenge chalta_hai forward_hue hit logon_tak logo_tak
  quality: gunvatta
  freshness: purana purane basi taaza miyad avadhi purani taaze
  overview: haal halat scene sthiti
  make: >-
    karwa* karva* ready_kar* banao bana banaye banayein banaen banana banane banani banwa* banva* bana_do banwa_do
    daal_do taiyar_kar* tayyar_kar*
  plan: kaam_kar* dhyan prathmikta agla_kaam
  want: naye nayi naya
  should: chahiye chaiye
  budget: bana_sakte
  search: jaisa jaise aisa aise kyun kyon tasveer likha likhi likhe zikr rang galti* galat
  qualifier: >-
    sher mor diya diye phool pati patni pita papa behen behan bachche bacche bachchon dada dadi nana nani pani paani
    chand chaand suraj tare nadi gaay dahi kamal mala thali mandir jhanda naam gana geet doha dohe shayari parvat pahad
  analyze: vishleshan
  lift: asar fayda
  decay: kitni_jaldi kitni_tezi
  trend: >-
    upar_ja* neeche_ja* badh_rah* ghat_rah* gir_rah* har_mahine badh* ghata ghate ghati gira gire giri badla badli badle
  correlation: sambandh rishta lena_dena
  occasion: tyohar tyohaar tyauhar parv mauka mauke
  locale: bhasha zubaan
  deity: bhagwan bhagwano devta devi
  theme: vishay
  excepted: >-
    alawa alava ilawa chhodkar chodkar chhod_ke chhod_kar chod_ke siwa bina ki_jagah ke_bajay ke_bajaye ki_bajay
    ke_badle
  "no": nahi nahin nhi mat nahi_hai nahi_hain nhi_hai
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
  aside: chhutti chutti daftar shaadi tankhwah tankha kiraya naukri mausam khana
  says: pooch_rah* puch_rah*
  because: kyunki kyuki isliye
  by: tak
  range: se
  since: se_ab_tak se_abhi_tak se_lekar
  after: ke_baad
  before: se_pehle se_pahle
  each: har
  rank: number_pe kaunse_number kis_number baakiyon
  link: mein me par pe
  failing: pit pite pit_rah* thanda thande
  drop: hata* nikal_do nikaal*
  tomorrow: kal_tak
  due: bakaya baqaya deliver_hon* deliver_karn* poora_hona_hai pura_hona_hai jama_karna_hai
  overdue: tarikh_nikal* date_nikal* deadline_nikal*
  pending: baaki baki bache dene_hain dena_hai
  late: late der deri peeche piche
