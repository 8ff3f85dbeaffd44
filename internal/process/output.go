package process

import (
	"bytes"
	"cmp"
	"encoding/json"
	"regexp"
	"strings"
)

const tailBytes = 2000

// sessionPattern keeps an id, which becomes an argument, from being read as an option.
var sessionPattern = regexp.MustCompile(`^\w[[:graph:]]{0,255}$`)

// reply finds the answer in a command's output. Output that lacks it gives an empty
// Text, which is a malformed reply like any other and gets the caller's repair turn.
func (c Command) reply(output []byte, session string) Reply {
	r := Reply{Text: strings.TrimSpace(string(output)), Session: session}
	if c.ReplyPath != "" {
		r.Text = last(output, c.ReplyPath)
	}
	if c.SessionPath != "" {
		r.Session = cmp.Or(sessionPattern.FindString(last(output, c.SessionPath)), session)
	}
	return r
}

// last returns the last value at path in a JSON document or in JSON Lines.
func last(output []byte, path string) (found string) {
	if json.Valid(output) {
		return at(output, path)
	}
	for line := range bytes.Lines(output) {
		found = cmp.Or(at(line, path), found)
	}
	return found
}

// at returns a string as its text, any other value as JSON, and "" for none.
func at(value json.RawMessage, path string) string {
	for key := range strings.SplitSeq(path, ".") {
		var object map[string]json.RawMessage
		if json.Unmarshal(value, &object) != nil {
			return ""
		}
		value = object[key]
	}
	var text string
	if json.Unmarshal(value, &text) == nil {
		return text
	}
	return string(value)
}

// capped keeps up to limit bytes, and calls full when more arrive.
type capped struct {
	limit      int
	full       func()
	data       []byte
	overflowed bool
}

func (c *capped) Write(p []byte) (int, error) {
	if c.overflowed = c.overflowed || len(c.data)+len(p) > c.limit; c.overflowed {
		c.full()
	} else {
		c.data = append(c.data, p...)
	}
	return len(p), nil
}

// tail keeps the last bytes written to it.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	*t = lastBytes(append(*t, p...))
	return len(p), nil
}

func lastBytes(p []byte) []byte { return p[max(0, len(p)-tailBytes):] }

// ending words the end of a stream for an error, or is "" if the stream was empty.
func ending(stream string, output []byte) string {
	text := strings.TrimSpace(strings.ToValidUTF8(string(lastBytes(output)), ""))
	if text == "" {
		return ""
	}
	return "; its " + stream + " ends:\n" + text
}
