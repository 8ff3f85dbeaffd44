package scope

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/script"
)

// sense is what a word or a phrase means.
type sense struct {
	cues     cue
	axis     catalog.Axis // with id, the taxonomy value that it names
	id       string
	greeting bool // an undated occasion, whose name also opens a conversation
	number   int
	multiple bool // the number multiplies the one before it: "two dozen"
	month    time.Month
	weekday  int // 1 for Monday
	unit     unit
	analysis Topic
	delivery delivery
}

// maxPhrase is the most words that a name or a phrase is looked for in.
const maxPhrase = 6

// lexicon is the vocabulary of one language, or the names of a taxonomy.
type lexicon struct {
	phrases  map[string]sense // words with a space between
	prefixes map[string]sense // phrases that take any ending
	stems    map[stem]sense
	suffixes []string // romanised
	// similar finds unlisted spellings. It is indexed by the number of words, so
	// that a small word beside a name is not taken for a typo in it.
	similar   [maxPhrase + 1]script.Matcher[sense]
	loose     map[string]bool
	words     map[string]bool // that the names are made of
	romanises string

	portions, majorities, among, looks, with, versus, why []string // the words that set token's flags
}

func newLexicon() *lexicon {
	return &lexicon{
		phrases: map[string]sense{}, prefixes: map[string]sense{}, stems: map[stem]sense{},
		loose: map[string]bool{}, words: map[string]bool{},
	}
}

// index derives the inexact lookups from the phrases.
func (l *lexicon) index() *lexicon {
	for _, phrase := range slices.Sorted(maps.Keys(l.phrases)) {
		s, joined := l.phrases[phrase], strings.ReplaceAll(phrase, " ", "")
		if n := strings.Count(phrase, " ") + 1; n <= maxPhrase {
			l.similar[n].Add(joined, s)
		}
		if s.id != "" {
			l.similar[1].Add(joined, s)
		}
		for _, stem := range stemsOf(joined, s.id != "") {
			if _, taken := l.stems[stem]; !taken {
				l.stems[stem] = s
			}
		}
	}
	for _, word := range slices.Sorted(maps.Keys(l.prefixes)) {
		if !strings.Contains(word, " ") {
			l.similar[1].Add(word, l.prefixes[word])
		}
	}
	return l
}

//go:embed vocabulary/*.yaml
var vocabularyFiles embed.FS

// english is understood in every question, since every language borrows from it.
const english = "en"

// vocabularies holds each language's lexicon, read on first use.
var vocabularies = func() map[string]func() *lexicon {
	files, _ := fs.Glob(vocabularyFiles, "vocabulary/*.yaml") // only a malformed pattern fails
	all := map[string]func() *lexicon{}
	for _, file := range files {
		all[strings.TrimSuffix(path.Base(file), ".yaml")] = sync.OnceValue(func() *lexicon {
			l, err := readVocabulary(file)
			if err != nil {
				panic(fmt.Errorf("scope: %s: %w", file, err))
			}
			return l
		})
	}
	return all
}()

func readVocabulary(file string) (*lexicon, error) {
	source, err := vocabularyFiles.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var v struct {
		Suffixes, Numbers, Multiples, Months, Weekdays string
		Majorities, Looks, With                        string
		Portions, Among, Versus, Why                   string
		Omits                                          string // a letter that people leave out when they type quickly
		Romanises                                      string // a language whose words it has too, in Latin letters
		Cues                                           map[string]string
	}
	if err := yaml.Unmarshal(source, &v); err != nil {
		return nil, err
	}
	l := newLexicon()
	l.romanises, l.portions, l.among = v.Romanises, script.Words(v.Portions), script.Words(v.Among)
	l.majorities, l.looks, l.with = script.Words(v.Majorities), script.Words(v.Looks), script.Words(v.With)
	l.versus, l.why = script.Words(v.Versus), script.Words(v.Why)
	for name, entries := range v.Cues {
		s := sense{cues: cuesByName[name], delivery: deliveries[name]}
		if slices.Contains(analyses, Topic(name)) {
			s = sense{cues: cueAnalyze, analysis: Topic(name)}
		}
		if length, ok := units[name]; ok {
			s = sense{cues: cueUnit, unit: length}
		}
		if s == (sense{}) {
			return nil, fmt.Errorf("unknown cue %q", name)
		}
		for entry := range strings.FieldsSeq(entries) {
			l.learn(entry, s)
		}
	}
	for entries, multiple := range map[string]bool{v.Numbers: false, v.Multiples: true} {
		for entry := range strings.FieldsSeq(entries) {
			word, digits, _ := strings.Cut(entry, "=")
			number, err := strconv.Atoi(digits)
			if err != nil {
				return nil, err
			}
			l.learn(word, sense{number: number, multiple: multiple})
		}
	}
	for i, spellings := range strings.Fields(v.Months) {
		for entry := range strings.SplitSeq(spellings, "/") {
			l.learn(entry, sense{month: time.Month(i + 1)})
		}
	}
	for i, spellings := range strings.Fields(v.Weekdays) {
		for entry := range strings.SplitSeq(spellings, "/") {
			l.learn(entry, sense{cues: cueQualifier, weekday: i + 1})
		}
	}
	for suffix := range strings.FieldsSeq(v.Suffixes) {
		l.suffixes = append(l.suffixes, script.Roman(script.Ending(suffix)))
	}
	l.index()
	for _, word := range slices.Sorted(maps.Keys(l.phrases)) {
		if short := word[:1] + strings.Replace(word[1:], v.Omits, "", 1); len(short) > 1 && l.phrases[short] == (sense{}) {
			l.phrases[short] = l.phrases[word]
		}
	}
	return l, nil
}

// learn adds s to whatever the entry already means.
func (l *lexicon) learn(entry string, s sense) {
	table, phrase := l.phrases, strings.Join(script.Words(entry), " ")
	if strings.HasSuffix(entry, "*") {
		table = l.prefixes
	}
	old := table[phrase]
	s.cues, s.analysis, s.unit = s.cues|old.cues, cmp.Or(s.analysis, old.analysis), cmp.Or(s.unit, old.unit)
	s.delivery |= old.delivery
	table[phrase] = s
}

// lastNames keeps the lexicon of the latest taxonomy, which seldom changes.
var lastNames atomic.Pointer[taxonomyNames]

type taxonomyNames struct {
	taxonomy *catalog.Taxonomy
	*lexicon
}

func namesOf(t *catalog.Taxonomy) *lexicon {
	if last := lastNames.Load(); last != nil && last.taxonomy == t {
		return last.lexicon
	}
	l := newLexicon()
	for _, axis := range catalog.Axes {
		for _, term := range t.Terms(axis) {
			spellings, loose := append(term.Spellings(), term.ID), term.Loose
			if axis == catalog.AxisLocale {
				// A bare code is too like a word ("hi", "Mr") to be sure of, but "in hi" is not.
				spellings, loose = append(spellings, "in "+term.ID), append(slices.Clip(loose), term.ID)
			}
			occasion, isOccasion := t.Occasion(term.ID)
			named := sense{axis: axis, id: term.ID, greeting: axis == catalog.AxisOccasion && isOccasion && occasion.Undated}
			for _, name := range spellings {
				phrase := strings.Join(script.Words(name), " ")
				for word := range strings.FieldsSeq(phrase) {
					l.words[word] = true
				}
				l.phrases[phrase] = cmp.Or(l.phrases[phrase], named)
				l.loose[phrase] = l.loose[phrase] || slices.Contains(loose, name)
			}
		}
	}
	lastNames.Store(&taxonomyNames{t, l.index()})
	return l
}
