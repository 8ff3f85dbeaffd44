package table

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"
)

// keyDepth is how many records are read ahead to learn the keys.
const keyDepth = 200

// record is the source of one JSON value and the line on which it starts.
type record struct {
	line int
	raw  []byte
}

// startJSON reads an array of objects, an object that wraps one, or a run of objects.
func (t *Table) startJSON(head []byte, body io.Reader, opts Options) error {
	t.Format = JSON
	firstLine, _, _ := bytes.Cut(head, []byte("\n"))
	var records func() (record, error)
	if prelude, ok := arrayStart(head); ok {
		records = jsonValues(body, prelude, opts.Limits.Row)
	} else if bytes.Equal(bytes.TrimSpace(firstLine), []byte("{")) {
		records = jsonValues(body, 0, opts.Limits.Row)
	} else {
		records = jsonLines(body, opts.Limits.Row)
	}

	columns := map[string]int{}
	read := func() (Row, error) {
		rec, err := records()
		if err != nil {
			return Row{}, err
		}
		return t.jsonRow(rec, columns), nil
	}
	var ahead []Row
	for len(ahead) < keyDepth && len(t.Columns) <= opts.Limits.Columns {
		row, err := read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		ahead = append(ahead, row)
	}
	if len(t.Columns) == 0 && len(ahead) > 0 && ahead[0].Problem != "" {
		return refuse("line %d: %s", ahead[0].Line, ahead[0].Problem)
	}
	t.next = func() (row Row, err error) {
		if len(ahead) == 0 {
			return read()
		}
		row, ahead = ahead[0], ahead[1:]
		return row, nil
	}
	return nil
}

// arrayStart counts the tokens up to the bracket of the array that holds the
// records: the document itself, or a member of an object that has no id of its own.
func arrayStart(head []byte) (tokens int, ok bool) {
	decoder := json.NewDecoder(bytes.NewReader(head))
	for depth, isKey := 0, false; ; {
		token, err := decoder.Token()
		if err != nil {
			return 0, false
		}
		tokens++
		switch token {
		case json.Delim('['):
			rest := bytes.TrimSpace(head[decoder.InputOffset():])
			if depth == 0 || depth == 1 && bytes.HasPrefix(rest, []byte("{")) {
				return tokens, true
			}
			depth++
		case json.Delim('{'):
			depth++
		case json.Delim(']'), json.Delim('}'):
			depth--
		}
		if key, _ := token.(string); depth == 0 || isKey && strings.EqualFold(key, "id") {
			return 0, false
		}
		isKey = depth == 1 && !isKey
	}
}

// jsonValues yields the values that follow the first prelude tokens.
func jsonValues(r io.Reader, prelude, limit int) func() (record, error) {
	source := &window{r: r, limit: limit}
	decoder := json.NewDecoder(source)
	inArray, ended := prelude > 0, false
	return func() (record, error) {
		var raw json.RawMessage
		var err error
		for ; prelude > 0 && err == nil; prelude-- {
			_, err = decoder.Token()
		}
		if err == nil && !ended {
			if ended = !decoder.More(); ended {
				err = jsonEnd(decoder, inArray)
			} else {
				err = decoder.Decode(&raw)
			}
		}
		source.take(decoder.InputOffset())
		_, isSyntax := errors.AsType[*json.SyntaxError](err)
		switch {
		case isSyntax || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF):
			return record{}, refuse("line %d: the JSON after this point is broken or cut short: %v", source.lines+1, err)
		case err != nil:
			return record{}, err
		case ended:
			return record{}, io.EOF
		}
		return record{line: source.lines + 1 - bytes.Count(raw, []byte("\n")), raw: raw}, nil
	}
}

// jsonEnd reads what follows the records, so that neither a file that was cut
// short nor a second list of records passes for the end.
func jsonEnd(decoder *json.Decoder, inArray bool) error {
	if inArray {
		if _, err := decoder.Token(); err != nil {
			return err
		}
	}
	for previous := json.Token(nil); ; {
		token, err := decoder.Token()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case previous == json.Delim('[') && token == json.Delim('{'):
			return refuse("the file holds more than one list of records; give each a file of its own")
		}
		previous = token
	}
}

func jsonLines(r io.Reader, limit int) func() (record, error) {
	next := lines(r, limit)
	return func() (record, error) {
		for {
			rec, err := next()
			if rec.raw = bytes.TrimSpace(rec.raw); err != nil || len(rec.raw) > 0 {
				return rec, err
			}
		}
	}
}

// lines yields each line without its end. The bytes are valid until the next call.
func lines(r io.Reader, limit int) func() (record, error) {
	scanner := bufio.NewScanner(r)
	scanner.Buffer(nil, limit)
	line := 0
	return func() (record, error) {
		line++
		switch more := scanner.Scan(); {
		case errors.Is(scanner.Err(), bufio.ErrTooLong):
			return record{}, rowTooLong(line, limit)
		case scanner.Err() != nil:
			return record{}, scanner.Err()
		case !more:
			return record{}, io.EOF
		}
		return record{line: line, raw: scanner.Bytes()}, nil
	}
}

func (t *Table) jsonRow(rec record, columns map[string]int) Row {
	row := Row{Line: rec.line}
	var object map[string]json.RawMessage
	switch err := json.Unmarshal(rec.raw, &object); {
	case !utf8.Valid(rec.raw):
		row.Problem = notUTF8
	case rec.raw[0] != '{':
		row.Problem = fmt.Sprintf("%.30q is not a JSON object", rec.raw)
	case err != nil:
		row.Problem = "the JSON is broken: " + err.Error()
	}
	if row.Problem != "" {
		return row
	}
	row.Cells = slices.Repeat([]string{Absent}, len(t.Columns))
	for _, key := range slices.Sorted(maps.Keys(object)) {
		folded := strings.ToLower(clean(key))
		column, seen := columns[folded]
		if !seen {
			column = len(t.Columns)
			columns[folded] = column
			t.Columns = append(t.Columns, clean(key))
			row.Cells = append(row.Cells, Absent)
		}
		if row.Cells[column] != Absent {
			row.Problem = fmt.Sprintf("the key %q is there twice", key)
		}
		row.Cells[column] = strings.ReplaceAll(jsonText(object[key]), "\x00", "")
	}
	return row
}

// jsonText gives a string's text, a list of strings joined, and anything else as it is written.
func jsonText(raw json.RawMessage) string {
	var text string
	var list []string
	switch {
	case raw[0] == '"' && bytes.IndexByte(raw, '\\') < 0:
		return string(raw[1 : len(raw)-1])
	case (raw[0] == '"' || raw[0] == 'n') && json.Unmarshal(raw, &text) == nil:
		return text
	case raw[0] == '[' && json.Unmarshal(raw, &list) == nil:
		return strings.Join(list, ", ")
	}
	return string(raw)
}
