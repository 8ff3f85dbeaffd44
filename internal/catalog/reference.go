package catalog

import (
	"cmp"
	"context"
	_ "embed" // for the built-in reference data
	"fmt"
	"strings"
	"sync"

	"github.com/jackc/pgx/v5"
	"go.yaml.in/yaml/v3"

	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/script"
)

// Reference is the taxonomy and the calendar at one moment. It never changes.
type Reference struct {
	Taxonomy *Taxonomy
	Calendar *Calendar
}

var (
	//go:embed builtin/taxonomy.yaml
	builtinTaxonomy []byte
	//go:embed builtin/calendar.txt
	builtinCalendar string
)

// Builtin returns the reference data that ships with the binary.
func Builtin() *Reference { return builtin() }

var builtin = sync.OnceValue(readBuiltin)

func readBuiltin() *Reference {
	taxonomy := &Taxonomy{}
	if err := yaml.Unmarshal(builtinTaxonomy, taxonomy); err != nil {
		panic(fmt.Errorf("catalog: built-in taxonomy: %w", err))
	}
	return &Reference{taxonomy, newCalendar(taxonomy, builtinEvents())}
}

func builtinEvents() []Event {
	var events []Event
	for line := range strings.Lines(builtinCalendar) {
		fields := strings.Fields(line)
		if len(fields) == 0 || fields[0] == "#" {
			continue
		}
		for _, field := range fields[2:] {
			day, err := date.Parse(field)
			if err != nil {
				panic(fmt.Errorf("catalog: built-in calendar: %w", err))
			}
			events = append(events, Event{fields[0], day, fields[1]})
		}
	}
	return events
}

// loaded caches references by revision. A revision is random, not counted, so no
// other database and no transaction after a rollback can ever reuse one.
var loaded = struct {
	sync.Mutex
	byRevision map[string]*Reference
}{byRevision: map[string]*Reference{}}

const maxLoaded = 16

// Load returns the built-in reference data under the user's own. While nothing
// changes it costs one small query, and returns the same pointer.
func Load(ctx context.Context, q postgres.Querier) (*Reference, error) {
	var revision *string
	if err := q.QueryRow(ctx, `SELECT revision::text FROM reference_state`).Scan(&revision); err != nil {
		return nil, fmt.Errorf("read the taxonomy's revision: %w", err)
	}
	if revision == nil {
		return Builtin(), nil
	}
	loaded.Lock()
	ref := loaded.byRevision[*revision]
	loaded.Unlock()
	if ref != nil {
		return ref, nil
	}

	// One statement, so that the revision is that of the rows beside it.
	var layers [][]byte
	var events []Event
	err := q.QueryRow(ctx, `
		SELECT revision::text,
		       ARRAY(SELECT document FROM taxonomy_layers ORDER BY id),
		       (SELECT coalesce(jsonb_agg(d ORDER BY date), '[]') FROM calendar_dates d)
		FROM reference_state`).Scan(&revision, &layers, &events)
	if err != nil {
		return nil, fmt.Errorf("read the taxonomy and the calendar: %w", err)
	}
	taxonomy := Builtin().Taxonomy
	for _, source := range layers {
		l, err := parseLayer(source)
		if err != nil {
			return nil, fault.New(fault.Internal, "read a stored taxonomy: %w", err)
		}
		if taxonomy, _, err = l.over(taxonomy); err != nil {
			return nil, fault.New(fault.Internal, "apply a stored taxonomy: %w", err)
		}
	}
	ref = &Reference{taxonomy, newCalendar(taxonomy, builtinEvents(), events)}

	loaded.Lock()
	defer loaded.Unlock()
	if len(loaded.byRevision) >= maxLoaded {
		clear(loaded.byRevision)
	}
	loaded.byRevision[*revision] = ref
	return ref, nil
}

// edit holds off other writers of reference data until tx ends, and returns what they left.
func edit(ctx context.Context, tx pgx.Tx) (*Reference, error) {
	if _, err := tx.Exec(ctx, `SELECT FROM reference_state FOR UPDATE`); err != nil {
		return nil, fmt.Errorf("lock the taxonomy: %w", err)
	}
	return Load(ctx, tx)
}

// publish runs a writer's statements and gives the result a new revision.
func publish(ctx context.Context, tx pgx.Tx, writes *pgx.Batch) error {
	writes.Queue(`UPDATE reference_state SET revision = gen_random_uuid()`)
	if err := tx.SendBatch(ctx, writes).Close(); err != nil {
		return fmt.Errorf("store reference data: %w", err)
	}
	return nil
}

// Changes counts the entries of a taxonomy file by what each did.
type Changes struct{ Added, Updated, Unchanged int }

// SaveTaxonomy lays a user's YAML over the taxonomy field by field, or with
// `replace: true` puts it in the taxonomy's place. A file with any fault changes nothing.
func SaveTaxonomy(ctx context.Context, tx pgx.Tx, source []byte) (Changes, error) {
	l, err := parseLayer(source)
	if err != nil {
		return Changes{}, err
	}
	ref, err := edit(ctx, tx)
	if err != nil {
		return Changes{}, err
	}
	next, changes, err := l.over(ref.Taxonomy)
	if err != nil {
		return Changes{}, err
	}
	if err := l.check(next); err != nil {
		return Changes{}, err
	}
	if changes.Added+changes.Updated == 0 && !l.Replace {
		return changes, nil
	}
	var writes pgx.Batch
	if l.Replace {
		writes.Queue(`DELETE FROM taxonomy_layers`)
	}
	writes.Queue(`INSERT INTO taxonomy_layers (document) VALUES ($1)`, source)
	return changes, publish(ctx, tx, &writes)
}

// AddName makes Lookup read name as the given value from now on.
func AddName(ctx context.Context, tx pgx.Tx, axis Axis, id, name string) error {
	ref, err := edit(ctx, tx)
	if err != nil {
		return err
	}
	if known, _ := ref.Taxonomy.Lookup(axis, id); known != id || id == "" {
		return fault.New(fault.NotFound, "the taxonomy has no %s %q; import a taxonomy that adds it first", axis, id)
	}
	if script.Key(name) == "" {
		return fault.New(fault.Invalid, "%q cannot name %s, as it has no letter or digit", name, id)
	}
	if known, ok := ref.Taxonomy.Lookup(axis, name); ok {
		if known == id {
			return nil
		}
		return fault.New(fault.Conflict, "%q already names the %s %s; import a taxonomy to move it", name, axis, known)
	}
	source, err := yaml.Marshal(map[string][]Term{section(axis): {{ID: id, Loose: []string{postgres.Text(name)}}}})
	if err != nil {
		return err
	}
	_, err = SaveTaxonomy(ctx, tx, source)
	return err
}

// SaveEvents sets the date of each event's occurrence in its region, in place of
// any that was known. An empty region is Nationwide.
func SaveEvents(ctx context.Context, tx pgx.Tx, events []Event) error {
	if len(events) == 0 {
		return nil
	}
	ref, err := edit(ctx, tx)
	if err != nil {
		return err
	}
	var writes pgx.Batch
	for _, e := range events {
		if _, ok := ref.Taxonomy.Occasion(e.Occasion); !ok || e.Date.IsZero() {
			return fault.New(fault.Invalid, "cannot date %q on %q; an event needs an occasion of the taxonomy and a date", e.Occasion, e.Date)
		}
		region := cmp.Or(e.Region, Nationwide)
		writes.Queue(`DELETE FROM calendar_dates WHERE occasion = $1 AND region = $2 AND date BETWEEN $3::date - $4::int AND $3::date + $4::int`,
			e.Occasion, region, e.Date, ref.Calendar.Window(e.Occasion))
		writes.Queue(`INSERT INTO calendar_dates (occasion, region, date) VALUES ($1, $2, $3)`, e.Occasion, region, e.Date)
	}
	return publish(ctx, tx, &writes)
}
