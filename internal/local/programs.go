package local

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sutradhar/sutradhar/internal/fault"
)

const newDataMajor = 18 // the Postgres that we install for a new home

// The oldest installed programs that will do.
var (
	oldestPostgres = []int{16}
	oldestPgvector = []int{0, 8}  // iterative index scans
	oldestTemporal = []int{1, 28} // of the server inside
)

// postgresFolders are where packagers put the server, which is seldom on the PATH.
var postgresFolders = []string{
	"/usr/lib/postgresql/*/bin", "/usr/pgsql-*/bin",
	"/opt/homebrew/opt/postgresql@*/bin", "/usr/local/opt/postgresql@*/bin",
}

// TemporalProgram returns the path of Temporal's own command line program, and
// installs it if the machine has none.
func TemporalProgram(ctx context.Context, progress io.Writer) (string, error) {
	cache, err := cacheDir(self)
	if err != nil {
		return "", err
	}
	in := installer{cache, progress}
	// Ours comes first once it is there, so that existing data keeps its server.
	if path, err := exec.LookPath("temporal"); err == nil && !in.has("temporal") {
		_, server, _ := strings.Cut(output(ctx, path, "--version"), "Server")
		if slices.Compare(version(server), oldestTemporal) >= 0 {
			return path, nil
		}
	}
	bin, err := in.install(ctx, "temporal", "temporalio-cli>=1.4")
	return filepath.Join(bin, "temporal"), err
}

// postgresPrograms returns the folder of a Postgres with pgvector that as can run.
// Data opens only under the major version that made it; 0 means that there is none yet.
func postgresPrograms(ctx context.Context, as account, major int, progress io.Writer) (string, error) {
	cache, err := cacheDir(as)
	if err != nil {
		return "", err
	}
	wanted := cmp.Or(major, newDataMajor)
	in, name := installer{cache, progress}, fmt.Sprintf("postgres-%d", wanted)
	if !in.has(name) {
		for _, bin := range postgresCandidates() {
			if (as != nobody || reachableByAll(bin)) && postgresFits(ctx, bin, major) {
				return bin, nil
			}
		}
	}
	return in.install(ctx, name, fmt.Sprintf("postgresql=%d", wanted), "pgvector>=0.8")
}

func postgresCandidates() (bins []string) {
	if path, err := exec.LookPath("postgres"); err == nil {
		if path, err = filepath.EvalSymlinks(path); err == nil {
			bins = append(bins, filepath.Dir(path))
		}
	}
	for _, pattern := range postgresFolders {
		found, _ := filepath.Glob(pattern) // the patterns are valid
		slices.Reverse(found)
		bins = append(bins, found...)
	}
	return bins
}

func postgresFits(ctx context.Context, bin string, major int) bool {
	have := version(output(ctx, filepath.Join(bin, "postgres"), "--version"))
	if slices.Compare(have, oldestPostgres) < 0 || major != 0 && have[0] != major {
		return false
	}
	share := output(ctx, filepath.Join(bin, "pg_config"), "--sharedir")
	control, err := os.ReadFile(filepath.Join(share, "extension", "vector.control"))
	_, vector, _ := strings.Cut(string(control), "default_version")
	return err == nil && slices.Compare(version(vector), oldestPgvector) >= 0
}

// cacheDir is where programs that as must run are installed.
func cacheDir(as account) (string, error) {
	dir, err := os.UserCacheDir()
	if as == nobody && (err != nil || !reachableByAll(dir)) {
		return "/var/cache/sutradhar", nil
	}
	if err != nil {
		return "", fault.New(fault.Invalid, "find a folder to install the private services in: %w", err)
	}
	return filepath.Join(dir, "sutradhar"), nil
}

// reachableByAll reports whether every existing folder on the way to dir lets anyone through.
func reachableByAll(dir string) bool {
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if info, err := os.Stat(dir); err == nil && info.Mode()&0o001 == 0 {
			return false
		}
	}
	return true
}

// output returns what a program prints, or "" if it fails.
func output(ctx context.Context, program string, args ...string) string {
	out, err := exec.CommandContext(ctx, program, args...).Output()
	if err != nil {
		return ""
	}
	return strings.TrimSpace(string(out))
}

var versionPattern = regexp.MustCompile(`(\d+)\.(\d+)`)

// version returns the first major and minor number in text, or nil.
func version(text string) []int {
	m := versionPattern.FindStringSubmatch(text)
	if m == nil {
		return nil
	}
	major, _ := strconv.Atoi(m[1])
	minor, _ := strconv.Atoi(m[2])
	return []int{major, minor}
}
