// Package backup copies the whole database to a file and back, with no tool but
// Postgres's own COPY.
//
// A backup is gzipped text, so zcat reads it and gzip's checksum guards it. The
// first line is a Header as JSON. The rows of each table follow in the header's
// order, in COPY's text format, each table closed by a line that holds only `\.`.
package backup

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"time"

	"github.com/klauspost/compress/gzip"

	"github.com/sutradhar/sutradhar/internal/fault"
)

const (
	formatName    = "sutradhar-backup"
	formatVersion = 1
	endOfTable    = "\\.\n" // no row looks like this, because COPY doubles a backslash
	maxHeader     = 1 << 20
)

// Header says what a backup holds.
type Header struct {
	Format    string           `json:"format"`
	Version   int              `json:"version"`
	Of        string           `json:"of"`     // the installation's name
	Schema    int64            `json:"schema"` // the last migration that the database had
	TakenAt   time.Time        `json:"taken_at"`
	Tables    []Table          `json:"tables"`
	Sequences map[string]int64 `json:"sequences"` // the last value of each that has been used
}

// Summary says what was written or restored.
type Summary struct {
	Schema  int64     `json:"schema"`
	TakenAt time.Time `json:"taken_at"`
	Rows    int64     `json:"rows"`
	Skipped []string  `json:"skipped,omitempty"` // tables in the backup that are not Sutradhar's
}

// Archive is a backup that is being read.
type Archive struct {
	Header
	text *bufio.Reader
}

// Open reads a backup's header.
func Open(r io.Reader) (*Archive, error) {
	notBackup := fault.New(fault.Invalid, "this is not a whole file from `sutradhar backup`")
	unzipped, err := gzip.NewReader(r)
	if err != nil {
		return nil, notBackup
	}
	a := &Archive{text: bufio.NewReaderSize(unzipped, maxHeader)}
	line, err := a.text.ReadSlice('\n')
	if err != nil || json.Unmarshal(line, &a.Header) != nil || a.Format != formatName {
		return nil, notBackup
	}
	if a.Version != formatVersion {
		return nil, fault.New(fault.Invalid, "the backup has format %d and this binary reads format %d; upgrade sutradhar", a.Version, formatVersion)
	}
	return a, nil
}

// finish reads to the end, which is when gzip compares its checksum.
func (a *Archive) finish() error {
	_, err := a.text.ReadByte()
	switch {
	case errors.Is(err, io.EOF):
		return nil
	case err == nil:
		err = errors.New("it goes on after its last table")
	}
	return damaged(err)
}

func damaged(err error) error {
	return fault.New(fault.Invalid, "the backup is cut short or damaged, so nothing was restored; try another copy: %w", err)
}

// tableReader reads the rows of an archive's next table.
type tableReader struct {
	text    *bufio.Reader
	unread  []byte
	midLine bool
	err     error // io.EOF at the end of the table
}

func (t *tableReader) Read(p []byte) (n int, err error) {
	for n < len(p) && t.err == nil {
		if len(t.unread) == 0 {
			t.advance()
		}
		copied := copy(p[n:], t.unread)
		n, t.unread = n+copied, t.unread[copied:]
	}
	return n, t.err
}

func (t *tableReader) advance() {
	line, err := t.text.ReadSlice('\n')
	switch long := errors.Is(err, bufio.ErrBufferFull); {
	case err != nil && !long:
		t.err = damaged(err)
	case !t.midLine && bytes.Equal(line, []byte(endOfTable)):
		t.err = io.EOF
	default:
		t.unread, t.midLine = line, long
	}
}
