// Package queue names this installation's task queues and standing workflows, and
// connects to Temporal.
package queue

import (
	"context"
	"log/slog"
	"strings"
	"time"

	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/contrib/envconfig"
	"go.temporal.io/sdk/log"

	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/postgres"
)

// Names derives every name from the installation's, so that two databases can
// share one namespace.
type Names string

// Online is the task queue of runs, for which somebody is waiting.
func (n Names) Online() string { return string(n) + "/online" }

// Offline is the task queue of imports and upkeep.
func (n Names) Offline() string { return string(n) + "/offline" }

// Tree is the task queue of one run's external commands, which only the machine
// that has its work tree polls.
func (n Names) Tree(runID string) string { return string(n) + "/tree-" + runID }

// Of returns the id of an agent's standing workflow or of its schedule.
func (n Names) Of(agent string) string { return string(n) + "-" + agent }

// NamesOf recovers the names from one of their task queues.
func NamesOf(taskQueue string) Names {
	installation, _, _ := strings.Cut(taskQueue, "/")
	return Names(installation)
}

// The standing workflows. Each is registered under its agent's id, has one
// execution at a time, and makes one pass for each burst of WakeSignals.
const (
	Steward       = "steward"
	Indexer       = "indexer"
	Consolidation = "consolidation"
	Janitor       = "janitor"
)

// Resume is the name of the workflow that reopens a waiting run's gate.
const Resume = "Resume"

// WakeSignal asks a standing workflow for another pass.
const WakeSignal = "wake"

// Pass is what a wake asks for. Wakes that arrive together are merged.
type Pass struct {
	Asked     bool     `json:"asked,omitempty"`     // a person asked, so it runs whatever the agent's autonomy
	Scheduled bool     `json:"scheduled,omitempty"` // its schedule started it
	Full      bool     `json:"full,omitempty"`      // do everything, not just what changed
	Keep      []string `json:"keep,omitempty"`      // for the Steward: findings whose candidate sets to keep
}

// Merge returns a pass that does the work of both.
func (p Pass) Merge(other Pass) Pass {
	return Pass{Asked: p.Asked || other.Asked, Scheduled: p.Scheduled || other.Scheduled, Full: p.Full || other.Full, Keep: append(p.Keep, other.Keep...)}
}

// Client is a Temporal client that knows the installation's names.
type Client struct {
	client.Client
	Names
	Namespace string

	flushTraces func()
}

// Close releases the connection.
func (c *Client) Close() {
	c.Client.Close()
	c.flushTraces()
}

// Options returns the client options for a server. The user's own server takes its
// namespace, TLS and API key from Temporal's usual variables and profile file.
func Options(address string, private bool, logger *slog.Logger) (client.Options, error) {
	var options client.Options
	if !private {
		var err error
		if options, err = envconfig.LoadDefaultClientOptions(); err != nil {
			return options, fault.New(fault.Invalid, "read Temporal's client settings: %w", err)
		}
	}
	if options.Namespace == "" {
		options.Namespace = client.DefaultNamespace
	}
	if private {
		options.ConnectionOptions.GrpcCompression = &client.GrpcCompressionNone{} // on loopback it only costs time
	}
	options.HostPort, options.Logger = address, log.NewStructuredLogger(logger)
	return options, nil
}

const dialTimeout = 10 * time.Second

// Dial connects to Temporal for the installation that db holds.
func Dial(ctx context.Context, db postgres.Querier, options client.Options) (*Client, error) {
	c := &Client{Namespace: options.Namespace}
	if err := db.QueryRow(ctx, `SELECT name FROM installation`).Scan(&c.Names); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	var err error
	if c.flushTraces, err = traceWith(ctx, &options); err != nil {
		return nil, err
	}
	if c.Client, err = client.DialContext(ctx, options); err != nil {
		c.flushTraces()
		return nil, fault.New(fault.Unavailable, "Temporal at %s does not answer; start it or correct SUTRADHAR_TEMPORAL_ADDRESS: %w", options.HostPort, err)
	}
	return c, nil
}

// Wake signals a standing workflow, starting it if it is not running. The returned
// run ends when the workflow has made every pass that it was asked for.
func (c *Client) Wake(ctx context.Context, agent string, pass Pass) (client.WorkflowRun, error) {
	return c.SignalWithStartWorkflow(ctx, c.Of(agent), WakeSignal, pass,
		client.StartWorkflowOptions{ID: c.Of(agent), TaskQueue: c.Offline()}, agent, Pass{})
}

// Await is Wake, and then waits for the run.
func (c *Client) Await(ctx context.Context, agent string, pass Pass) error {
	run, err := c.Wake(ctx, agent, pass)
	if err != nil {
		return err
	}
	return run.Get(ctx, nil)
}

// Idle waits until a standing workflow is not running.
func (c *Client) Idle(ctx context.Context, agent string) error {
	err := c.GetWorkflow(ctx, c.Of(agent), "").Get(ctx, nil)
	if IsNotFound(err) {
		return nil
	}
	return err
}
