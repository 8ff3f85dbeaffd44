package table_test

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/table"
)

func options() table.Options {
	return table.Options{Limits: table.DefaultLimits(), Known: func(s string) bool { return s == "id" || s == "title" }}
}

// read returns each row as "line cell|cell", or as "line ! problem".
func read(name, content string, opts table.Options) (rows []string, err error) {
	t, err := table.Open(table.Source{Name: name, Open: func() (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader(content)), nil
	}}, opts)
	if err != nil {
		return nil, err
	}
	defer t.Close()
	for row, err := range t.Rows() {
		if err != nil {
			return rows, err
		}
		if row.Problem != "" {
			rows = append(rows, fmt.Sprintf("%d ! %s", row.Line, row.Problem))
		} else {
			rows = append(rows, fmt.Sprintf("%d %s", row.Line, strings.Join(row.Cells, "|")))
		}
	}
	return rows, nil
}

func workbook(t testing.TB, sheets map[string][][]any) string {
	book := excelize.NewFile()
	for name, rows := range sheets {
		_, err := book.NewSheet(name)
		require.NoError(t, err)
		for i, row := range rows {
			require.NoError(t, book.SetSheetRow(name, fmt.Sprint("A", i+1), &row))
		}
	}
	var saved bytes.Buffer
	require.NoError(t, book.Write(&saved))
	return saved.String()
}

type sample struct {
	name, content string
	line          int // of its one row
}

func samples(t testing.TB) []sample {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("id\ttitle\r\na\tदीप, é\r\n")
	require.NoError(t, err)
	return []sample{
		{"plain.csv", "id,title\na,\"दीप, é\"\n", 2},
		{"bom.CSV", "\uFEFFid,title\r\n\r\n a , \"दीप, e\u0301\"\r\n,\r\n", 3},
		{"mac.csv", "id,title\ra,\"दीप, é\"\r", 2},
		{"semicolons.csv", "sep=;\nCards, all of them\n\nid;title;\na;दीप, é;\nid;title;\n", 5},
		{"excel.txt", utf16, 2},
		{"lines.jsonl", "\n{\"title\":\"दीप, \\u00e9\",\"id\":\"a\"}\n", 2},
		{"array.json", "[\n  {\n  \"id\": \"a\", \"title\": [\"दीप\", \"é\"]\n  }\n]", 2},
		{"wrapped.json", `{"total": 1, "tags": ["x"], "cards": [{"id": "a", "title": "दीप, é"}], "next": null}`, 1},
		{"one.json", "{\n\"id\": \"a\",\n\"title\": \"दीप, é\"\n}\n", 1},
		{"book.xlsx", workbook(t, map[string][][]any{"Notes": {{"read", "me", "first"}}, "Cards": {{"Cards"}, {}, {"id", "title"}, {"a", "दीप, é"}}}), 4},
	}
}

func TestEveryFormGivesTheSameRow(t *testing.T) {
	for _, s := range samples(t) {
		rows, err := read(s.name, s.content, options())
		require.NoError(t, err, s.name)
		assert.Equal(t, []string{fmt.Sprintf("%d a|दीप, é", s.line)}, rows, s.name)
	}
}

func TestAMergedCellIsInEachOfItsRows(t *testing.T) {
	book, err := excelize.OpenReader(strings.NewReader(workbook(t, map[string][][]any{"Cards": {{"id", "title"}, {"a", "Lamps"}, {"b"}, {"c"}}})))
	require.NoError(t, err)
	require.NoError(t, book.MergeCell("Cards", "B2", "B3"))
	saved, err := book.WriteToBuffer()
	require.NoError(t, err)
	rows, err := read("a.xlsx", saved.String(), options())
	require.NoError(t, err)
	assert.Equal(t, []string{"2 a|Lamps", "3 b|Lamps", "4 c|"}, rows)
}

func TestABadRowSpoilsOnlyItself(t *testing.T) {
	rows, err := read("a.csv", "id,title\na,5\" card\nb\nc,\"x\"y\nd,caf\xe9\ne,\"two\nlines\"\nf,end\n", options())
	require.NoError(t, err)
	require.Len(t, rows, 6)
	assert.Equal(t, []string{`2 a|5" card`, "6 e|two\nlines", "8 f|end"}, []string{rows[0], rows[4], rows[5]})
	assert.Contains(t, rows[1], "3 ! the row has only 1")
	assert.Contains(t, rows[2], "4 ! a quote")
	assert.Contains(t, rows[3], "--encoding")
}

func TestQuotesInATSV(t *testing.T) {
	for body, want := range map[string][]string{
		"a\t\"Shubh\" Diwali\r\n\r\nb\tTwo\r\n":              {`2 a|"Shubh" Diwali`, "4 b|Two"},
		"\na\t\"Open\nb\tTwo\nc\t\"Open too":                 {`3 a|"Open`, "4 b|Two", `5 c|"Open too`},
		"a\t\"Open\nb\tTwo\nc\t5\"\nd\tEnd\n":                {`2 a|"Open`, "3 b|Two", `4 c|5"`, "5 d|End"},
		"5\"\t\"Big\" card\n":                                {`2 5"|"Big" card`},
		"a\t\"Say \"\"hi\"\"\"\nb\t\"Two\nlines\"\nc\tEnd\n": {`2 a|Say "hi"`, "3 b|Two\nlines", "5 c|End"},
	} {
		rows, err := read("a.tsv", "id\ttitle\n"+body, options())
		require.NoError(t, err, body)
		assert.Equal(t, want, rows, body)
	}

	opts := options()
	opts.Limits.Row = 1000
	rows, err := read("a.tsv", "id\ttitle\na\t\"Open\n"+strings.Repeat("b\tTwo\n", 2000), opts)
	require.NoError(t, err)
	require.Len(t, rows, 2001)
	assert.Equal(t, []string{`2 a|"Open`, "2002 b|Two"}, []string{rows[0], rows[2000]})
}

// However a TSV is quoted, by a spreadsheet or not at all, it gives back its cells.
func TestATSVGivesBackItsCells(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		quoted := rapid.Bool().Draw(t, "quoted")
		text := rapid.StringMatching(`(x"?|"x"x|"x)[x"]{0,2}x`)
		if quoted {
			text = rapid.StringMatching(`[x"][x"\n]{0,4}[x"]`)
		}
		file, line := "id\ttitle\n", 2
		var want []string
		for i, cell := range rapid.SliceOfN(text, 1, 8).Draw(t, "cells") {
			want = append(want, fmt.Sprintf("%d %d|%s", line, i, cell))
			if line += 1 + strings.Count(cell, "\n"); quoted {
				cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
			}
			file += fmt.Sprintf("%d\t%s\n", i, cell)
		}
		rows, err := read("a.tsv", file, options())
		require.NoError(t, err)
		require.Equal(t, want, rows)
	})
}

const calendar = "BEGIN:VCALENDAR\r\nBEGIN:VEVENT\r\nSUMMARY:Guru Nanak\\, \r\n\tJayanti\r\nDTSTART;VALUE=DATE:20271114\r\n" +
	"BEGIN:VALARM\r\nSUMMARY:Ring\r\nEND:VALARM\r\nEND:VEVENT\r\nBEGIN:VEVENT\r\nSUMMARY:Off\r\nSTATUS:CANCELLED\r\nEND:VEVENT\r\nEND:VCALENDAR\r\n"

func TestCalendarEventsAreRows(t *testing.T) {
	rows, err := read("feed", calendar, options())
	require.NoError(t, err)
	assert.Equal(t, []string{"2 Guru Nanak, Jayanti|20271114|||"}, rows)
}

func TestFilesThatAreRefused(t *testing.T) {
	opts := options()
	opts.Limits.Row, opts.Limits.Rows, opts.Limits.Columns = 1000, 3, 5
	twin := [][]any{{"id", "title"}, {"a", "b"}}
	for _, c := range []struct{ name, content, says string }{
		{"a.csv", " \n", "empty"},
		{"a.csv", "id,title\na,\"open\nb,c\nd,e\n", "line 2: a quote is opened"},
		{"a.csv", "id,title\na," + strings.Repeat("x", 9000), "line 2: the row is longer"},
		{"a.csv", "id,title\n" + strings.Repeat("a,b\n", 4), "more than 3 rows"},
		{"a.csv", "id,title,a,b,c,d\n1,2,3,4,5,6\n", "more than 5 columns"},
		{"a.tsv", "id\ttitle\na\t\"b\"c\nd\t\"" + strings.Repeat("x", 9000), "line 3: the row is longer"},
		{"a.tsv", "id\ttitle\na\t\"b\"c\nd\tx\"" + strings.Repeat("x", 9000), "line 3: the row is longer"},
		{"a.jsonl", `{"id":"` + strings.Repeat("x", 9000), "line 1: the row is longer"},
		{"a.json", `[{"id":"a"}`, "cut short"},
		{"a.json", `{"a": [{"id":"a"}], "b": [{"id":"b"}]}`, "more than one list"},
		{"a.ics", strings.TrimSuffix(calendar, "END:VCALENDAR\r\n"), "cut short"},
		{"a.xlsx", "PK\x03\x04 and no more", "not a readable"},
		{"a.xlsx", workbook(t, map[string][][]any{"A": twin, "B": twin}), "--sheet"},
	} {
		_, err := read(c.name, c.content, opts)
		assert.ErrorContains(t, err, c.says)
		assert.Equal(t, fault.Invalid, fault.CodeOf(err), c.says)
	}
}

func TestNumbers(t *testing.T) {
	for cell, want := range map[string]int64{
		"12": 12, "1,23,456": 123456, "१,२३४": 1234, "௧௨": 12, "１２": 12, "1.234.567": 1234567, "1\u00a0234": 1234,
		"12.0": 12, "12,0": 12, "1,234.00": 1234, "1.2E+03": 1200, "1.200": 1200, "1,000": 1000, "0.000": 0,
	} {
		got, err := table.Count(cell)
		require.NoError(t, err, cell)
		assert.Equal(t, want, got, cell)
	}
	for _, cell := range []string{"", "-1", "(5)", "1.5", "1,2,3", "1.000", "1.2K", "NaN", "0x10", "1e30"} {
		_, err := table.Count(cell)
		assert.Error(t, err, cell)
	}
	for _, cell := range []string{"0.85", "0,85", "85%", "85 %", "०.८५", "8.5e-1"} {
		got, err := table.Fraction(cell)
		require.NoError(t, err, cell)
		assert.InDelta(t, 0.85, got, 1e-12, cell)
	}
}

var dateSpellings = map[string][]string{
	"2027-01-15 00:00": {
		"2027-01-15", "2027/1/15", "15/01/2027", "1/15/27", "15.01.2027", "15-Jan-27", "15th January 2027",
		"Friday, January 15, 2027", "20270115", "46402", "१५/०१/२०२७", "2027-Jan-15",
	},
	"2027-01-15 15:30": {
		"2027-01-15 15:30", "2027-01-15T10:00:00Z", "2027-01-15T05:00:00.123-0500", "1/15/2027 3:30 PM",
		"20270115T100000Z", "Fri, 15 Jan 2027 10:00:00 GMT", "1800007200", "1800007200000",
	},
}

func TestDates(t *testing.T) {
	dates := table.Dates{Zone: time.FixedZone("IST", 19800)}
	for want, cells := range dateSpellings {
		for _, cell := range cells {
			moment, err := dates.Read(cell)
			require.NoError(t, err, cell)
			assert.Equal(t, want, moment.Time.Format("2006-01-02 15:04"), cell)
			assert.Equal(t, strings.HasSuffix(want, "00:00"), moment.DateOnly, cell)
		}
	}
	for _, cell := range []string{"2027", "2027-02-30", "31/31/2027", "c. 1800", "Jan 2027", "2027-01-15 25:00", "1/2/3"} {
		_, err := dates.Read(cell)
		assert.ErrorContains(t, err, "is not a date", cell)
	}
	_, err := dates.Read("03/04/2027")
	assert.ErrorIs(t, err, table.ErrAmbiguous)
}

// Whatever the bytes, the reader refuses them as bad input or gives text that Postgres can store.
func FuzzRows(f *testing.F) {
	for _, s := range append(samples(f), sample{name: "a.ics", content: calendar}) {
		f.Add(s.name, s.content)
	}
	f.Fuzz(func(t *testing.T, name, content string) {
		rows, err := read(name, content, options())
		if err != nil {
			assert.Equal(t, fault.Invalid, fault.CodeOf(err), err)
		}
		assert.False(t, slices.ContainsFunc(rows, func(row string) bool { return !utf8.ValidString(row) }), rows)
	})
}

// A value that is accepted reads the same again once it is written plainly.
func FuzzValues(f *testing.F) {
	for _, cells := range dateSpellings {
		for _, cell := range append(cells, "1,23,456", "85%") {
			f.Add(cell)
		}
	}
	dates := table.Dates{Zone: time.UTC, Order: table.DayFirst}
	f.Fuzz(func(t *testing.T, cell string) {
		if n, err := table.Count(cell); err == nil {
			again, err := table.Count(fmt.Sprint(n))
			require.NoError(t, err)
			assert.Equal(t, n, again)
		}
		if n, err := table.Fraction(cell); err == nil {
			assert.True(t, n >= 0 && n <= 1, n)
		}
		if moment, err := dates.Read(cell); err == nil {
			again, err := dates.Read(moment.Time.Format(time.RFC3339))
			require.NoError(t, err)
			assert.True(t, again.Time.Equal(moment.Time))
		}
	})
}
