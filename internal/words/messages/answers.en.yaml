list.and: "{0} and {1}"
list.more: "{0} more"
list.others: others
scope.all: The catalog
scope.in: "{0} in {1}"
scope.except: "except {0}"
scope.during: "{0}, {1}"
period.since: "since {0}"
period.on: "on {0}"
period.until: "up to {0}"
period.between: "from {0} to {1}"

rules.cannot: "I cannot answer that without a model. I can say what to make next, what is missing, what is coming up, what is due and what is shared most, and I can draft briefs. Verdicts and changes to briefs are made with `sutradhar inbox` and `sutradhar briefs`."
rules.cannot_analyze: "That analysis needs a script, and without a model I write none. I can run a coverage grid, theme share lift or a freshness decay curve, and `sutradhar analyze --script` runs your own."
rules.configure_model: "To add a model, set SUTRADHAR_MODEL_NAME, with SUTRADHAR_MODEL_BASE_URL or SUTRADHAR_MODEL_API_KEY."
rules.not_answered: The question needs a model.
rules.needs_model: "agent {0} needs a model or a command: set SUTRADHAR_MODEL_NAME, or agents.{0}.command in the settings"
rules.no_turn: No turn was left to look into it.
rules.child_stopped: "The {0} agent stopped early ({1})."
rules.read_view: "Counts and dates are from version {0} of the Catalog View."
rules.empty_catalog: "The catalog is empty, so this rests on the calendar and targets alone; `sutradhar import assets FILE` adds your cards."
rules.behind: "The view is {0} {0|minute|minutes} behind the catalog; `sutradhar refresh` updates it."
rules.drafted: "Drafted {0} {0|brief|briefs} for {1} {1|card|cards}."

answer.count: "{0}: {1} live {1|card|cards}."
answer.most: "{0} {1|has|have} the most ({2})."
answer.fewest: "{0} {1|has|have} the fewest ({2})."
answer.none: "{0} {1|has|have} none."
answer.each: "{0} have {1} each."
answer.short: "This season's targets call for {0} more."
answer.overall_rate: "The share rate is {0}."
answer.freshness: "{0}: {1} {1|card has|cards have} expired and {2} {2|is|are} live."
answer.fresh: "In the planned languages {0} {0|is|are} new this season, against a target of {1}."
answer.unscored: "{0}: {1} live {1|card|cards}, none with a Judge score."
answer.quality: "{0}: of {1} live {1|card|cards}, {2} {2|is|are} in the top tier ({3}), {4} good, {5} weak and {6} unscored."
answer.rate: "{0}: {1} {1|share|shares} on {2} impressions, a share rate of {3}."
answer.no_rate: "{0}: {1} {1|share|shares}. They came without impressions, so there is no rate."
answer.no_signals: "{0}: no shares are recorded. `sutradhar import signals` adds them."
answer.rank: "That ranks {0} of {1}."
answer.nothing_to_compare: "Nothing is recorded for {0}, so there is no comparison with it."
answer.row_rate: "{0} ({1} of {2} impressions)"
answer.row_shares: "{0} ({1} {1|share|shares})"
answer.best_worst: "{0} does best and {1} worst."
answer.worst_best: "{0} does worst and {1} best."
answer.few_cards: "{0} has only {1} live {1|card|cards}, so that says little about the next one."
answer.event_count: "The calendar has {1} {1|festival|festivals} {0}."
answer.event: "{0} is on {1}, in {2} {2|day|days}."
answer.event_start: "{0} is on {1}, in {2} {2|day|days}; start work by {3}."
answer.event_started: "{0} is on {1}, in {2} {2|day|days}; work was due to start by {3}."
answer.event_today: "{0} is today."
answer.event_past: "{0} began on {1}."
answer.undated: "{0}: no festival date applies."
answer.late: "The start date has passed, and cards are still short, for {0}."
answer.no_date: "The calendar has no coming date for {0}, and I do not guess one; add it with `sutradhar import calendar`."
answer.no_dates: "The calendar has run out for {0} occasions, and I do not guess dates; add them with `sutradhar import calendar`."
answer.unknown_occasion: "The calendar has no occasion called \"{0}\". If it is one, add it with `sutradhar import taxonomy FILE`, and its date with `sutradhar import calendar FILE`."

due.of: "{0}:"
due.owed: still to be delivered
due.late: overdue
due.during: "due {0}"
due.some: "{0} approved {0|brief|briefs}, for {1} {1|card|cards}, {0|is|are} {2}."
due.none: "No approved brief is {0}."
due.first: "The earliest is {0}: {1} {1|card|cards}, due on {2}."
due.next: "The next is {0}: {1} {1|card|cards}, due on {2}."
due.overdue: "{0} {0|brief is|briefs are} already overdue."
due.more: "The table has the first {0}; `sutradhar briefs --status approved` lists them all."
due.waiting: "{0} proposed {0|brief waits|briefs wait} for your verdict in `sutradhar inbox`."

gaps.none_planned: "{0}: the taxonomy sets no target there. To make cards anyway, name a number, as in \"commission 10 cards for …\"."
gaps.all_covered: "Every language is covered, with {0} cards against a target of {1}."
gaps.summary: "{0} of {1} occasion and language pairs {0|is|are} below target, by {2} {2|card|cards} in all."
gaps.of_occasion: "{3} is below target in {0} of {1} {1|language|languages}, by {2} {2|card|cards} in all."
gaps.of_locale: "{3} is below target for {0} of {1} {1|occasion|occasions}, by {2} {2|card|cards} in all."
gaps.missing: "There are no cards at all for {0}."
gaps.missing_in: "There are no cards at all in {0}."
gaps.first: "The most pressing is {0}."
gaps.least_most: "{0} is least ready ({1} short of {2}) and {3} most ready ({4} short of {5})."
gap.it: "It"
gap.covered: "{0} is covered: {1} {1|card|cards} against a target of {2}, {3} of them new this season."
gap.missing: "{0} has no cards and needs {1}."
gap.thin: "{0} has {1} of {2} cards, so it is {3} short."
gap.stale: "{0} has {1} {1|card|cards}, but only {2} of the {3} that should be new this season, so it is {4} short."
gap.in_flight: "Briefs for {0} {0|card|cards} are already proposed or approved."
gap.waived: "You cut {0} from an earlier brief."
gap.under_way: "The festival began on {0}."
gap.late: "The festival is on {0}, in {1} {1|day|days}, and work should have started on {2}."
gap.start_by: "The festival is on {0}, in {1} {1|day|days}; start work by {2}."
gap.date: "The festival is on {0}, in {1} {1|day|days}."

propose.nothing: No new brief is needed now.
propose.later: "The next gap is further off:"
propose.claimed: Another proposal has just claimed those gaps.
propose.failed: No brief could be drafted.
propose.ordered: "I drafted your order for {0}."
propose.chose_occasion: You named no occasion that I know, so I took the most pressing.
propose.chose_locale: You named no language that I know, so I took the most pressing.
propose.unapplied: "The plan takes no account of \"{0}\"."
propose.passed_on: "\"{0}\" did not shape the plan, but the briefs pass your words on to the designer."
propose.rounded: "I read \"{0}\" as all of them; for a split, order each part separately."
propose.first: "Make {0} first."
propose.why: It ranks highest on shortfall, time left, audience and share rate together.
propose.then: "After it: {0}."
propose.manual: Manual mode drafts no briefs.

explore.empty: The catalog has no cards in that scope.
explore.none: "No card in that scope has the words \"{0}\"; the table lists the nearest."
explore.none_yet: "No card indexed so far has the words \"{0}\"."
explore.found: "{0} {0|card matches|cards match} \"{1}\", led by {2}."
explore.found_many: "At least {0} cards match \"{1}\", led by {2}."
explore.behind: "The search index has at least {0} {0|card|cards} still to read."
explore.words_only: I matched words only; judging what the cards say or show takes a model.
explore.not_read: Nothing has read or judged the cards.

analyze.unapplied: "The script takes no account of: {0}."
analyze.ran: "I ran the {0} script."
script.coverage-grid: coverage grid
script.theme-lift: theme share lift
script.freshness-decay: freshness decay

run.proposed: "Proposed: {0} {0|brief|briefs} for {1} {1|card|cards}."
run.nothing_left: "After a recount nothing was left to propose; see what is deferred."
run.not_revised: "The revision could not be made, so these are the earlier briefs again."
run.stopped: "The run stopped before it had an answer ({0}). What it had found is below."
run.open.view: "The catalog's figures were not read{0}."
run.open.cards: "The cards themselves were not looked at{0}."
run.open.analysis: "No analysis was run{0}."
run.open.drafts: "Nothing was drafted{0}."
run.approved: "{0} approved {1} {1|brief|briefs} for {2} {2|card|cards}."

refuse.which_occasion: "Which occasion are the cards for? I know none called \"{0}\", so I drafted nothing. If that describes the cards, ask again and name the occasion too. If it is an occasion, add it with `sutradhar import taxonomy FILE`, and its date with `sutradhar import calendar FILE`."
refuse.unknown_occasion: "I know no occasion called \"{0}\", so I drafted nothing. If it is one, add it with `sutradhar import taxonomy FILE`, and its date with `sutradhar import calendar FILE`. Otherwise ask again without it, or put it after \"with\" as a wish for the designer."
refuse.unknown_locale: "I know no language called \"{0}\", so I drafted nothing. Add it with `sutradhar import taxonomy FILE`, or ask again with only languages that the taxonomy has."
refuse.too_many: "An order is limited to {0} {0|card|cards}; ask for it in parts, or raise gate.max_order."
refuse.no_fit: No occasion in the taxonomy fits that order; name the occasion and the language.
refuse.as_asked: "{0} cannot be drafted as asked. {1}"
refuse.vetoed: "You vetoed that; `sutradhar lessons retract {0}` lifts the veto."
refuse.rule: "The taxonomy says: \"{0}\""

defer.gap: "{0}: {1} {1|card|cards}."
defer.dated: "{0}: {1} {1|card|cards} for {2}."
defer.rest: "{0} more {0|card|cards} in {1} other {1|gap|gaps}; `sutradhar gaps` lists them."
cut.title: "{0} {0|card|cards}: {1}"
cut.line: "{0} ({1})."
cut.covered: other briefs cover it
cut.asked: "only {0} {0|card was|cards were} asked for"
cut.unlisted: "the taxonomy has no {0} \"{1}\""
cut.moved: "the event of {0} has ended or moved"
cut.needs_only: "its gap now needs only {0} {0|card|cards}"
cut.dropped: "{0} ({1}) was dropped: {2}."
cut.full: the proposal is full
cut.capacity: "the team makes {0} a week"

footer.confidence: "confidence {0}"
footer.view: "view {0}, built {1} ago"
footer.behind: "{0}, {1} behind the catalog (run `sutradhar refresh`)"
footer.usage: "model calls {0}, tokens {1}"
footer.verdict: "Verdict: {0}, by {1} at {2} on {3}. {4}"
footer.production: "On approval a model makes the cards, using at most {0} tokens and a cost of {1}."
