package local

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"strconv"
	"time"

	"go.temporal.io/api/namespace/v1"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	"google.golang.org/protobuf/types/known/durationpb"
)

// historyRetention is how long a closed workflow stays in the Web UI. Schedules close
// about 5,000 a day, and the record of a run is in Postgres.
const historyRetention = 3 * 24 * time.Hour

// temporalTuning trades the throttles of a large cluster for the latency of a small one.
var temporalTuning = []string{
	"history.transferProcessorMaxPollRPS=2000", // the default of 20 adds 50 ms to every hop
	"system.enableActivityEagerExecution=true",
	"system.enableEagerWorkflowStart=true",
	"matching.numTaskqueueReadPartitions=1",
	"matching.numTaskqueueWritePartitions=1",
}

// UnbrowsablePorts are among those that the Fetch standard forbids browsers to open.
// The Web UI has no sign-in and answers to any Host, so on another port any site could
// read and approve runs by DNS rebinding. People reach it through api.Guard.Proxy.
var UnbrowsablePorts = []int{1719, 1720, 1723, 3659, 4045, 6566, 6665, 6666, 6667, 6668, 6669, 6697, 10080}

// noHTTPAPI closes the server's HTTP API, which nothing here uses and which obeys a form posted by any site.
const noHTTPAPI = `frontend.httpAllowedHosts=["nobody.invalid"]`

// temporal is the dev server that keeps its SQLite file in dir.
type temporal struct {
	dir      string
	progress io.Writer
}

func (t temporal) service() service {
	return service{
		name:    "temporal",
		usual:   7233,
		uiPorts: UnbrowsablePorts,
		grace:   300 * time.Millisecond, // all that it acknowledged is on disk; the rest is waiting for pollers
		command: t.command,
		ready:   temporalReady,
	}
}

func (t temporal) command(ctx context.Context, at ports) (*exec.Cmd, error) {
	program, err := TemporalProgram(ctx, t.progress)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(t.dir, 0o700); err != nil {
		return nil, err
	}
	// The file's name is relative because it becomes part of a URL, unescaped.
	cmd := exec.Command(program, "server", "start-dev", "--db-filename", "temporal.db",
		"--ip", loopback, "--port", strconv.Itoa(at.Port), "--dynamic-config-value", noHTTPAPI,
		"--ui-port", strconv.Itoa(at.UIPort), "--headless="+strconv.FormatBool(at.UIPort == 0),
		"--sqlite-pragma", "journal_mode=WAL", "--sqlite-pragma", "synchronous=FULL", "--log-level", "error")
	for _, setting := range temporalTuning {
		cmd.Args = append(cmd.Args, "--dynamic-config-value", setting)
	}
	cmd.Dir, cmd.Env = t.dir, []string{"HOME=" + t.dir}
	return cmd, nil
}

// temporalReady waits for the server's banner before it calls: until then, what
// answers on the port may be someone else's Temporal.
func temporalReady(ctx context.Context, at ports, log []byte) error {
	if !bytes.Contains(log, []byte("Metrics:")) {
		return errors.New("no banner yet")
	}
	namespaces, err := client.NewNamespaceClient(client.Options{HostPort: address(at.Port)})
	if err != nil {
		return err
	}
	defer namespaces.Close()
	return namespaces.Update(ctx, &workflowservice.UpdateNamespaceRequest{
		Namespace: client.DefaultNamespace,
		Config:    &namespace.NamespaceConfig{WorkflowExecutionRetentionTtl: durationpb.New(historyRetention)},
	})
}
