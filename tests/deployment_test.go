package tests

import (
	"context"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	collector "go.opentelemetry.io/proto/otlp/collector/trace/v1"
	"google.golang.org/protobuf/proto"

	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/model/modeltest"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/internal/testkit"
)

// stockTemporal starts a Temporal with none of our settings, and returns its address.
func stockTemporal(t *testing.T, namespace string) string {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	port := strconv.Itoa(free.Addr().(*net.TCPAddr).Port)
	require.NoError(t, free.Close())
	server := exec.Command(testkit.TemporalCLI(t), "server", "start-dev", "--headless", "--ip", "127.0.0.1", "--port", port, "--namespace", namespace)
	banner, err := server.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, server.Start())
	t.Cleanup(func() { kill(server) })
	_, err = banner.Read(make([]byte, 1))
	require.NoError(t, err, "the server did not start")
	return "127.0.0.1:" + port
}

// logged waits for a spawned command to log something, and returns the pattern's group.
func (w *world) logged(cmd *exec.Cmd, pattern string) (group string) {
	w.t.Helper()
	w.eventually("the log has "+pattern, func() bool {
		match := regexp.MustCompile(pattern).FindStringSubmatch(logOf(cmd))
		if match != nil {
			group = match[len(match)-1]
		}
		return match != nil
	})
	return group
}

func (w *world) fetch(url string) string {
	w.t.Helper()
	req, err := http.NewRequestWithContext(w.ctx, http.MethodGet, url, nil)
	require.NoError(w.t, err)
	resp, err := http.DefaultClient.Do(req)
	require.NoError(w.t, err)
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	require.NoError(w.t, err)
	require.Equal(w.t, http.StatusOK, resp.StatusCode, string(body))
	return string(body)
}

// traces is an OTLP collector that keeps the names of each trace's spans.
type traces struct {
	mu    sync.Mutex
	spans map[string][]string
}

func (c *traces) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var batch collector.ExportTraceServiceRequest
	if body, err := io.ReadAll(r.Body); err != nil || proto.Unmarshal(body, &batch) != nil {
		w.WriteHeader(http.StatusBadRequest)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, resource := range batch.GetResourceSpans() {
		for _, scope := range resource.GetScopeSpans() {
			for _, span := range scope.GetSpans() {
				id := hex.EncodeToString(span.GetTraceId())
				c.spans[id] = append(c.spans[id], span.GetName())
			}
		}
	}
}

func TestWorkerAndServeRunOnServicesThatAreNotOurs(t *testing.T) {
	t.Parallel()
	collected := &traces{spans: map[string][]string{}}
	otlp := httptest.NewServer(collected)
	t.Cleanup(otlp.Close)
	server := modeltest.New(t, func(ctx context.Context, req modeltest.Request) modeltest.Response {
		if req.Agent == run.Chief && req.Seq == 0 {
			return modeltest.Response{Content: "Let me think."}
		}
		return sensible(ctx, req)
	})
	ctx, cancel := context.WithTimeout(t.Context(), 2*patience)
	t.Cleanup(cancel)
	w := &world{t: t, ctx: ctx, home: t.TempDir()}
	w.write("sutradhar.yaml", modelSettings(server))
	w.env = map[string]string{
		"SUTRADHAR_HOME": w.home, "SUTRADHAR_DATABASE_URL": testkit.StockDatabaseURL(t), "SUTRADHAR_TEMPORAL_ADDRESS": stockTemporal(t, "cards"),
		"TEMPORAL_NAMESPACE": "cards", "OTEL_EXPORTER_OTLP_ENDPOINT": otlp.URL,
		"SUTRADHAR_LISTEN": "127.0.0.1:0", "SUTRADHAR_METRICS_LISTEN": "127.0.0.1:0", "SUTRADHAR_LOG_FORMAT": "json",
	}
	worker, serve := w.spawn("worker"), w.spawn("serve")
	w.logged(worker, "polling")
	w.fetch(w.logged(serve, `Serving (http://[\d.:]+\d)`) + "/readyz")

	r := cliJSON[run.Run](w, "ask", pongalQuestion, "--as-of", asOf.String())
	require.Equal(t, ledger.NeedsReview, r.Status)
	metrics := w.logged(serve, `(http://\S+/metrics)`)
	assert.Contains(t, w.fetch(metrics), "sutradhar_gates_waiting 1\n")
	assert.Equal(t, ledger.Completed, cliJSON[run.Run](w, "veto", r.ID, "--note", "Not for us.").Status)
	scraped := w.fetch(metrics)
	for _, sample := range []string{
		`questions_total{view="hit"} 1`, `questions_total{view="miss"} 0`, `repairs_total{agent="chief"} 1`, `vetoes_total{by="person"} 1`,
		`verdicts_total{verdict="veto"} 1`, `gates_waiting 0`, `workers 1`, `view_lag_seconds 0`,
		fmt.Sprintf(`model_calls_total{agent="chief",model="scripted"} %d`, len(server.Requests(run.Chief))),
	} {
		assert.Contains(t, scraped, "sutradhar_"+sample+"\n")
	}
	assert.Regexp(t, `sutradhar_model_tokens_total{agent="commission",direction="input",model="scripted"} [1-9]`, scraped)
	assert.Contains(t, logOf(worker), fmt.Sprintf(`"run_id":%q,"workflow_id":%q`, r.ID, r.Gate.WorkflowID))

	w.logged(worker, `"msg":"ended".*"WorkflowType":"Run"`)
	for _, cmd := range []*exec.Cmd{worker, serve} {
		require.NoError(t, cmd.Process.Signal(syscall.SIGTERM))
		require.NoError(t, cmd.Wait())
		for line := range strings.Lines(logOf(cmd)) {
			assert.True(t, json.Valid([]byte(line)), "a JSON log has the line %q", line)
		}
	}
	collected.mu.Lock()
	defer collected.mu.Unlock()
	var tree []string
	for _, names := range collected.spans {
		if strings.Contains(strings.Join(names, " "), "StartWorkflow:Run") {
			tree = names
		}
	}
	assert.Subset(t, tree, []string{"RunWorkflow:Run", "RunWorkflow:Agent", "RunActivity:Decide", "RunWorkflow:Gate"}, "one trace spans the command and the whole tree")
}

func TestSIGTERMLetsAModelCallFinish(t *testing.T) {
	t.Parallel()
	inFlight, release := make(chan struct{}), make(chan struct{})
	server := modeltest.New(t, func(ctx context.Context, req modeltest.Request) modeltest.Response {
		if req.Agent == run.Chief && req.Seq == 0 {
			close(inFlight)
			select {
			case <-release:
			case <-ctx.Done():
			}
		}
		return sensible(ctx, req)
	})
	w := newIdleWorld(t, modelSettings(server))
	worker := w.spawn("worker")
	w.logged(worker, "polling")
	id := w.start(run.Request{Question: "How many Pongal cards do we have?"})
	w.receive(inFlight, 1)

	require.NoError(t, worker.Process.Signal(syscall.SIGTERM))
	w.eventually("the worker takes no more work", func() bool { return w.count(`SELECT count(*) FROM workers`) == 0 })
	close(release)
	require.NoError(t, worker.Wait())
	assert.Equal(t, 1, w.count(`SELECT count(reply) FROM model_calls`))

	w.startWorker()
	assert.Equal(t, ledger.Completed, w.ended(id).Status)
	assert.Len(t, server.Requests(), 1)
}

func TestWithNoWorkerAClientIsToldSo(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	r := w.ask(pongalQuestion)
	w.stopWorker()

	_, asked := w.Ask(w.ctx, run.Request{Question: pongalQuestion})
	_, decided := w.Decide(w.ctx, r.ID, brief.Verdict{Kind: brief.Approve}, "")
	_, refreshed := w.Refresh(w.ctx, false)
	_, cancelled := w.Cancel(w.ctx, r.ID)
	for _, err := range []error{asked, decided, refreshed, cancelled} {
		assert.Equal(t, fault.Unavailable, fault.CodeOf(err))
		assert.ErrorContains(t, err, "no worker is polling")
	}
}
