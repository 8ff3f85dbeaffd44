package local

import (
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// fakeManager records its root and its arguments in the folder that it is asked to create.
const fakeManager = "#!/bin/sh\n/bin/mkdir -p \"$5\" && echo \"$MAMBA_ROOT_PREFIX\" \"$@\" >> \"$5/arguments\"\n"

func serveMicromamba(t *testing.T, program, summed string) {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, ".sha256") {
			fmt.Fprintf(w, "%x\n", sha256.Sum256([]byte(summed)))
			return
		}
		fmt.Fprint(w, program)
	}))
	release := micromambaRelease
	micromambaRelease = server.URL
	t.Cleanup(func() { server.Close(); micromambaRelease = release })
	t.Setenv("PATH", t.TempDir())
}

func TestMachineWithNoManagerFetchesOneAndInstallsOnce(t *testing.T) {
	serveMicromamba(t, fakeManager, fakeManager)
	var progress strings.Builder
	in := installer{t.TempDir(), &progress}
	for range 2 {
		bin, err := in.install(t.Context(), "tool", "tool=1")
		require.NoError(t, err)
		require.Equal(t, filepath.Join(in.cache, "tool", "bin"), bin)
	}
	arguments, err := os.ReadFile(filepath.Join(in.cache, "tool", "arguments"))
	require.NoError(t, err)
	require.Equal(t, 1, strings.Count(string(arguments), "--channel conda-forge tool=1\n"))
	require.True(t, strings.HasPrefix(string(arguments), in.cache), "its downloads are in the cache: %s", arguments)
	require.Contains(t, progress.String(), "Installing tool=1")
}

func TestDownloadWithTheWrongSumIsNeverKept(t *testing.T) {
	serveMicromamba(t, fakeManager, "something else")
	in := installer{t.TempDir(), io.Discard}
	_, err := in.install(t.Context(), "tool", "tool=1")
	require.ErrorContains(t, err, "not the published one")
	require.NoDirExists(t, filepath.Join(in.cache, "micromamba-"+micromambaVersion))
}

func TestFailedInstallationDoesNotCount(t *testing.T) {
	failing := fakeManager + "echo no network; exit 1\n"
	serveMicromamba(t, failing, failing)
	in := installer{t.TempDir(), io.Discard}
	_, err := in.install(t.Context(), "tool", "tool=1")
	require.ErrorContains(t, err, "no network")
	require.False(t, in.has("tool"))
}

func TestInstalledPostgresMustHavePgvectorAndTheDatasVersion(t *testing.T) {
	serveMicromamba(t, fakeManager, fakeManager)
	bin, cache := os.Getenv("PATH"), t.TempDir()
	t.Setenv("XDG_CACHE_HOME", cache)
	t.Setenv("HOME", cache)
	folders := postgresFolders
	postgresFolders = nil
	t.Cleanup(func() { postgresFolders = folders })
	require.NoError(t, os.WriteFile(filepath.Join(bin, "postgres"), []byte("#!/bin/sh\necho 'postgres (PostgreSQL) 17.4'"), 0o755))
	require.NoError(t, os.WriteFile(filepath.Join(bin, "pg_config"), []byte("#!/bin/sh\necho '"+bin+"'"), 0o755))
	require.False(t, postgresFits(t.Context(), bin, 0), "it has no pgvector")

	require.NoError(t, os.Mkdir(filepath.Join(bin, "extension"), 0o755))
	require.NoError(t, os.WriteFile(filepath.Join(bin, "extension", "vector.control"), []byte("default_version = '0.8.1'"), 0o644))
	for major, want := range map[int]string{0: filepath.Base(bin), 17: filepath.Base(bin), 16: "postgres-16/bin"} {
		got, err := postgresPrograms(t.Context(), self, major, io.Discard)
		require.NoError(t, err)
		require.True(t, strings.HasSuffix(got, want), "data of version %d got %s", major, got)
	}
}
