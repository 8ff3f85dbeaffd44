package local

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/sutradhar/sutradhar/internal/fault"
)

const databaseUser = "sutradhar"

// postgresSettings suit a laptop with a million assets. Memory is taken only as it is used.
var postgresSettings = []string{
	"listen_addresses=" + loopback,
	"unix_socket_directories=", // a home's path may be too long for a socket
	"max_connections=500",
	"shared_buffers=512MB",
	"work_mem=64MB",
	"maintenance_work_mem=512MB",
	"max_wal_size=4GB",
	"random_page_cost=1.1",
	"log_checkpoints=off",
	"lc_messages=C",
	// Containers give /dev/shm 64 MB, less than one parallel query may ask for.
	"dynamic_shared_memory_type=mmap",
}

// postgres is the server that keeps its data and its password in dir.
type postgres struct {
	dir      string
	progress io.Writer
}

func (p postgres) service() service {
	return service{
		name:    "postgres",
		usual:   5433,            // 5432 is left to the machine's own
		grace:   2 * time.Minute, // for the closing checkpoint
		command: p.command,
		ready: func(_ context.Context, _ ports, log []byte) error {
			if !bytes.Contains(log, []byte("ready to accept connections")) {
				return errors.New("still starting")
			}
			return nil
		},
	}
}

func (p postgres) passwordFile() string { return filepath.Join(p.dir, "password") }

func (p postgres) url(at ports) (string, error) {
	password, err := os.ReadFile(p.passwordFile())
	if err != nil {
		return "", fmt.Errorf("read the private database's password: %w", err)
	}
	return fmt.Sprintf("postgres://%s:%s@%s/postgres?sslmode=disable", databaseUser, bytes.TrimSpace(password), address(at.Port)), nil
}

func (p postgres) command(ctx context.Context, at ports) (*exec.Cmd, error) {
	data := filepath.Join(p.dir, "data")
	major, err := dataMajor(data)
	if err != nil {
		return nil, err
	}
	as := postgresAccount()
	bin, err := postgresPrograms(ctx, as, major, p.progress)
	if err != nil {
		return nil, err
	}
	if major == 0 {
		if err := p.initialise(ctx, as, bin, data); err != nil {
			return nil, err
		}
	}
	// No server runs, but Postgres would take a reused process id for one.
	if err := os.RemoveAll(filepath.Join(data, "postmaster.pid")); err != nil {
		return nil, err
	}
	cmd := exec.Command(filepath.Join(bin, "postgres"), "-p", strconv.Itoa(at.Port))
	for _, setting := range postgresSettings {
		cmd.Args = append(cmd.Args, "-c", setting)
	}
	return cmd, as.prepare(cmd, data)
}

// initialise makes the data folder under another name first, so that one which
// exists is whole.
func (p postgres) initialise(ctx context.Context, as account, bin, data string) error {
	abandoned, _ := fs.Glob(os.DirFS(p.dir), "new-*") // the pattern is valid
	for _, name := range abandoned {
		_ = os.RemoveAll(filepath.Join(p.dir, name)) // a killed command's initdb may still be writing there
	}
	if err := os.MkdirAll(p.dir, 0o700); err != nil {
		return err
	}
	draft, err := os.MkdirTemp(p.dir, "new-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(draft)
	password := rand.Text()
	if err := writeDurably(p.passwordFile(), password); err != nil {
		return err
	}

	locale := "C.utf8" // plain C finds no words in Indic text
	if runtime.GOOS == "darwin" {
		locale = "en_US.UTF-8"
	}
	cmd := exec.CommandContext(ctx, filepath.Join(bin, "initdb"), "--username", databaseUser,
		"--auth", "scram-sha-256", "--pwprompt", "--encoding", "UTF8", "--locale", locale, "--lc-collate", "C",
		"--set", "timezone=UTC", "--set", "scram_iterations=1") // 128 random bits need no stretching
	cmd.Stdin = strings.NewReader(password + "\n" + password + "\n") // it has no terminal to ask
	defer closeExtraFiles(cmd)
	if err := as.prepare(cmd, draft); err != nil {
		return err
	}
	if out, err := cmd.CombinedOutput(); err != nil {
		return errors.Join(ctx.Err(), fault.New(fault.Unavailable, "create the private database in %s: %w\n%s", p.dir, err, tail(out)))
	}
	return os.Rename(draft, data)
}

// dataMajor returns the major version that made a data folder, or 0 if there is none.
func dataMajor(data string) (int, error) {
	if _, err := os.Stat(data); errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	}
	text, err := os.ReadFile(filepath.Join(data, "PG_VERSION"))
	major, _ := strconv.Atoi(string(bytes.TrimSpace(text)))
	if err != nil || major <= 0 {
		return 0, fault.New(fault.Unavailable, "%s has no readable PG_VERSION; restore a backup into a new home", data)
	}
	return major, nil
}

func writeDurably(path, text string) error {
	f, err := os.OpenFile(path, os.O_CREATE|os.O_WRONLY|os.O_TRUNC|os.O_SYNC, 0o600)
	if err != nil {
		return err
	}
	_, err = f.WriteString(text)
	return errors.Join(err, f.Close())
}
