package table

import (
	"bytes"
	"io"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text decodes r by its byte-order mark, else by the named encoding, else as UTF-8.
func Text(r io.Reader, name string) (io.Reader, error) {
	fallback := encoding.Nop
	if name != "" {
		var err error
		if fallback, err = htmlindex.Get(name); err != nil {
			return nil, refuse("%q is not an encoding; use a name such as utf-8, utf-16le or windows-1252", name)
		}
	}
	return transform.NewReader(r, unicode.BOMOverride(fallback.NewDecoder())), nil
}

// carriageReturns reads a file whose lines end in CR alone, as Excel for Mac saves them.
type carriageReturns struct{ io.Reader }

func (c carriageReturns) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	for i, b := range p[:n] {
		if b == '\r' {
			p[i] = '\n'
		}
	}
	return n, err
}

// window sits under a parser and holds the bytes of the record being parsed. That
// gives each record its source and its line, and stops a record that never ends.
type window struct {
	r      io.Reader
	limit  int
	held   bytes.Buffer
	unread int   // how many of the last bytes held the parser has yet to be given
	offset int64 // the parser's, of the first byte held
	lines  int   // line ends before offset
}

func (w *window) Read(p []byte) (int, error) {
	if w.unread > 0 {
		n := copy(p, w.held.Bytes()[w.held.Len()-w.unread:])
		w.unread -= n
		return n, nil
	}
	if w.full() {
		return 0, rowTooLong(w.lines+1, w.limit)
	}
	n, err := w.r.Read(p[:min(len(p), w.limit+1-w.held.Len())])
	w.held.Write(p[:n])
	return n, err
}

func (w *window) full() bool { return w.held.Len() > w.limit }

// upTo returns the bytes held before the parser's offset. They are valid until the next Read.
func (w *window) upTo(offset int64) []byte { return w.held.Bytes()[:offset-w.offset] }

// take is upTo, and gives those bytes up.
func (w *window) take(offset int64) []byte {
	taken := w.held.Next(int(offset - w.offset))
	w.offset = offset
	w.lines += bytes.Count(taken, []byte("\n"))
	return taken
}

// restartAfterLine gives up the first line held that is not empty, and offers all
// that follows it to a new parser.
func (w *window) restartAfterLine() (text string, line int) {
	for text == "" && w.held.Len() > 0 {
		text, _ = w.held.ReadString('\n') // the last line may have no end
		text = strings.TrimRight(text, "\r\n")
		w.lines++
	}
	w.offset, w.unread = 0, w.held.Len()
	return text, w.lines
}

func rowTooLong(line, limit int) error {
	return refuse("line %d: the row is longer than %d bytes; look for a quote that is never closed, or raise ingest.limits.max_row_bytes", line, limit)
}
