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
    nature_of a an the this that these those it its id me my were wed well us our ours your youre they them their theyre
    he she his her there theres here is are am was be been being isnt arent wasnt werent does doesnt did didnt dont done
    had hasnt havent will wont would could can cant may might in on at from into onto by per as around across among
    amongst between over under up down out off throughout against versus vs v than then but if whether also too either
    neither nor both each every all entire whole overall altogether some something anything everything nothing none
    thing stuff one ones other others another such same own very really quite pretty fairly rather just even still yet
    already ever many much actually currently current presently present now right_now at_the_moment so_far till_date
    to_date all_time lifetime nowadays these_days this_morning as_of exactly exact roughly rough approx approximate
    basically generally usually typically honestly normally mostly nearly almost barely hardly especially clearly simply
    truly totally else instead anyway anyhow otherwise itself ourselves within please pls plz kindly thanks thank_you
    thx hi hello hey ok okay yes yeah hmm um btw fyi asap urgent quick brief_me briefly short_answer keep_it_short
    in_short tell say give let lets know see look check confirm verify remind wonder curious think guess feel mean help
    explain share_with_me walk_me_through run_me_through fetch grab send flag point_out highlight identify name find_out
    figure_out understand get getting gets got gotten go going gone goes went come came take took taken keep kept put
    run running ran sit sitting sat stand standing stood lie seem appear fall falling fell land happen pull draw drew
    bring brought drive driving drove earn receive generate attract gather collect rack_up clock hit hitting reach meet
    met miss missed cross exceed achieve manage stack stack_up measure add_up amount turn end_up stay hold_up try pass
    passed slip compare comparing comparison side_by_side head_to_head relative respect regard regarding concerning
    terms wise basis based according break breakdown broken split group grouped sort order_by in_order rank ranking
    leaderboard figure data info differ difference information detail answer idea sense view make_a_list make_sure
    make_up line_up level area part section segment category categories type kind combination combo pair cell slot
    bucket department front complete completely proper properly fully full fine alright decent reasonable acceptable
    comfortable safe closer near earlier later second little bit lot lots few several plenty average avg typical percent
    percentage proportion fraction ratio rate live active published available exist existing usable ready_made app
    platform system database user audience customer speaker reader everyone anyone anybody anywhere somewhere everywhere
    market lord goddess shri sri shree ji bhagwan swami mr mrs ms sir happy related themed specific specifically
    particular single individual different various separately together combined include including included plus wait way
    again once while though although however maybe perhaps sure able possible supposed expect worry worried concern
    trouble problem issue risk like_to left_to_do progress depth spread mix balance celebrate celebrated observe
    observed held on_hand in_place in_store offer support need_to_know want_to_know ask question work item material
    store upload uploaded tag tagged file filed label labelled belong represent dedicated devoted geared aimed r u ur
    abt wrt rn atm tho gonna gotta lemme dunno nope yep oh ah alas anyways guys bro toward towards inside beyond above
    below upon via along alongside amid despite unless whereas whichever whatever whenever wherever thus hence therefore
    furthermore moreover meanwhile aside indeed certainly definitely probably possibly likely apparently obviously
    seriously frankly literally technically effectively essentially mainly largely primarily partly slightly somewhat
    relatively comparatively reasonably particularly precisely entirely absolutely finally eventually originally
    previously always never often sometimes rarely seldom anymore somehow sort_of kind_of more_or_less at_all at_least
    in_all in_general in_fact as_well as_a_whole on_the_whole by_far by_now for_now couldnt wouldnt shouldnt thats
    whatre howre wherere theyve youve ill become became begin_with believe bother care catch choose claim consider
    continue contribute deal decide deliver depend describe determine discuss enter estimate feed finish follow forget
    forgot gain grasp handle hear heard hope imagine inform intend involve left_with lose lost maintain matter mind move
    nail nailed note notice owe perceive print_out provide push read_out realise realize recall record reflect remember
    reply respond rest return reveal said save saw seen serve settle sound speak spell_out spot_check state_of stick
    stuck struggle suffer suppose talk tend thought told total_up track tracking treat trail trust watch win_out
    write_up calculate compute account accounted comprise consist constitute dominate skew tilt lean lopsided uneven
    even_out balanced unbalanced heavy heavily concentrated distributed divided spread_out placed positioned situated
    lined ranked top_to_bottom ascending descending respectively weight window zone stage phase aspect angle case fact
    reality truth result outcome scale extent degree margin middling middle mid medium moderate mediocre normal usual
    regular standard general common actual true false correct right exactly_how accurate precise clear unclear certain
    uncertain aware concerned confident nervous afraid necessary required relevant applicable appropriate suitable
    eligible valid absent language_wise occasion_wise category_wise headline_number bottom_line ballpark gist takeaway
    verdict read lowdown tldr audiences reach_of base vertical region regional state_wise variety option choice entry
    unit row_count sorry gimme dont_make do_not_make dont_commission do_not_commission
  plain: >-
    big bigger biggest large small major main key important serious huge wide real good great nice far close early late
    first final long deep people folks special list table report point place position spot time end hand job piece maa
    away line row column word simple basic world life side heart face head value open closed hot cold warm slow fast
    hard easy tight high solid
  link: with for about of have has having use uses using
  subject: i im ive we weve you
  and: and or n
  ask: what whats where wheres how hows who whos whom whose
  which: which
  card: >-
    card library lineup portfolio set range slate artwork banner visual greeting asset design creative content catalog
    catalogue stock inventory collection wishes messages posts poster templates
  have: have has having carry hold own any anything_for do_we_have have_we_got is_there are_there stocked
  show: show display pull_up bring_up browse example sample
  count: >-
    how_big how_large how_many hw_many count number total tally size volume quantity what_share_of what_percent*
    headcount
  most: most more highest higher largest maximum max
  least: least fewest fewer less lowest lower low smallest minimum min
  best: best strong outdo better top strongest winner win winning lead leading beat favourite favorite
  worst: worst worse bottom poorest poor poorly badly bad weakest weaker
  top: top bottom first
  gaps: >-
    caught_up catch_up sorted sorted_out good_to_go falling_short under_target deficien* scarce wanting gap cover
    coverage uncovered ready readiness prepared prepped preparation prep enough sufficient* insufficient adequate
    missing lack short shortfall shortage deficit thin thinnest thinner thinly target goal quota behind on_track hole
    empty bare sparse understocked under_stocked underserved better_stocked well_stocked fully_stocked stocked_up
    neglect all_set are_we_set are_we_good we_weak we_weakest weak_spot* weak running_low low_on light_on blind_spot*
    zero exposed in_flight in_the_pipeline pending lagging nailed_down in_good_shape in_bad_shape in_trouble at_risk
    underrepresented under_represented understock* unprepared unmet unfilled starved skimpy patchy lacking run_out
    running_out out_of_stock up_to_the_mark healthy_enough still_need requirement suffice* surplus overstocked excess
    whitespace white_space
  calendar: >-
    comes_first how_much_time time_left what_day which_day when whens date calendar upcoming coming coming_up
    approaching ahead schedule deadline due lead_time start begin kick_off how_long how_soon how_far_away how_far_off
    how_far_is countdown soon soonest nearest closest horizon around_the_corner timeline overdue lead_window next_up
    up_next imminent forthcoming too_late in_time on_time start_by falls_on fall_on
  performance: >-
    outperform* outshare* reshare* received reception lands landing takes_off taking_off hits is_a_hit uptake share
    sharing shareable share_rate perform* impression views viewed engagement engage engaging popular* forward traction
    viral doing fare fared faring do_well does_well did_well do_better does_better did_better do_best does_best did_best
    works working worked work_best work_better work_well resonate resonating ctr conversion convert success* loved
    response respond* pulling_their_weight pull_their_weight pulling_its_weight eyeballs reshar* circulat* catching_on
    in_demand demand clicks metrics kpi* sells selling liked
  failing: underperform* bomb* flop* unpopular tanking
  quality: >-
    judge* tier quality score scoring unscored rated rating unrated grade graded ungraded top_tier high_quality judged
    assessed evaluat* top_rated
  freshness: >-
    expir* stale* fresh freshness outdated out_of_date up_to_date old dated ageing aging lapsed refresh* obsolete
    carried_over leftover* recycled past_their past_its timed_out
  overview: >-
    overview status summary summarise summarize snapshot health_check state situation numbers stats statistics dashboard
    rundown recap update big_picture picture_for shape we_looking
  make: >-
    commission* top_up whip_up knock_out churn_out make making create creating produce producing draft brief order build
    prepare fill plug add queue propose close_the_gap* spin_up line_up_some production write_a_brief write_briefs
    raise_a_brief generate_briefs design_some put_together
  plan: >-
    pick prioriti* priority focus work_on working_on tackle plan planning recommend* suggest* invest what_next
    whats_next_for_us do_next next_step* next_batch deserve* spend effort attention roadmap backlog start_with start_on
    allocate assign
  want: need want made created do get new require request like wanna batch
  should: should shud shall must ought do_we_need need_to have_to worth
  budget: afford* budget capacity bandwidth at_most up_to no_more_than only_have room_for can_only limit ceiling
  team: team designer illustrator artist writer copywriter studio freelancer free idle slack
  search: >-
    cards_say that_say saying written text caption find search similar resemble like_this like_that duplicate mention*
    feature featuring depict* contain* quote quoting style tone look_like in_common why wording spelling typo mistake
    image photo picture font font_family colour color background im_looking_for am_looking_for look_for_cards that_says
    card_says
  qualifier: >-
    love share_price how_are_you holy shivaji ramadan ramayan ramayana shivering humid tamarind marigold star stars sun
    moon light lamp bell bells gold golden boat kite river flower dark mother father wife health_insurance staged
    retired drafts without_any sweet sweets cover_art cover_image border frame painting rain ring king wing string sing
    singing dating wedding birthday credit_card debit_card business_card visiting_card sim_card id_card
  analyze: >-
    median per_card weekend* weekday* day_of_the_week analy* significan* statistic statistical* confidence_interval*
    regress* distribution variance outlier* forecast* predict* percentile* cohort* seasonality standard_deviation
    histogram noise anomal* simulate projection extrapolate days_before_the peak peaks spike climb*
  lift: lift uplift boost* effect impact affect*
  decay: >-
    decay* half_life fade fading wear_out wear_off drop_off fall_off taper* die_down shelf_life how_quickly how_fast
    fatigue lose_steam tail_off
  grid: grid heatmap heat_map matrix pivot cross_tab* crosstab*
  trend: >-
    trend* over_time month_by_month week_by_week day_by_day month_on_month month_over_month week_on_week week_over_week
    year_on_year year_over_year weekly monthly growth growing grown grew declin* rising going_up going_down plot chart
    graph curve changed improving improved by_month by_week per_week per_month
  correlation: correlat* relationship relation link_between associated predictor
  occasion: occasion festival festive event holiday celebration
  locale: language locale lang vernacular
  deity: deity deities god gods
  theme: theme topic
  except: >-
    except excluding exclude other_than apart_from aside_from besides without but_not leave_out leaving_out skip
    skipping ignore ignoring minus non outside barring not_counting not_in not_for
  "no": no not
  only: only with within_those
  past: last previous prior
  rolling: past recent trailing
  lately: lately recently
  future: next following
  this: this current
  ago: ago
  since: since
  until: until till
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
    boss ceo cofounder co_founder founder investor board colleague manager intern office employee staff client partner
    marketing sales campaign vacation on_leave sick flight flying travel* salary bonus party lunch email laptop cousin
    friend_of_mine
  says: asks asking asked wants wants_to_know needs_to_know wondering says
  because: because coz cuz so so_that
  purpose: meeting deck slide pitch standup presentation review call newsletter
  after: after
  before: before
  range: to through thru
