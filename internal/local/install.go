package local

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/sutradhar/sutradhar/internal/fault"
)

const (
	micromambaVersion = "2.3.2-0"
	maxDownload       = 100 << 20
	downloadTimeout   = 10 * time.Minute
	installedMark     = ".installed" // written last: a folder without it was interrupted
)

// micromambaRelease is a variable so that a test can serve it.
var micromambaRelease = "https://github.com/mamba-org/micromamba-releases/releases/download/" + micromambaVersion

var condaPlatforms = map[string]string{
	"linux/amd64": "linux-64", "linux/arm64": "linux-aarch64",
	"darwin/amd64": "osx-64", "darwin/arm64": "osx-arm64",
}

// installer installs conda-forge packages into folders of a cache.
type installer struct {
	cache    string
	progress io.Writer
}

func (in installer) has(name string) bool {
	_, err := os.Stat(filepath.Join(in.cache, name, installedMark))
	return err == nil
}

// install puts the packages in the named folder, once, and returns where its programs are.
func (in installer) install(ctx context.Context, name string, packages ...string) (bin string, err error) {
	prefix := filepath.Join(in.cache, name)
	bin = filepath.Join(prefix, "bin")
	if in.has(name) {
		return bin, nil
	}
	if err := os.MkdirAll(in.cache, 0o755); err != nil {
		return "", fault.New(fault.Unavailable, "make a folder for the private services: %w", err)
	}
	return bin, exclusively(ctx, filepath.Join(in.cache, "install.lock"), func() error {
		if in.has(name) {
			return nil
		}
		manager, err := in.manager(ctx)
		if err != nil {
			return err
		}
		if err := os.RemoveAll(prefix); err != nil {
			return err
		}
		what := strings.Join(packages, " and ")
		fmt.Fprintf(in.progress, "Installing %s from conda-forge into %s (first run only) ", what, prefix)
		args := []string{"create", "--yes", "--quiet", "--prefix", prefix, "--override-channels", "--channel", "conda-forge"}
		cmd := exec.CommandContext(ctx, manager, append(args, packages...)...)
		if manager == in.ownManager() {
			// Its downloads then go when the cache does. A user's own manager keeps its settings.
			cmd.Env = append(os.Environ(), "MAMBA_ROOT_PREFIX="+filepath.Join(filepath.Dir(manager), "root"))
		}
		out, err := in.runShowingProgress(cmd)
		if err != nil {
			return errors.Join(ctx.Err(), fault.New(fault.Unavailable, "install %s with %s: %w\n%s\n"+
				"Check the network and try again, or set SUTRADHAR_DATABASE_URL and SUTRADHAR_TEMPORAL_ADDRESS to services of your own",
				what, manager, err, tail(out)))
		}
		return os.WriteFile(filepath.Join(prefix, installedMark), nil, 0o644)
	})
}

// runShowingProgress prints a dot for each second that cmd takes.
func (in installer) runShowingProgress(cmd *exec.Cmd) (out []byte, err error) {
	defer fmt.Fprintln(in.progress)
	done := make(chan struct{})
	go func() {
		defer close(done)
		out, err = cmd.CombinedOutput()
	}()
	for tick := time.Tick(time.Second); ; {
		select {
		case <-done:
			return out, err
		case <-tick:
			fmt.Fprint(in.progress, ".")
		}
	}
}

// ownManager is where a fetched micromamba is kept.
func (in installer) ownManager() string {
	return filepath.Join(in.cache, "micromamba-"+micromambaVersion, "micromamba")
}

// manager returns a program that installs conda packages, and fetches one if it must.
func (in installer) manager(ctx context.Context) (string, error) {
	fetched := in.ownManager()
	for _, name := range []string{"micromamba", "mamba", "conda", fetched} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	if err := in.fetchMicromamba(ctx, fetched); err != nil {
		return "", fault.New(fault.Unavailable, "fetch micromamba: %w; try again, or install micromamba, mamba or conda yourself", err)
	}
	return fetched, nil
}

func (in installer) fetchMicromamba(ctx context.Context, path string) error {
	platform, ok := condaPlatforms[runtime.GOOS+"/"+runtime.GOARCH]
	if !ok {
		return fmt.Errorf("there is none for %s/%s", runtime.GOOS, runtime.GOARCH)
	}
	url := micromambaRelease + "/micromamba-" + platform
	fmt.Fprintf(in.progress, "Fetching %s\n", url)
	published, err := download(ctx, url+".sha256")
	if err != nil {
		return err
	}
	program, err := download(ctx, url)
	if err != nil {
		return err
	}
	if sum := fmt.Appendf(nil, "%x", sha256.Sum256(program)); !bytes.HasPrefix(published, sum) {
		return fmt.Errorf("%s has the SHA-256 %s, which is not the published one", url, sum)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	if err := os.WriteFile(path+".new", program, 0o755); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}

func download(ctx context.Context, url string) ([]byte, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	resp, err := (&http.Client{Timeout: downloadTimeout}).Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s answered %s", url, resp.Status)
	}
	return io.ReadAll(io.LimitReader(resp.Body, maxDownload))
}
