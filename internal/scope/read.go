package scope

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/script"
)

// token is a word or a phrase of the question, with its sense.
type token struct {
	sense
	text    string // as it was written
	gap     string // what stands between it and the token before
	loose   bool   // a name that is also an ordinary word
	guess   bool   // a word of the vocabulary, but not as it is listed
	digits  bool   // a number written in figures
	status  bool   // says where cards are in their making, not what is on them
	portion bool   // stands for some of the cards, as "half" does
	among   bool   // says that the next number is some of the cards, as "including" does
	most    bool   // stands for most of the cards
	look    bool   // says how a card looks or feels, and so names no occasion
	with    bool   // ties something on the cards to them
	versus  bool   // sets one thing against another
	why     bool   // asks for a reason, which no search for words can give
	newYear bool   // an occasion that is called after the year, as many peoples have one of their own
	used    bool   // a field of the Question accounts for it
}

type tokens []token

// at returns the token at i, or an empty one beyond either end.
func (ts tokens) at(i int) token {
	if i < 0 || i >= len(ts) {
		return token{}
	}
	return ts[i]
}

// cues returns the cues of the tokens that nothing has used yet.
func (ts tokens) cues() (all cue) {
	for _, t := range ts {
		if !t.used {
			all |= t.cues
		}
	}
	return all
}

// skip returns the first index from i, going by step within a clause, whose token
// has none of the cues. It is -1 if the clause ends first.
func (ts tokens) skip(i, step int, cues cue) int {
	for ; i >= 0 && i < len(ts) && !endsClause(ts.at(max(i, i-step)).gap); i += step {
		if !ts[i].cues.has(cues) {
			return i
		}
	}
	return -1
}

// written returns the tokens as they stand in the question.
func (ts tokens) written() string {
	var text strings.Builder
	for i, t := range ts {
		if i > 0 {
			text.WriteString(t.gap)
		}
		text.WriteString(t.text)
	}
	return text.String()
}

func (ts tokens) isNamed() bool {
	return slices.ContainsFunc(ts, func(t token) bool { return t.id != "" })
}

func (ts tokens) names(axis catalog.Axis) bool {
	return slices.ContainsFunc(ts, func(t token) bool { return t.axis == axis })
}

// reader gives words their senses.
type reader struct {
	names        *lexicon
	vocabularies []*lexicon // the question's own language first
	suffixes     []string   // that a name may take
}

// read returns the tokens of text and the language that it is written in.
func read(t *catalog.Taxonomy, text string) (tokens, string) {
	words, r := script.Split(text), reader{names: namesOf(t), suffixes: []string{"s"}}
	languages := languagesOf(t, slices.DeleteFunc(slices.Clone(words), func(w script.Word) bool {
		return script.IsLatin(w.Text) && r.names.words[w.Text] // "Karva Chauth" is English too
	}))
	for _, language := range append(languages, english) {
		if load := vocabularies[language]; load != nil && !slices.Contains(r.vocabularies, load()) {
			r.vocabularies = append(r.vocabularies, load())
			if language != english {
				r.suffixes = append(r.suffixes, load().suffixes...)
			}
		}
	}
	if load := vocabularies[r.vocabularies[0].romanises]; load != nil {
		r.vocabularies = append(r.vocabularies, load())
	}
	var ts tokens
	for i, end := 0, 0; i < len(words); {
		next, n := r.longest(phraseAt(text, words[i:]))
		next.gap, next.text = text[end:words[i].Start], text[words[i].Start:words[i+n-1].End]
		for _, v := range r.vocabularies {
			next.portion = next.portion || n == 1 && slices.Contains(v.portions, words[i].Text)
			next.most = next.most || n == 1 && slices.Contains(v.majorities, words[i].Text)
			next.look = next.look || n == 1 && slices.Contains(v.looks, words[i].Text)
			next.with = next.with || slices.Contains(v.with, words[i+n-1].Text)
			next.versus = next.versus || slices.Contains(v.versus, words[i].Text)
			next.why = next.why || slices.Contains(v.why, words[i].Text)
			next.newYear = next.newYear || next.axis == catalog.AxisOccasion && v.phrases[words[i+n-1].Text].unit == oneYear
			next.among = next.among || slices.Contains(v.among, words[i+n-1].Text)
		}
		ts, end, i = append(ts, next), words[i+n-1].End, i+n
	}
	ts.readDue()
	ts.readByPosition(languages[0] == english)
	return ts, languages[0]
}

// languagesOf returns the locales whose words the question may use, its own first.
// The script decides, and between locales that share one, their vocabularies vote.
func languagesOf(t *catalog.Taxonomy, words []script.Word) []string {
	// Every language borrows English words, so each of its own outweighs several.
	const forScript, forOwnWord = 10, 3
	candidates, votes := slices.Clone(t.Locales), map[string]int{}
	for _, locale := range t.Locales {
		// People type a language in Latin letters whether or not the catalog has cards in them.
		if id := locale.ID + "-Latn"; vocabularies[id] != nil && !slices.Contains(t.IDs(catalog.AxisLocale), id) {
			candidates = append(candidates, catalog.Locale{Term: catalog.Term{ID: id}, Script: "Latin"})
			votes[id] = -forOwnWord // one word may be chance
		}
	}
	hasOwnWord := false
	for _, word := range words {
		first, _ := utf8.DecodeRuneInString(word.Text)
		inEnglish, isEnglish := vocabularies[english]().listed(word.Text)
		if inEnglish.cues.has(cueFiller | cueAsk | cueWhich | cueHave | cueAnd) {
			votes[english]++
		}
		for _, locale := range candidates {
			if letters := unicode.Scripts[locale.Script]; isEnglish || letters == nil || !unicode.Is(letters, first) {
				continue
			}
			if !script.IsLatin(word.Text) {
				votes[locale.ID] += forScript
			}
			if load := vocabularies[locale.ID]; load != nil {
				if s, ok := load().listed(word.Text); ok && !s.cues.has(cueQualifier|cuePlain) && (s.number == 0 || !script.IsLatin(word.Text)) {
					votes[locale.ID], hasOwnWord = votes[locale.ID]+forOwnWord, true
				}
			}
		}
	}
	var languages []string
	for _, locale := range candidates {
		if votes[locale.ID] > 0 {
			languages = append(languages, locale.ID)
		}
	}
	slices.SortStableFunc(languages, func(a, b string) int { return votes[b] - votes[a] })
	quotes := !hasOwnWord && votes[english] > 1 // "Which cards say सुप्रभात?"
	if len(languages) == 0 || languages[0] == english || quotes {
		return []string{english}
	}
	return languages
}

func (l *lexicon) listed(phrase string) (sense, bool) {
	if s, ok := l.phrases[phrase]; ok {
		return s, true
	}
	return l.prefixed(phrase)
}

// phraseAt returns the leading words that no punctuation parts.
func phraseAt(text string, words []script.Word) []string {
	phrase := []string{words[0].Text}
	for i := 1; i < min(len(words), maxPhrase) && !endsClause(text[words[i-1].End:words[i].Start]); i++ {
		phrase = append(phrase, words[i].Text)
	}
	return phrase
}

func endsClause(gap string) bool {
	return strings.ContainsAny(gap, ".,;:?!।॥—–()\n") || strings.Contains(gap, " - ")
}

var ordinals = []string{"st", "nd", "rd", "th"}

// longest returns the token that words begin with, and how many of them it takes.
func (r reader) longest(words []string) (token, int) {
	for n := len(words); n > 0; n-- {
		if t, ok := r.recognise(words[:n]); ok {
			return t, n
		}
	}
	// A counter may follow the figures, as in "১২টা" or "25th".
	word := words[0]
	counter := strings.TrimLeft(word, "0123456789")
	if number, err := strconv.Atoi(strings.TrimSuffix(word, counter)); err == nil && (!script.IsLatin(counter) || slices.Contains(ordinals, counter)) {
		return token{sense: sense{number: number}, digits: true}, 1
	}
	return token{sense: sense{cues: cueUnknown}}, 1
}

// recognise tries the surest reading first: as listed, then inflected, then misspelt.
func (r reader) recognise(words []string) (token, bool) {
	phrase, joined := strings.Join(words, " "), strings.Join(words, "")
	name, isName := r.names.phrases[phrase]
	if isName && !r.names.loose[phrase] {
		return token{sense: name}, true
	}
	for _, v := range r.vocabularies {
		if s, ok := v.phrases[phrase]; ok && (!isName || s.cues != cueQualifier) {
			return token{sense: s}, true
		}
	}
	if isName {
		return token{sense: name, loose: true}, true
	}
	last := words[len(words)-1]
	mayBeName := !r.isSmall(last) && !r.isSmall(words[0])
	if s, stem := r.names.inflected(joined, r.suffixes); mayBeName && stem > len(script.Roman(strings.TrimSuffix(joined, last))) {
		return token{sense: s}, true
	}
	for _, v := range r.vocabularies {
		if s, ok := v.prefixed(phrase); ok {
			return token{sense: s, guess: true}, true
		}
	}
	if len(words) == 1 {
		for _, v := range r.vocabularies {
			suffixes := v.suffixes
			if !script.IsLatin(joined) {
				suffixes = slices.Concat(suffixes, r.vocabularies[0].suffixes) // a borrowed word takes the endings of the language that borrows it
			}
			if s, stem := v.inflected(joined, suffixes); stem > 0 {
				return token{sense: s, guess: true}, true
			}
		}
	}
	if r.isSmall(last) || strings.ContainsAny(joined, "0123456789") {
		return token{}, false
	}
	return r.misspelt(words, joined)
}

// isSmall reports whether word is grammar, which a name neither ends in nor absorbs.
func (r reader) isSmall(word string) bool {
	return slices.ContainsFunc(r.vocabularies, func(v *lexicon) bool {
		return v.phrases[word].cues.has(cueFiller | cueAnd | cueAsk | cueHave | cueOnly | cueNo)
	})
}

func (r reader) misspelt(words []string, joined string) (token, bool) {
	if len(words) > 1 && !slices.ContainsFunc(words, r.isUnlisted) {
		return token{}, false
	}
	var best sense
	surest := script.NoMatch
	if !r.isSmall(words[0]) { // "with vibes" is no Bhai Beej
		best, surest = r.names.similar[len(words)].Find(joined)
		if s, how := r.names.similar[1].Find(joined); how >= script.BySound && how > surest {
			best, surest = s, how
		}
	}
	// In a long phrase a whole short word would pass for a slip: "how many Bhai" for "how many days".
	mayBeSlip := len(words) == 1 || len(words) == 2 && !r.names.words[words[0]] && !r.names.words[words[1]]
	for _, v := range r.vocabularies {
		if s, how := v.similar[len(words)].Find(joined); how > surest && (how >= script.BySound || mayBeSlip && !isNearFiller(s, joined)) {
			best, surest = s, how
		}
	}
	return token{sense: best, guess: best.id == ""}, surest != script.NoMatch
}

// isNearFiller reports whether a word is too short to be dismissed as misspelt filler.
// There is so much filler that most short words are near some: "boring", "bring".
func isNearFiller(s sense, word string) bool {
	const long = 8 // letters
	return s.cues.has(cueFiller) && len(script.Roman(word)) < long
}

func (r reader) isUnlisted(word string) bool {
	_, isName := r.names.phrases[word]
	return !isName && !slices.ContainsFunc(r.vocabularies, func(v *lexicon) bool {
		_, ok := v.listed(word)
		return ok
	})
}
