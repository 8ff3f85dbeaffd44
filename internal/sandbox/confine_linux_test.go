package sandbox_test

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/sandbox"
)

// It is not parallel, so that the one child of this process is the script's.
func TestChildHasNoEnvironmentAndCanOpenNothing(t *testing.T) {
	var children []string
	look := func(context.Context, json.RawMessage) (json.RawMessage, error) {
		for _, pid := range childProcesses(t) {
			if name, _ := os.ReadFile("/proc/" + pid + "/cmdline"); string(name) != "sutradhar-sandbox\x00" {
				continue
			}
			children = append(children, pid)
			environment, err := os.ReadFile("/proc/" + pid + "/environ")
			require.NoError(t, err)
			require.Empty(t, environment)
			limits, err := os.ReadFile("/proc/" + pid + "/limits")
			require.NoError(t, err)
			require.Regexp(t, `Max open files +0 +0 `, string(limits))
		}
		return []byte(`0`), nil
	}
	_, err := sandbox.New(sandbox.DefaultSettings()).Run(t.Context(), script(`return catalog.look()`), sandbox.API{"look": look}, nil)
	require.NoError(t, err)
	require.Len(t, children, 1)
	require.NoDirExists(t, "/proc/"+children[0])
}

func childProcesses(t *testing.T) []string {
	t.Helper()
	pids, err := exec.Command("pgrep", "-P", strconv.Itoa(os.Getpid())).Output()
	require.NoError(t, err)
	return strings.Fields(string(pids))
}
