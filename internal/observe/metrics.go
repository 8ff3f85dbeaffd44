package observe

import (
	"context"
	"net/http"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/internal/view"
)

// Metrics serves Prometheus's format. The figures are read from the database at each
// scrape, so they survive restarts and every process gives the same ones.
func Metrics(db *pgxpool.Pool) http.Handler {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collector{db}, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	const scrapesAtOnce = 2 // each holds a connection
	return promhttp.HandlerFor(registry, promhttp.HandlerOpts{MaxRequestsInFlight: scrapesAtOnce})
}

type sample struct {
	Labels []string
	Value  float64
}

type reader func(context.Context, postgres.Querier) ([]sample, error)

type metric struct {
	desc *prometheus.Desc
	kind prometheus.ValueType
	read reader
}

func counter(name, help string, read reader, labels ...string) metric {
	return metric{prometheus.NewDesc("sutradhar_"+name, help, labels, nil), prometheus.CounterValue, read}
}

func gauge(name, help string, read reader, labels ...string) metric {
	m := counter(name, help, read, labels...)
	m.kind = prometheus.GaugeValue
	return m
}

// query reads rows of labels and a value.
func query(sql string) reader {
	return func(ctx context.Context, q postgres.Querier) ([]sample, error) {
		return postgres.All[sample](ctx, q, `SELECT labels::text[], coalesce(value, 0)::float8 FROM (`+sql+`) AS samples (labels, value)`)
	}
}

func ofView(value func(view.Stamp) int64) reader {
	return func(ctx context.Context, q postgres.Querier) ([]sample, error) {
		stamp, err := view.ReadStamp(ctx, q)
		return []sample{{Value: float64(value(stamp))}}, err
	}
}

func workers(ctx context.Context, q postgres.Querier) ([]sample, error) {
	present, err := run.Workers(ctx, q)
	return []sample{{Value: float64(len(present))}}, err
}

const waiting = ` FROM proposals p JOIN jobs j ON j.id = p.run_id LEFT JOIN verdicts v USING (run_id, round)
	WHERE j.status = 'needs_review' AND v.verdict IS NULL`

var metrics = []metric{
	counter("questions_total", "Questions that the Chief answered, by whether the view was enough.", query(`
		SELECT ARRAY[outcome], count(id) FROM (VALUES ('hit', true), ('miss', false)) AS o (outcome, view_hit)
		LEFT JOIN (SELECT id, view_hit FROM runs JOIN jobs USING (id) WHERE topic = '`+run.Chief+`') r USING (view_hit) GROUP BY 1`), "view"),
	gauge("view_version", "The version of the Catalog View.", ofView(func(s view.Stamp) int64 { return s.Version })),
	gauge("view_age_seconds", "Time since the view last changed.", ofView(func(s view.Stamp) int64 { return s.AgeSeconds })),
	gauge("view_lag_seconds", "How long the oldest change that the view lacks has waited.", ofView(func(s view.Stamp) int64 { return s.LagSeconds })),

	counter("model_calls_total", "Requests to models, failed ones included.",
		query(`SELECT ARRAY[agent, model], count(*) FROM model_calls GROUP BY agent, model`), "agent", "model"),
	// A reservation in flight is left out, because settling it would make a counter fall.
	counter("model_tokens_total", "Tokens used.", query(`
		SELECT ARRAY[agent, model, direction], tokens
		FROM (SELECT agent, model, sum(input_tokens) AS input, sum(output_tokens) AS output FROM model_calls WHERE `+settled+` GROUP BY 1, 2) sums,
		LATERAL (VALUES ('input', input), ('output', output)) AS d (direction, tokens)`), "agent", "model", "direction"),
	counter("model_cost_total", "Money spent, in the currency of the configured prices.",
		query(`SELECT ARRAY[agent, model], sum(micros) / 1e6 FROM model_calls WHERE `+settled+` GROUP BY agent, model`), "agent", "model"),
	counter("repairs_total", "Turns spent on repairing an invalid action.",
		query(`SELECT ARRAY[agent], count(*) FROM events WHERE step = 'repair' AND NOT complete GROUP BY agent`), "agent"),

	gauge("gates_waiting", "Proposals that wait for a verdict.", query(`SELECT '{}', count(*)`+waiting)),
	gauge("gate_oldest_wait_seconds", "How long the oldest of them has waited.", query(`SELECT '{}', extract(epoch FROM now() - min(p.created_at))`+waiting)),
	counter("verdicts_total", "Verdicts at the gate, expiry included.",
		query(`SELECT ARRAY[verdict], count(*) FROM verdicts WHERE NOT unattended GROUP BY verdict`), "verdict"),
	counter("gate_wait_seconds_total", "Time that proposals waited for those verdicts.", query(`
		SELECT ARRAY[verdict], sum(greatest(extract(epoch FROM decided_at - created_at), 0))
		FROM verdicts JOIN proposals USING (run_id, round) WHERE NOT unattended GROUP BY verdict`), "verdict"),
	counter("vetoes_total", "Cultural vetoes, of proposals by a person and of cards by the Judge.", query(`
		SELECT ARRAY['person'], count(*) FROM verdicts WHERE verdict = 'veto'
		UNION ALL SELECT ARRAY['judge'], count(*) FROM scorecards WHERE veto <> ''`), "by"),

	gauge("jobs", "Jobs in the ledger.", query(`SELECT ARRAY[topic, status], count(*) FROM jobs GROUP BY topic, status`), "topic", "status"),
	gauge("workers", "Workers that are polling.", workers),
}

const settled = `(open_until IS NULL OR open_until < now())`

type collector struct{ db *pgxpool.Pool }

// Describe implements prometheus.Collector.
func (collector) Describe(out chan<- *prometheus.Desc) {
	for _, m := range metrics {
		out <- m.desc
	}
}

// Collect implements prometheus.Collector. A query that fails fails the scrape.
func (c collector) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	for _, m := range metrics {
		samples, err := m.read(ctx, c.db)
		if err != nil {
			out <- prometheus.NewInvalidMetric(m.desc, err)
			return
		}
		for _, s := range samples {
			out <- prometheus.MustNewConstMetric(m.desc, m.kind, s.Value, s.Labels...)
		}
	}
}
