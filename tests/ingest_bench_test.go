package tests

import (
	"flag"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/sample"
)

var importRows = flag.Int("import-rows", 1_000_000, "assets in the larger file of BenchmarkImportMillion")

// BenchmarkImportMillion times `import assets` until the view shows it, against a
// COPY of the same file into a table with only a primary key and a cell index. One
// process is both client and worker, so its peak memory covers the whole path.
func BenchmarkImportMillion(b *testing.B) {
	var tenth, whole importTiming
	for b.Loop() {
		tenth, whole = timeImport(b, *importRows/10), timeImport(b, *importRows)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(whole.visible.Seconds(), "import-s")
	b.ReportMetric(whole.copied.Seconds(), "copy-s")
	b.ReportMetric(whole.visible.Seconds()/whole.copied.Seconds(), "x-copy")
	b.ReportMetric(whole.visible.Seconds()/tenth.visible.Seconds(), "x-tenth")
	b.ReportMetric(whole.peakMB, "peak-MB")
}

type importTiming struct {
	copied, visible time.Duration
	peakMB          float64
}

func timeImport(b *testing.B, rows int) (timing importTiming) {
	w := newIdleWorld(b, "")
	file, err := os.Create(filepath.Join(w.home, "cards.csv"))
	require.NoError(b, err)
	defer func() { _ = file.Close() }()
	require.NoError(b, sample.Catalog{Seed: 1, Assets: rows, Today: asOf}.Write(file, io.Discard))
	timing.copied = timeCopy(w, file)

	// The command prints its result as soon as the view shows the file. It then stays
	// a little for the search index, which counts toward its memory and not its time.
	cmd := w.command("import", "assets", file.Name(), "--json")
	stdout, err := cmd.StdoutPipe()
	require.NoError(b, err)
	// On Linux a child's peak starts at its parent's, which an earlier benchmark may have raised.
	debug.FreeOSMemory()
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0)
	start := time.Now()
	require.NoError(b, cmd.Start())
	_, err = stdout.Read(make([]byte, 1))
	timing.visible = time.Since(start)
	require.NoError(b, err)
	inView := 0
	for _, assets := range w.stock() {
		inView += assets
	}
	require.NoError(b, cmd.Wait())
	require.Equal(b, rows, w.count(`SELECT count(*) FROM assets`))
	require.Equal(b, w.count(`SELECT count(*) FROM assets WHERE status = 'published' AND coalesce(expires_at > now(), true)`), inView)

	timing.peakMB = float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024
	if runtime.GOOS == "darwin" { // which counts bytes, not kilobytes
		timing.peakMB /= 1024
	}
	return timing
}

func timeCopy(w *world, file *os.File) time.Duration {
	head := make([]byte, 1024)
	_, err := file.ReadAt(head, 0)
	require.NoError(w.t, err)
	header, _, _ := strings.Cut(string(head), "\n")
	var columns []string
	for name := range strings.SplitSeq(header, ",") {
		columns = append(columns, strconv.Quote(name))
	}
	w.exec(`CREATE TABLE baseline AS SELECT ` + strings.Join(columns, ", ") + ` FROM assets;
		ALTER TABLE baseline ADD PRIMARY KEY (id);
		CREATE INDEX ON baseline (occasion, locale, deity, theme)`)
	conn, err := w.DB.Acquire(w.ctx)
	require.NoError(w.t, err)
	defer conn.Release()
	_, err = file.Seek(0, io.SeekStart)
	require.NoError(w.t, err)
	start := time.Now()
	_, err = conn.Conn().PgConn().CopyFrom(w.ctx, file, `COPY baseline FROM STDIN (FORMAT csv, HEADER)`)
	elapsed := time.Since(start)
	require.NoError(w.t, err)
	w.exec(`DROP TABLE baseline`)
	return elapsed
}
