// Package observe shows a running installation to its operator: a log in which each
// line names its run, and metrics that are read from Postgres.
package observe

import (
	"io"
	"log/slog"
	"regexp"
)

// NewLogger returns a logger that writes text, or JSON.
func NewLogger(w io.Writer, level slog.Level, json bool) *slog.Logger {
	options := &slog.HandlerOptions{Level: level, ReplaceAttr: nameTheRun}
	if json {
		return slog.New(slog.NewJSONHandler(w, options))
	}
	return slog.New(slog.NewTextHandler(w, options))
}

// childSuffix is what a subagent's or a gate's workflow id adds to its run's.
var childSuffix = regexp.MustCompile(`/.*|-gate-\d+$`)

// nameTheRun rewrites the attributes of Temporal's SDK, whose RunID is not our run's.
func nameTheRun(_ []string, a slog.Attr) slog.Attr {
	switch a.Key {
	case "WorkflowID":
		id := a.Value.String()
		return slog.Group("", "run_id", childSuffix.ReplaceAllString(id, ""), "workflow_id", id)
	case "RunID", "Namespace", "WorkerID":
		return slog.Attr{}
	}
	return a
}
