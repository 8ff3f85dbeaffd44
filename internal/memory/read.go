package memory

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/postgres"
)

const (
	leadingColumns = `id, claim, state, source, occasion, locale, deity, theme, stance, attribute, value, text, worded_by,
		confidence, effect, support, pinned, seasonal, valid_from, valid_until, last_seen, superseded_by`
	// Columns are the columns of a lesson, in the order of Fields.
	Columns = leadingColumns + `, evidence, against`
	// briefColumns cut the evidence to its newest five ids, since a lesson on its way to a plan may have thousands.
	briefColumns = leadingColumns + `, evidence[greatest(cardinality(evidence) - 4, 1):], against`
	// inScope passes the lessons whose scope overlaps the filter in $1 to $4.
	inScope = `(cardinality($1::text[]) = 0 OR occasion = ANY($1 || ''::text)) AND (cardinality($2::text[]) = 0 OR locale = ANY($2 || ''::text))
		AND (cardinality($3::text[]) = 0 OR deity = ANY($3 || ''::text)) AND (cardinality($4::text[]) = 0 OR theme = ANY($4 || ''::text))`
)

// Fields returns a pointer to the field for each of Columns.
func (l *Lesson) Fields() []any {
	return []any{&l.ID, &l.Claim, &l.State, &l.Source, &l.Scope.Occasion, &l.Scope.Locale, &l.Scope.Deity, &l.Scope.Theme,
		&l.Stance, &l.Attribute, &l.Value, &l.Text, &l.WordedBy, &l.Confidence, &l.Effect, &l.Support, &l.Pinned, &l.Seasonal,
		&l.ValidFrom, &l.ValidUntil, &l.LastSeen, &l.SupersededBy, &l.Evidence, &l.Against}
}

func read(ctx context.Context, q postgres.Querier, sql string, args ...any) ([]Lesson, error) {
	rows, err := q.Query(ctx, sql, args...)
	if err != nil {
		return nil, err
	}
	return pgx.CollectRows(rows, scan)
}

func scan(row pgx.CollectableRow) (l Lesson, err error) {
	err = row.Scan(l.Fields()...)
	return l, err
}

// Stored returns every lesson as it is stored, before any fading.
func Stored(ctx context.Context, q postgres.Querier) ([]Lesson, error) {
	return read(ctx, q, `SELECT `+Columns+` FROM lessons ORDER BY id`)
}

// Get returns one lesson as it is stored.
func Get(ctx context.Context, q postgres.Querier, id string) (Lesson, error) {
	var l Lesson
	err := q.QueryRow(ctx, `SELECT `+Columns+` FROM lessons WHERE id = $1`, postgres.Text(id)).Scan(l.Fields()...)
	if errors.Is(err, pgx.ErrNoRows) {
		return l, fault.New(fault.NotFound, "no lesson has the id %q; `sutradhar lessons` lists them", id)
	}
	return l, err
}

// List returns the lessons that overlap scope as they stand on asOf, the active
// and most confident first. A blank state selects all.
func List(ctx context.Context, q postgres.Querier, s Settings, scope catalog.Filter, state State, asOf date.Date) ([]Lesson, error) {
	if state != "" && !slices.Contains(States, state) {
		return nil, fault.New(fault.Invalid, "%q is not a lesson's state; use active, candidate, superseded, decayed or retracted", state)
	}
	scope = scope.Lists()
	lessons, err := read(ctx, q, `SELECT `+Columns+` FROM lessons WHERE `+inScope+` ORDER BY confidence DESC, support DESC, id`,
		scope.Occasions, scope.Locales, scope.Deities, scope.Themes)
	for i := range lessons {
		lessons[i] = lessons[i].Faded(s, asOf)
	}
	slices.SortStableFunc(lessons, func(a, b Lesson) int { return slices.Index(States, a.State) - slices.Index(States, b.State) })
	return slices.DeleteFunc(lessons, func(l Lesson) bool { return state != "" && l.State != state }), err
}

// LoadAdvisor returns an advisor with the lessons that are active on asOf. Those
// out of season are among them: to plan for an occasion is to wake its lessons.
func LoadAdvisor(ctx context.Context, q postgres.Querier, s Settings, asOf date.Date) (*Advisor, error) {
	lessons, err := read(ctx, q, `SELECT `+briefColumns+` FROM lessons
		WHERE state = 'active' AND attribute IN ('deity', 'theme', '`+Pair+`') ORDER BY id`)
	if err != nil {
		return nil, err
	}
	// A veto is a hard stop, so it does not wait for Consolidation. Until then its brief's id stands for it.
	unseen, err := postgres.All[struct {
		ID string
		catalog.Cell
	}](ctx, q, `SELECT id, occasion, locale, deity, theme `+unseenVetoes+` ORDER BY id`)
	for _, b := range unseen {
		lessons = append(lessons, Lesson{ID: b.ID, State: Active, Source: FromVeto, Scope: b.Cell, Stance: Avoid,
			Attribute: Pair, Value: PairOf(b.Cell), Text: "Vetoed just now.", Confidence: 1, Support: 1, Evidence: []string{b.ID}})
	}
	return NewAdvisor(s, lessons, asOf), err
}

// unseenVetoes selects the vetoed briefs that Consolidation has yet to learn from.
const unseenVetoes = `FROM briefs b JOIN verdicts USING (run_id, round) WHERE latest AND status = 'vetoed' AND NOT no_lesson
	AND NOT EXISTS (SELECT FROM episodes e WHERE e.id = b.id COLLATE "C" AND document @> '{"barred": true}')`

// Taught returns the lessons that the verdicts of a run support, once Consolidation has seen them.
func Taught(ctx context.Context, q postgres.Querier, runID string) ([]Lesson, error) {
	return read(ctx, q, `SELECT `+Columns+` FROM lessons
		WHERE source IN ('veto', 'verdicts', 'note') AND state IN ('active', 'candidate')
		  AND evidence && ARRAY(SELECT id FROM briefs WHERE run_id = $1)
		ORDER BY state, source DESC, id`, runID)
}

// Held returns the lessons that have earned their place, and wait for a person to give it to them.
func Held(ctx context.Context, q postgres.Querier) ([]Lesson, error) {
	return read(ctx, q, `SELECT `+briefColumns+` FROM lessons
		WHERE id IN (SELECT unnest(held) FROM consolidation_state) ORDER BY confidence DESC, id`)
}

// Revision is one entry of a lesson's history, with the lesson as it then stood.
type Revision struct {
	At         time.Time `json:"at"`
	JobID      string    `json:"job_id"`
	By         string    `json:"by"`
	Change     string    `json:"change"`
	Note       string    `json:"note,omitempty"`
	State      State     `json:"state"`
	Text       string    `json:"text"`
	Confidence float64   `json:"confidence"`
	Support    int       `json:"support"`
}

// Explanation is why a lesson is believed.
type Explanation struct {
	Lesson   Lesson     `json:"lesson"`
	Episodes []Episode  `json:"episodes"`
	Against  []Episode  `json:"against"`
	History  []Revision `json:"history"`
}

// Why returns a lesson as it stands on asOf, with its episodes and its history, oldest first.
func Why(ctx context.Context, q postgres.Querier, s Settings, id string, asOf date.Date) (Explanation, error) {
	lesson, err := Get(ctx, q, id)
	if err != nil {
		return Explanation{}, err
	}
	why := Explanation{Lesson: lesson.Faded(s, asOf)}
	const episodes = `SELECT document FROM unnest($1::text[]) WITH ORDINALITY AS wanted(id, n) JOIN episodes USING (id) ORDER BY n`
	if why.Episodes, err = postgres.Column[Episode](ctx, q, episodes, lesson.Evidence); err != nil {
		return why, err
	}
	if why.Against, err = postgres.Column[Episode](ctx, q, episodes, lesson.Against); err != nil {
		return why, err
	}
	why.History, err = postgres.All[Revision](ctx, q, `
		SELECT at, job_id, by, change, note, state, text, confidence, support
		FROM lesson_history WHERE lesson_id = $1 ORDER BY id`, id)
	return why, err
}

// Due reports whether no pass has been made today, or a veto has come that none has seen.
func Due(ctx context.Context, q postgres.Querier, today date.Date) (due bool, err error) {
	err = q.QueryRow(ctx, `
		SELECT EXISTS (SELECT FROM briefs) AND NOT starts_with(stamp, $1) OR EXISTS (SELECT `+unseenVetoes+`)
		FROM consolidation_state`, today.String()).Scan(&due)
	return due, err
}
