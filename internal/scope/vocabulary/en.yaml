# The words that questions are made of. cue.go says what each cue means.
# An underscore joins a phrase, and a final * takes any ending. Inflections and
# typos need no entry. A word that is nowhere here counts as a qualifier.
suffixes: s es d ed ing ly er est r st
numbers: >-
  one=1 a_single=1 two=2 couple=2 three=3 four=4 five=5 six=6 seven=7 eight=8 nine=9 ten=10 eleven=11 twelve=12
  thirteen=13 fourteen=14 fifteen=15 sixteen=16 seventeen=17 eighteen=18 nineteen=19 twenty=20 thirty=30 forty=40
  fifty=50 sixty=60 seventy=70 eighty=80 ninety=90 half_a_dozen=6 half_dozen=6
multiples: dozen=12 hundred=100 thousand=1000
months: >-
  january/jan february/feb march/mar april/apr in_may june/jun july/jul august/aug september/sep/sept october/oct
  november/nov december/dec
weekdays: monday tuesday/tues wednesday thursday/thurs friday/fri saturday sunday
portions: half some few several one rest
majorities: most majority mostly mainly largely primarily predominantly chiefly
with: with featuring showing
looks: >-
  calm peaceful serene gentle soft subtle quiet cheerful joyful playful lively vibrant bright colourful colorful pastel
  dark gold golden red green blue yellow pink orange white black saffron floral elegant beautiful lovely cute sweet
  classy premium bold modern traditional classic vintage retro minimal minimalist formal casual emotional heartfelt
  poetic rustic watercolour watercolor illustrated extra additional
among: including include includes which whom
versus: compared vs versus than against
why: why
cues:
  filler: >-
    nature_of a an the this that these those it its id me my were wed well us our ours your youre they them their theyre
    he she his her there theres here is are am was be been being isnt arent wasnt werent does doesnt did didnt done had
    hasnt havent will wont would could can cant may might in on at from into onto by per as around across among amongst
    between over under up down out off throughout against versus vs v than then but if whether also too either neither
    nor both each every all entire whole overall altogether some something anything everything nothing none thing stuff
    one ones other others another such same own very really quite pretty fairly rather just even still yet already ever
    many much actually currently current presently present now right_now at_the_moment so_far till_date to_date all_time
    lifetime nowadays these_days this_morning as_of exactly exact roughly rough approx approximate basically generally
    usually typically honestly normally mostly nearly almost barely hardly especially clearly simply truly totally else
    anyway anyhow otherwise itself ourselves within please pls plz kindly thanks thank_you thx hi hello hey ok okay yes
    yeah hmm um btw fyi asap urgent quick brief_me briefly short_answer keep_it_short in_short tell say give let lets
    know see look check confirm verify remind wonder curious think guess feel help explain share_with_me walk_me_through
    run_me_through fetch grab send flag point_out highlight identify name find_out figure_out understand get getting
    gets got gotten go going gone goes went come came take took taken keep kept put run running ran sit sitting sat
    stand standing stood lie seem appear fall falling fell land happen pull draw drew bring brought drive driving drove
    earn receive generate attract gather collect rack_up clock hit hitting reach meet met miss missed cross exceed
    achieve manage stack stack_up measure add_up amount turn end_up stay hold_up try pass passed slip comparing
    side_by_side head_to_head relative respect regard regarding concerning terms wise basis based according break
    breakdown broken split group grouped sort order_by in_order rank ranking leaderboard figure data info differ
    difference information detail answer idea sense view make_a_list make_sure make_up line_up level area part section
    segment category categories type kind combination combo pair cell slot bucket department front complete completely
    proper properly fully full fine alright decent reasonable acceptable comfortable safe closer near earlier later
    second little bit lot lots few several plenty average avg typical percent percentage proportion fraction ratio rate
    live active published available exist existing usable ready_made app platform system database user audience customer
    speaker reader everyone anyone anybody anywhere somewhere everywhere market lord goddess shri sri shree ji bhagwan
    swami mr mrs ms sir happy related themed specific specifically particular single individual different various
    separately together combined include including included plus wait way again once while though although however maybe
    perhaps sure able possible supposed expect worry worried concern trouble problem issue risk like_to left_to_do
    progress depth spread mix balance celebrate celebrated observe observed held on_hand in_place in_store offer support
    need_to_know want_to_know question work item material store upload uploaded tag tagged file filed label labelled
    belong represent dedicated devoted geared aimed r u ur abt wrt rn atm tho gonna gotta lemme dunno nope yep oh ah
    alas anyways guys bro toward towards inside beyond above below upon via along alongside amid despite unless whereas
    whichever whatever whenever wherever thus hence therefore furthermore moreover meanwhile aside indeed certainly
    definitely probably possibly likely apparently obviously seriously frankly literally technically effectively
    essentially mainly largely primarily partly slightly somewhat relatively comparatively reasonably particularly
    precisely entirely absolutely finally eventually originally previously always often sometimes rarely seldom anymore
    somehow sort_of kind_of more_or_less at_all at_least in_all in_general in_fact as_well as_a_whole on_the_whole
    by_far by_now for_now couldnt wouldnt shouldnt thats whatre howre wherere theyve youve ill become became begin_with
    believe bother care catch choose claim consider continue contribute decide deliver depend describe determine discuss
    enter estimate feed finish follow forget forgot gain grasp handle hear heard hope imagine inform intend involve
    left_with lose lost maintain matter mind move nail nailed note notice owe perceive print_out provide push read_out
    realise realize recall record reflect remember reply respond rest return reveal said save serve settle sound speak
    spell_out spot_check state_of stick stuck struggle suffer suppose talk tend thought told total_up track tracking
    treat trail trust watch win_out write_up calculate compute account accounted comprise consist constitute dominate
    skew tilt lean lopsided uneven even_out balanced unbalanced heavy heavily concentrated distributed divided
    spread_out placed positioned situated lined ranked top_to_bottom ascending descending respectively weight window
    zone stage phase aspect angle case fact reality truth result outcome scale extent degree margin middling middle mid
    medium moderate mediocre normal usual regular standard general common actual true false correct right exactly_how
    accurate precise clear unclear certain uncertain aware concerned confident nervous afraid necessary required
    relevant applicable appropriate suitable eligible absent headline_number bottom_line ballpark gist takeaway verdict
    read lowdown tldr audiences reach_of base vertical region regional variety option choice entry unit row_count sorry
    gimme wisely further farther by_eod eod cob today_itself heads_up sanity_check double_check gut_check quickly
    real_quick at_a_glance in_a_nutshell in_one_line one_liner tally_up crunch dig dig_up look_up lookup pull_out
    work_out spit_out throw shoot ping text_me drop_me recheck reconfirm clarify enlighten mention_to fill_me_in
    bring_me_up_to_speed catch_me_up keep_me_posted update_me give_me_a_sense honest frank anxious panic panicking sweat
    stress relax breathe comfortably safely genuinely badly_do awfully terribly dangerously painfully severely woefully
    massively hugely vastly significantly_below miles ages glaring obvious notable noticeable pressing critical severe
    dire acute worrying alarming urgently immediate immediately straight straightaway grand gross net aggregate
    cumulative sum summed outright accumulate amass pile piled stockpile stash rack log logged register registered
    garner notch score_up pick_up picking_up boast command enjoy lay laid leave let_us_know sitting_on stand_on
    standing_on get_on getting_on coming_along come_along shaping_up shape_up hold_out cope fit suit apply cater
    catering meant intended tailored slated set_to about_to due_to wherein whatnot kinda sorta wanna_know pl plss thnx
    ty tq ya yaar na naa ok_so dear hii hiya morning_team good_afternoon good_evening namaste cheers mate buddy
    folks_what wat wht hw nd b4 whr shld cud wud dis dat hav hv thru_out vs_the opposed_to relative_to next_to
    neck_and_neck on_par par equal equally equivalent identical evenly level_with tie tied edge margin_of ahead_of_the
    order_of listing listed enumerate tabulate itemise itemize slice sliced segmented bifurcation distribution_of
    distribution_by distribution_across distribution_for ugh argh uff oof phew wow oops haha lol yikes gosh omg damn
    sigh hmmm sprint cycle in_other_words in_a_word in_one_word in_few_words in_a_few_words portion chunk
    last_time_i_checked last_i_checked last_i_heard last_time_i_looked last_thing last_question one_more_thing
    one_more_question publish i_mean you_mean valuable useful impactful worthwhile sensible smart handful
  plain: >-
    big bigger biggest large small major main key important serious huge wide real good great nice far close early first
    final long deep people folks special list table report point place position spot time end hand job maa line row
    column simple basic world life side heart face head value open closed hot cold warm slow fast hard easy tight high
    solid short shorter longer thin bare empty tall tiny plain half double square round runway breathing_room away
    picture balance
  link: with for about of have has having use uses using
  subject: i im ive we weve you
  and: and or n
  ask: what whats where wheres how hows who whos whom whose
  which: which
  card: >-
    cards_say card_says
    card library lineup portfolio set range slate artwork banner visual greeting asset design creative content catalog
    catalogue stock inventory collection wishes messages posts poster templates shelf shelves bench cupboard pool roster
    repertoire assortment selection offering supply piece ecard e_card forwards_we something_with anything_with
    something_like we_have_anything
  have: >-
    have has having carry hold own any anything_for do_we_have have_we_got is_there are_there there_is there_are got_any
    we_have_anything
  show: >-
    show display pull_up bring_up browse example sample find search look_like looks_like im_looking_for am_looking_for
  count: >-
    how_big how_large how_many hw_many count number total tally size volume quantity what_share_of what_percent*
    headcount share_of_the_catalog share_of_the_catalogue share_of_our_catalog share_of_catalog what_fraction_of
    what_proportion_of how_much_of share_of outnumber*
  most: most more highest higher largest maximum max
  least: least fewest fewer less lowest lower low smallest minimum min
  best: best strong outdo better top strongest winner win winning lead leading beat favourite favorite
  worst: worst worse bottom poorest poor poorly badly bad weakest weaker weak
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
    whitespace white_space shelf_full shelves_full full_yet topped_up filled filled_up in_place_for set_for good_for
    ok_for okay_for fine_for we_ok we_okay we_fine sorted_for done_with we_done taken_care_of equipped geared_up
    on_course off_track on_schedule behind_schedule up_to_par up_to_scratch up_to_speed plugged hurting hurt starving
    under_served underweight undersupplied void vacuum blank_spot* deficits light lean_on lightest leanest slim scant
    meagre meager skinny shy shy_of away_from_target wanting_for needs_work need_work needs_help need_help
    needs_attention more_needed vulnerable left_out overlooked ignored forgotten outstanding fulfil* completeness
    completion fill_rate to_be_made left_to_make yet_to_make still_to_make nothing_for nothing_in nothing_at_all
    unrepresented unserved untouched we_forget we_forgot worried_about worry_about concerned_about need_more needs_more
    many_more weakest_link bottleneck* nothing_yet all_there make_it_for make_it_in_time going_to_make_it
    already_commissioned already_ordered already_briefed been_commissioned been_ordered been_briefed on_order
    in_production in_progress in_the_works underway stocked has_nothing have_nothing
  calendar: >-
    comes_first how_much_time time_left what_day which_day when whens date calendar upcoming coming coming_up
    approaching ahead schedule deadline lead_time start begin kick_off how_long how_soon how_far_away how_far_off
    how_far_is countdown soon soonest nearest closest horizon around_the_corner timeline lead_window next_up
    up_next imminent forthcoming too_late in_time on_time start_by falls_on fall_on head_start running_late we_late
    late_for late_on late_already am_i_late round_the_corner how_close_is how_near cutoff cut_off last_date latest_we
    get_going get_cracking get_started kickoff commence looming lined_up_next in_the_offing on_the_way on_its_way
    comes_next come_next comes_after clash overlap coincide eta timing arrive too_early too_soon early_enough how_early
    how_late late still_time enough_time any_time_left have_time got_time how_far_out
  performance: >-
    outperform* outshare* received reception lands landing takes_off taking_off hits is_a_hit uptake shareable perform*
    viewed engage engaging popular* traction viral doing fare fared faring do_well does_well did_well do_better
    does_better did_better do_best does_best did_best works working worked work_best work_better work_well resonate
    resonating ctr conversion convert success* loved response respond* pulling_their_weight pull_their_weight
    pulling_its_weight eyeballs reshar* circulat* catching_on in_demand demand clicks metrics kpi* sells selling liked
    saw seen travels travel_further travel_best travel_better travel_well travelled_best catch_on caught_on go_down
    went_down goes_down going_down_well click_with clicks_with clicking pass_on passed_on pass_along passed_along
    passed_around sent_on sent_around spreads reach_do reach_did much_reach most_reach total_reach virality hit_with
    a_hit appeal* crowd_pleaser* prefer* take_off took_off pull_in fly flies exposure traffic do_with do_on did_with
    numbers_on_shares
  failing: >-
    underperform* bomb* flop* unpopular tanking dud duds laggard* struggling falls_flat fall_flat falling_flat fell_flat
    dragging
  quality: >-
    judge* tier quality score scoring unscored rated rating unrated grade graded ungraded top_tier high_quality judged
    assessed evaluat* top_rated scorecard* top_notch top_grade highly_rated high_scor* low_scor*
  freshness: >-
    expir* stale* fresh freshness outdated out_of_date up_to_date old dated ageing aging lapsed refresh* obsolete
    carried_over leftover* recycled past_their past_its timed_out valid still_good still_usable still_current unexpired
    aged dead_stock new_this_season brand_new expiry past_their_date sell_by use_by past_due_date
  overview: >-
    how_are_we_doing
    overview status summary summarise summarize snapshot health_check state situation numbers stats statistics dashboard
    rundown recap update big_picture picture_for shape we_looking report_card lay_of_the_land state_of_play scoop
    low_down overall_picture where_do_we_stand where_are_we_on where_are_we_with things_stand
  make: >-
    commission* top_up whip_up knock_out churn_out make making create creating produce producing draft brief order build
    prepare fill plug add queue propose spin_up line_up_some production write_a_brief write_briefs raise_a_brief
    generate_briefs design_some put_together kick_off_a kick_off_some start_a start_some start_making
    get_started_on_some crank_out put_out roll_out cook_up bang_out brief_out greenlight green_light make_up_to
    close_the close_our close_those close_these close_all
  plan: >-
    pick prioriti* priority focus work_on working_on tackle plan planning recommend* suggest* invest what_next
    whats_next_for_us do_next next_step* next_batch deserve* spend effort attention roadmap backlog start_with start_on
    allocate assign
  want: need want made created do get new require request like wanna batch
  should: should shud shall must ought do_we_need need_to have_to worth
  budget: >-
    afford* budget capacity bandwidth at_most up_to no_more_than only_have room_for can_only limit ceiling max_of
    maximum_of a_maximum cap capped not_more_than tops spare make_up_to
  team: team designer illustrator artist writer copywriter studio freelancer free idle slack
  search: >-
    cards_say that_say saying written text caption similar resemble like_this like_that duplicate mention* feature
    featuring depict* contain* quote quoting style tone in_common why wording spelling typo mistake image photo font
    font_family colour color background look_for_cards that_says card_says too_short too_long too_plain too_similar
    too_many_words who_made who_designed who_wrote who_created who_drew appear_together shown_together together_on
    in_the_same on_the_same same_card on_them on_it in_them phrase phrasing rhyme* slogan* verse* emoji* layout
    watermark* logo illustration* portrait landscape video* animated animation* gif gifs sticker* reel* offensive
    offend* repetitive reuse* sound_like sounds_like picture_of pictures_of words oldest newest meaning mean copy
    headline tagline
  qualifier: >-
    bangle canteen canton canada turkey syrian swastika holly heath dusty vital sporty pleasing blushing narrate faraway
    maratha republican racy puny banal fungal jockey joker mitigation bleach flesh choke prospectus natal mahadevi kaliya
    karthigai muruku murukku parvat sharad saraswat
    love share_price how_are_you holy shivaji ramadan ramayan ramayana shivering humid tamarind marigold star stars sun
    moon lamp bell bells gold golden boat kite river flower dark mother father wife health_insurance staged retired
    drafts without_any sweet sweets cover_art cover_image border frame painting rain ring king wing string sing singing
    dating wedding birthday credit_card debit_card business_card visiting_card sim_card id_card translate translated
  analyze: >-
    median per_card weekend* weekday* day_of_the_week analy* significan* statistic statistical* confidence_interval*
    regress* distribution variance outlier* forecast* predict* percentile* cohort* seasonality standard_deviation
    histogram noise anomal* simulate projection extrapolate days_before_the peak peaks spike climb* control_for
    controlling_for adjust_for adjusting_for adjusted_for by_chance fluke sample_size p_value pareto concentration
    long_tail per_asset top_decile decile* quartile* hourly time_of_day error_bar* concentrated_in
  lift: lift uplift boost* effect impact affect*
  decay: >-
    decay* half_life fade fading wear_out wear_off drop_off fall_off taper* die_down shelf_life how_quickly how_fast
    fatigue lose_steam tail_off
  grid: grid heatmap heat_map matrix pivot cross_tab* crosstab*
  trend: >-
    trend* over_time month_by_month week_by_week day_by_day month_on_month month_over_month week_on_week week_over_week
    year_on_year year_over_year weekly monthly growth growing grown grew declin* rising going_up going_down plot chart
    graph curve changed improving improved by_month by_week per_week per_month
  correlation: >-
    correlat* relationship relation link_between associated predictor connection linked lead_to leads_to related_to
  occasion: occasion festival festive event holiday celebration
  locale: language locale lang vernacular
  deity: deity deities god gods
  theme: theme topic
  except: >-
    except excluding exclude other_than apart_from aside_from besides without but_not leave_out leaving_out skip
    skipping ignore ignoring minus non outside barring not_counting not_in not_for instead_of rather_than in_place_of
    except_for anything_but all_but everything_but
  "no": no not dont do_not doesnt does_not too_many too_much never
  only: only with within_those instead something_with anything_with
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
  left: left remain remaining to_go runway away breathing_room
  aside: >-
    boss ceo cofounder co_founder founder investor board colleague manager intern office employee staff client partner
    marketing sales campaign vacation on_leave sick flight flying salary bonus party lunch email laptop cousin
    friend_of_mine travelling traveling trip wedding_leave maternity hire hiring interview resume cv invoice payroll
    payslip rent lease tax gst audit recipe gift hamper ticket hotel cab train wifi printer password server aws revenue
    funding fundraise runway_in hr policy offsite dinner catering_order decorate decoration* wear outfit weather cricket
    stock_market share_price discount sale vendor lawyer accountant advisor press journalist cto cfo coo vp mom mum dad
    uncle aunt neighbour neighbor leaves approve reject veto cancel
  says: >-
    asks asking asked wants wants_to_know needs_to_know wondering says ask_about asks_about asking_about will_ask
    asked_me asked_for asking_for pinged curious_about thinks reckons believes claims insists suspects complains
    complained keeps_saying worried_that
  because: because coz cuz so so_that but_what but_first but_how but_tell since_we since_i since_the
  purpose: >-
    meeting deck slide pitch standup presentation review call newsletter sync retro townhall town_hall demo memo
    investor_update board_update board_pack all_hands
  after: after
  before: before
  range: to through thru
  by: by by_the by_this by_the_end_of by_end_of by_the_end_of_the by_end_of_the no_later_than
  each: each every apiece
  rank: rank ranks ranking ranked other others rest compare compared comparison
  drop: >-
    drop remove avoid delete scrap ditch cut_out take_out get_rid_of lose stop_using enough_of wrong inappropriate
    unsuitable
  replace: replace swap switch change substitute
  signals: share sharing share_rate impression views engagement forward forwarded reshare* ctr
  due: due owe deliverable* deliveries delivery_date* to_be_delivered being_delivered approved_brief approved_briefs
  overdue: overdue past_due
  pending: pending outstanding open left remaining in_progress in_production
  late: late running_late behind behind_schedule delayed
  briefs: brief order
