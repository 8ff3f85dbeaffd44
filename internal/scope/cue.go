package scope

// cue is a set of the parts that a word can play in a question.
type cue uint64

const (
	cueFiller  cue = 1 << iota // changes nothing about the answer
	cuePlain                   // a noun or an adjective that is filler, unless it describes the cards
	cueLink                    // ties what follows to the cards
	cueSubject                 // a verb comes next
	cueAnd
	cueAsk
	cueWhich
	cueCard // a noun for the catalog or what is in it
	cueHave
	cueShow
	cueCount
	cueMost
	cueLeast
	cueBest
	cueWorst
	cueTop  // takes a number that only limits a ranking
	cueRank // asks for one value's place among its peers
	cueEach
	cueGaps
	cueCalendar
	cuePerformance
	cueSignals // shares and impressions by name; "doing well" may be about something else
	cueQuality
	cueFreshness
	cueOverview
	cueMake
	cuePlan
	cueWant // makes an order of a number of cards
	cueShould
	cueBudget
	cueTeam
	cueSearch    // asks about what is on the cards
	cueQualifier // an ordinary word, listed because it resembles a name or a cue
	cueAnalyze
	cueOccasion
	cueLocale
	cueDeity
	cueTheme
	cueExcept   // excludes the names after it
	cueExcepted // excludes the names before it
	cueNo       // excludes in an instruction, but not in a question
	cueReplace  // like cueNo, for the first of two names
	cueOnly     // ties a qualifier to the question
	cuePast
	cueRolling // like cuePast, but counted back from today
	cueLately
	cueFuture
	cueThis
	cueAgo
	cueSince
	cueUntil
	cueRange // joins two periods; with cueSince or cueUntil, takes in the period itself
	cueBy    // makes a deadline of a period
	cueUnit  // of time
	cueSeason
	cueToday
	cueYesterday
	cueTomorrow
	cueLeft
	cueAside   // office life, which is context and not scope
	cuePurpose // what an answer is wanted for
	cueSays    // what follows is someone's question
	cueBecause // starts a clause
	cueUnknown // in no vocabulary

	cuesTopic   = cueCount | cueGaps | cueCalendar | cuePerformance | cueQuality | cueFreshness | cueOverview
	cuesAxis    = cueOccasion | cueLocale | cueDeity | cueTheme
	cuesContent = cueUnknown | cueQualifier | cueSearch | cueAside
)

// analyses are the vocabulary keys that ask for one analysis, the most telling first.
var analyses = []Topic{TopicCorrelation, TopicDecay, TopicLift, TopicGrid, TopicTrend}

// unit is a length of time, in months or, if it is shorter than one, in days.
type unit struct{ months, days int }

var (
	oneDay    = unit{days: 1}
	fortnight = unit{days: 14}
	oneYear   = unit{months: 12}
	// units are the vocabulary keys that name one.
	units = map[string]unit{
		"day": oneDay, "week": {days: 7}, "fortnight": fortnight, "month": {months: 1}, "quarter": {months: 3}, "year": oneYear,
	}
)

// cuesByName holds the other keys of a vocabulary file.
var cuesByName = map[string]cue{
	"filler": cueFiller, "and": cueAnd, "ask": cueAsk, "which": cueWhich, "card": cueCard, "have": cueHave,
	"show": cueShow, "count": cueCount, "most": cueMost, "least": cueLeast, "best": cueBest, "worst": cueWorst,
	"top": cueTop, "gaps": cueGaps, "calendar": cueCalendar, "performance": cuePerformance,
	"failing": cuePerformance | cueWorst, "quality": cueQuality, "freshness": cueFreshness, "overview": cueOverview,
	"make": cueMake, "plan": cuePlan, "want": cueWant, "should": cueShould, "budget": cueBudget, "team": cueTeam,
	"search": cueSearch, "qualifier": cueQualifier, "analyze": cueAnalyze, "plain": cuePlain | cueFiller,
	"link": cueLink | cueFiller, "subject": cueSubject | cueFiller, "occasion": cueOccasion, "locale": cueLocale,
	"deity": cueDeity, "theme": cueTheme, "except": cueExcept, "excepted": cueExcepted, "no": cueNo, "only": cueOnly,
	"past": cuePast, "rolling": cueRolling, "lately": cueLately, "future": cueFuture, "this": cueThis, "ago": cueAgo,
	"since": cueSince | cueRange, "after": cueSince, "until": cueUntil | cueRange, "before": cueUntil, "range": cueRange | cueFiller,
	"signals": cueSignals | cuePerformance, "by": cueBy | cueFiller, "rank": cueRank | cueFiller, "each": cueEach | cueFiller,
	"drop": cueNo | cueQualifier, "replace": cueNo | cueReplace | cueQualifier,
	"season": cueSeason, "today": cueToday, "yesterday": cueYesterday,
	"tomorrow": cueTomorrow, "left": cueLeft, "aside": cueAside, "purpose": cuePurpose | cueAside,
	"says": cueSays, "because": cueBecause, "due": cueCalendar, "overdue": cueCalendar,
}

// has reports whether c holds any of the given cues.
func (c cue) has(cues cue) bool { return c&cues != 0 }
