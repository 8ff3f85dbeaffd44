# The words that questions are made of. cue.go says what each cue means.
# An underscore joins a phrase, and a final * takes any ending. Inflections and
# typos need no entry. A word that is nowhere here counts as a qualifier.
suffixes: s es d ed ing ly er est r st
numbers: >-
  one=1 a_single=1 two=2 couple=2 three=3 four=4 five=5 six=6 seven=7 eight=8 nine=9 ten=10 eleven=11 twelve=12
  thirteen=13 fourteen=14 fifteen=15 sixteen=16 seventeen=17 eighteen=18 nineteen=19 twenty=20 thirty=30 forty=40
  fifty=50 sixty=60 seventy=70 eighty=80 ninety=90 half_a_dozen=6 half_dozen=6
multiples: dozen=12 hundred=100 thousand=1000
months: january/jan february/feb march/mar april/apr in_may june/jun july/jul august/aug september/sep/sept october/oct november/nov december/dec
cues:
  filler: >-
    a an the this that these those it its i im ive id me my we weve were wed well us our ours you your youre they them their
    theyre he she his her there theres here is are am was be been being isnt arent wasnt werent does doesnt did didnt dont done
    had hasnt havent will wont would could can cant may might of for in on at to from into onto by per as about around
    across among amongst between over under up down out off through against versus vs v than then but if whether also too either
    neither nor both each every all entire whole overall altogether some something anything everything nothing none thing
    one ones other others another such same own very really quite pretty fairly rather just even still yet already ever
    actually currently current presently present now right_now at_the_moment so_far till_date to_date all_time lifetime
    this_morning as_of exactly exact roughly rough approx approximate basically generally usually typically honestly
    please pls plz kindly thanks thank_you thx hi hello hey ok okay yes yeah hmm um btw fyi asap urgent quick brief_me briefly
    short_answer tell say give let lets know see look check confirm remind wonder curious think guess feel mean help
    get getting gets got go going gone goes went come take keep put run running sit sitting stand standing lie seem
    fall falling fell land happen pull draw bring drive driving earn receive generate hit hitting reach meet met miss missed
    pass passed slip compare comparing comparison side_by_side relative respect regard terms wise basis based according
    break breakdown broken split group grouped sort sorted order_by in_order rank ranking list table report figure data info
    information detail answer idea sense view make_a_list make_sure make_up line_up level point place position area spot
    part section segment category categories type kind combination combo pair cell slot bucket department front
    big bigger biggest large major main key important serious huge wide real full fully complete completely proper properly
    good fine alright great nice decent far close closer near early earlier late later first second final long little bit lot lots
    average avg mean median typical percent percentage proportion fraction ratio rate much
    live active published available exist existing usable library app platform
    people user audience customer folks speaker reader everyone anyone anybody anywhere somewhere everywhere market
    lord goddess shri sri shree maa ji bhagwan swami mr mrs ms sir happy special related themed specific specifically
    particular single individual different various separately together combined include including included plus
    wait use used way time again once while though although however maybe perhaps sure able possible supposed
    worry worried concern trouble problem risk like_to left_to_do progress depth deep spread mix balance end
    celebrate celebrated observe observed held away off_is hand on_hand in_place in_store sorted_out offer support work job item piece material
  and: and or n
  ask: what whats where wheres how hows who whos whom whose
  which: which
  card: card greeting asset design creative content catalog catalogue stock inventory collection wishes messages posts poster templates
  have: have has having carry hold own any anything_for do_we_have have_we_got is_there are_there stocked
  show: show display pull_up bring_up browse example sample
  count: how_many hw_many count number total tally size volume quantity what_share_of what_percent* headcount
  most: most more highest higher largest maximum max top_up
  least: least fewest fewer less lowest lower low smallest minimum min
  best: best better top strongest strong winner win winning lead leading beat favourite favorite
  worst: worst worse bottom poorest poor poorly badly bad weakest weaker
  top: top bottom first
  gaps: >-
    gap cover coverage uncovered ready readiness prepared prepped preparation prep enough sufficient* insufficient adequate
    missing lack short shortfall shortage deficit thin thinnest thinner thinly target goal quota behind on_track hole empty bare sparse
    understocked under_stocked underserved better_stocked well_stocked fully_stocked stocked_up neglect all_set are_we_set are_we_good
    we_weak we_weakest weak_spot* weak running_low low_on light_on blind_spot* zero exposed in_flight in_the_pipeline pending lagging
  calendar: >-
    when whens date calendar upcoming coming coming_up approaching ahead schedule deadline due lead_time start begin kick_off
    how_long how_soon how_far_away how_far_off how_far_is countdown soon soonest nearest closest horizon around_the_corner timeline overdue runway
  performance: >-
    share sharing shareable share_rate perform* impression views viewed engagement engage engaging popular* forward traction viral
    doing fare fared faring do_well does_well did_well do_better does_better did_better do_best does_best did_best
    works working worked work_best work_better work_well resonate resonating ctr conversion convert success* love
  failing: underperform* flop* unpopular tanking
  quality: judge* tier quality score scoring unscored rated rating unrated grade graded ungraded top_tier high_quality
  freshness: expir* stale* fresh freshness outdated out_of_date up_to_date old dated ageing aging lapsed refresh* obsolete
  overview: overview status summary summarise summarize snapshot health_check state situation numbers stats statistics dashboard rundown recap update big_picture picture_for shape
  make: commission* make making create creating produce producing draft brief order build prepare fill plug add queue propose close_the_gap* spin_up line_up_some
  plan: >-
    prioriti* priority focus work_on working_on tackle plan planning recommend* suggest* invest what_next whats_next_for_us do_next next_step*
    next_batch deserve* spend effort attention roadmap backlog start_with start_on allocate assign
  want: need want made created do get new require request like wanna batch
  should: should shud shall must ought do_we_need need_to have_to worth
  budget: afford* budget capacity bandwidth at_most up_to no_more_than only_have room_for can_only limit ceiling
  team: team designer illustrator artist writer copywriter studio freelancer free idle slack
  search: >-
    find search look_for looking_for similar resemble like_this like_that duplicate mention* feature featuring depict* contain*
    quote quoting style tone look_like in_common why wording spelling typo mistake image photo picture font font_family colour color background
  qualifier: >-
    holy shivaji ramadan ramayan ramayana shivering humid tamarind marigold star stars sun moon light lamp bell bells gold golden
    boat kite river flower dark tamilnadu_map mother father wife health_insurance nature_of staged retired drafts without_any sweet sweets
    cover_art cover_image border frame painting rain ring king wing string sing singing dating wedding birthday
  analyze: >-
    analy* significan* statistic statistical* confidence_interval* regress* distribution variance outlier* forecast* predict* percentile* cohort*
    seasonality standard_deviation histogram noise anomal* simulate projection extrapolate days_before_the peak peaks spike climb*
  lift: lift uplift boost* effect impact affect*
  decay: decay* half_life fade fading wear_out wear_off drop_off fall_off taper* die_down shelf_life how_quickly how_fast fatigue lose_steam tail_off
  grid: grid heatmap heat_map matrix pivot cross_tab* crosstab*
  trend: >-
    trend* over_time month_by_month week_by_week day_by_day month_on_month month_over_month week_on_week week_over_week year_on_year
    year_over_year weekly monthly growth growing grown grew declin* rising going_up going_down plot chart graph curve changed improving improved by_month by_week per_week per_month
  correlation: correlat* relationship relation link_between associated predictor
  occasion: occasion festival festive event holiday celebration
  locale: language locale lang vernacular
  deity: deity deities god gods
  theme: theme topic
  except: except excluding exclude other_than apart_from aside_from besides without but_not leave_out leaving_out skip skipping ignore ignoring minus non outside barring not_counting
  "no": no not
  only: only with within_those
  past: last previous prior
  rolling: past recent trailing
  lately: lately recently
  future: next following
  this: this current
  ago: ago
  since: since after
  until: until till before
  day: day days
  week: week wk
  fortnight: fortnight
  month: month
  quarter: quarter
  year: year yr
  season: season
  today: today
  yesterday: yesterday
  tomorrow: tomorrow
  left: left remain remaining to_go
  aside: >-
    boss ceo cofounder co_founder founder investor board meeting deck slide colleague manager intern office employee staff client partner
    marketing sales campaign call review standup vacation on_leave sick flight flying travel* sorry salary bonus party lunch email laptop
  says: asks asking asked wants wants_to_know needs_to_know wondering
  because: because coz cuz so so_that
