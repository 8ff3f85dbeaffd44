package tests

import (
	"bytes"
	"compress/gzip"
	"flag"
	"fmt"
	"log/slog"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/history/v1"
	"go.temporal.io/api/temporalproto"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/log"
	sdk "go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"
	"google.golang.org/protobuf/reflect/protopath"
	"google.golang.org/protobuf/reflect/protorange"

	"github.com/sutradhar/sutradhar/activities"
	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/card"
	"github.com/sutradhar/sutradhar/internal/memory"
	"github.com/sutradhar/sutradhar/internal/notify"
	"github.com/sutradhar/sutradhar/internal/queue"
	"github.com/sutradhar/sutradhar/worker"
)

var update = flag.Bool("update", false, "record the saved histories and the first-schema database anew")

const historyDir = "testdata/histories"

// replayRegistry hands a worker's workflows to a replayer, and notes their names.
type replayRegistry struct {
	sdk.Registry
	replayer sdk.WorkflowReplayer
	names    []string
}

func (r *replayRegistry) RegisterActivity(any) {}

func (r *replayRegistry) RegisterWorkflow(fn any) {
	name := path.Ext(runtime.FuncForPC(reflect.ValueOf(fn).Pointer()).Name())[1:]
	r.RegisterWorkflowWithOptions(fn, workflow.RegisterOptions{Name: name})
}

func (r *replayRegistry) RegisterWorkflowWithOptions(fn any, options workflow.RegisterOptions) {
	r.replayer.RegisterWorkflowWithOptions(fn, options)
	r.names = append(r.names, options.Name)
}

// A failure here means that the change would strand the runs that are in flight when
// it is deployed. Keep the old path under workflow.GetVersion.
func TestSavedHistoriesOfEveryWorkflowReplay(t *testing.T) {
	t.Parallel()
	if *update {
		recordHistories(t)
	}
	registry := &replayRegistry{replayer: sdk.NewWorkflowReplayer()}
	worker.Register(registry, &activities.Env{})
	files, err := filepath.Glob(filepath.Join(historyDir, "*.json.gz"))
	require.NoError(t, err)

	var replayed []string
	for _, file := range files {
		zipped, err := os.ReadFile(file)
		require.NoError(t, err)
		text, err := gzip.NewReader(bytes.NewReader(zipped))
		require.NoError(t, err)
		saved, err := client.HistoryFromJSON(text, client.HistoryJSONOptions{})
		require.NoError(t, err)
		start := saved.GetEvents()[0].GetWorkflowExecutionStartedEventAttributes()
		options := sdk.ReplayWorkflowHistoryOptions{OriginalExecution: workflow.Execution{ID: start.GetWorkflowId(), RunID: start.GetOriginalExecutionRunId()}}
		assert.NoError(t, registry.replayer.ReplayWorkflowHistoryWithOptions(log.NewStructuredLogger(slog.Default()), saved, options), file)
		replayed = append(replayed, start.GetWorkflowType().GetName())
	}
	assert.Subset(t, replayed, registry.names, "a workflow has no saved history; run it in exercise, then `make fixtures`")
}

// exercise runs every workflow, and leaves one run waiting at its gate.
func exercise(t *testing.T) *world {
	const century = "876000h"
	w, _ := modelWorld(t, byModel+"gate: {deadline: "+century+"}", opening(card.Judge, marks(0.4, "")))
	w.importAssets("id,title,occasion,locale\na1,A peacock at dawn,Pongal,Tamil\na2,शुभ दीपावली,Diwali,Hindi\n")
	require.NoError(t, w.Index(w.ctx))
	w.ask(exploreQuestion)
	w.order(1)
	revised := w.decide(w.ask("What should we make for Lohri in Punjabi?").ID, brief.Verdict{Kind: brief.Revise, Note: "Make them warmer."})
	w.signal(revised.Gate.WorkflowID, `"nonsense"`)
	w.signal(revised.Gate.WorkflowID, `{"verdict":"veto","by":"founder"}`)
	w.ended(revised.ID)
	_, err := w.Cancel(w.ctx, w.ask("Commission 2 Holi cards in Hindi").ID)
	require.NoError(t, err)
	_, err = w.EditLesson(w.ctx, memory.Edit{Verb: memory.Add, Text: "Keep greetings short.", By: "founder"})
	require.NoError(t, err)
	for _, agent := range []string{queue.Consolidation, notify.Lookout} {
		require.NoError(t, w.Temporal.Await(w.ctx, agent, queue.Pass{Scheduled: true}))
	}
	require.NotNil(t, w.ask("Commission 2 good morning cards in Hindi").Gate) // undated, so it waits out the century
	w.eventually("no job is under way", func() bool { return w.count(`SELECT count(*) FROM jobs WHERE status IN ('queued', 'running')`) == 0 })
	return w
}

func recordHistories(t *testing.T) {
	w := exercise(t)
	require.NoError(t, os.RemoveAll(historyDir))
	require.NoError(t, os.MkdirAll(historyDir, 0o755))
	restored := newIdleWorld(t, "")
	file := filepath.Join(t.TempDir(), "backup.gz")
	require.Zero(t, w.cli("backup", file).exit)
	saved := map[string][]int{}
	w.saveHistories(saved)
	w.stopWorker()
	require.Zero(t, restored.cli("restore", file).exit)
	restored.saveHistories(saved)
}

// saveHistories writes a few histories of each workflow, taking those of equal length
// to be alike. saved holds the lengths so far, by workflow.
func (w *world) saveHistories(saved map[string][]int) {
	const most = 6
	var listed *workflowservice.ListWorkflowExecutionsResponse
	for stable, last := 0, -1; stable < 3; last = len(listed.GetExecutions()) { // the list lags
		var err error
		listed, err = w.Temporal.ListWorkflow(w.ctx, &workflowservice.ListWorkflowExecutionsRequest{
			Query: fmt.Sprintf("TaskQueue IN (%q, %q)", w.Temporal.Online(), w.Temporal.Offline()),
		})
		require.NoError(w.t, err)
		if stable++; len(listed.GetExecutions()) != last {
			stable = 0
		}
		time.Sleep(500 * time.Millisecond)
	}
	for _, info := range listed.GetExecutions() {
		name, h := info.GetType().GetName(), &history.History{}
		events := w.Temporal.GetWorkflowHistory(w.ctx, info.GetExecution().GetWorkflowId(), info.GetExecution().GetRunId(), false, enums.HISTORY_EVENT_FILTER_TYPE_ALL_EVENT)
		for events.HasNext() {
			event, err := events.Next()
			require.NoError(w.t, err)
			h.Events = append(h.Events, event)
		}
		if len(saved[name]) == most || slices.Contains(saved[name], len(h.Events)) {
			continue
		}
		saved[name] = append(saved[name], len(h.Events))
		w.saveHistory(filepath.Join(historyDir, fmt.Sprintf("%s-%d.json.gz", name, len(saved[name]))), h)
	}
}

func (w *world) saveHistory(file string, h *history.History) {
	// Identities and sticky task queues carry the machine's name.
	require.NoError(w.t, protorange.Range(h.ProtoReflect(), func(at protopath.Values) error {
		if last := at.Index(-1); last.Step.Kind() == protopath.FieldAccessStep {
			field := last.Step.FieldDescriptor()
			if field.Name() == "identity" || field.FullName() == "temporal.api.history.v1.WorkflowTaskScheduledEventAttributes.task_queue" {
				at.Index(-2).Value.Message().Clear(field)
			}
		}
		return nil
	}))
	raw, err := h.Marshal()
	require.NoError(w.t, err)
	requirePortable(w.t, file, raw)
	text, err := temporalproto.CustomJSONMarshalOptions{Indent: " "}.Marshal(h)
	require.NoError(w.t, err)
	var zipped bytes.Buffer
	zipper := gzip.NewWriter(&zipped)
	_, err = zipper.Write(text)
	require.NoError(w.t, err)
	require.NoError(w.t, zipper.Close())
	require.NoError(w.t, os.WriteFile(file, zipped.Bytes(), 0o644))
}

// requirePortable refuses a fixture that tells of the machine that made it.
func requirePortable(t testing.TB, name string, content []byte) {
	host, err := os.Hostname()
	require.NoError(t, err)
	here, err := os.Getwd()
	require.NoError(t, err)
	for _, trace := range []string{"@" + host, host + ":", os.TempDir() + "/", filepath.Dir(here), "127.0.0.1"} {
		require.False(t, bytes.Contains(content, []byte(trace)), "%s holds %q", name, trace)
	}
}
