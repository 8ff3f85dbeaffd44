package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"regexp"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
	"golang.org/x/term"

	"github.com/sutradhar/sutradhar/internal/tool"
	"github.com/sutradhar/sutradhar/internal/words"
)

// emit prints value as JSON under --json, and otherwise calls text.
func (a *app) emit(value any, text func()) error {
	if !a.json {
		text()
		return nil
	}
	a.printed = true
	encoder := json.NewEncoder(a.out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// printf prints a line on stdout.
func (a *app) printf(format string, args ...any) {
	fmt.Fprintln(a.out, a.pasteable(fmt.Sprintf(format, args...)))
}

// note writes a line of progress or advice on stderr.
func (a *app) note(format string, args ...any) {
	a.tell(slog.LevelInfo, fmt.Sprintf(format, args...))
}

// tell writes text on stderr, or a record of that level if stderr is a JSON log.
func (a *app) tell(level slog.Level, text string) {
	if a.jsonLog {
		slog.Log(context.Background(), level, a.pasteable(text))
		return
	}
	fmt.Fprintln(a.err, a.pasteable(text))
}

// hint matches the start of a quoted command that has no flags of its own yet.
var hint = regexp.MustCompile("`sutradhar [a-z]")

// pasteable makes text printable, and points its hints, such as `sutradhar gaps`, at
// the home and the settings that this command was given.
func (a *app) pasteable(text string) string {
	return printable(hint.ReplaceAllStringFunc(text, func(start string) string {
		return strings.Replace(start, " ", a.homeFlags()+" ", 1)
	}))
}

// watched reports whether stderr is a terminal, and not a log.
func (a *app) watched() bool {
	out, ok := a.err.(*os.File)
	return ok && term.IsTerminal(int(out.Fd()))
}

// printable keeps catalog and model text from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return ' '
		}
		return r
	}, text)
}

func oneLine(text string) string { return strings.Join(strings.Fields(printable(text)), " ") }

const widestCell = 60

var numeric = regexp.MustCompile(`^[-\d,./%]*$`)

// table prints rows under a header. Widths are counted in terminal cells, not in
// runes, so that columns of Indic text line up.
func (a *app) table(header []string, rows [][]string) {
	rows = append([][]string{header}, rows...)
	widths, text := make([]int, len(header)), make([]bool, len(header))
	for n, row := range rows {
		for i, cell := range row {
			if row[i] = oneLine(a.pasteable(cell)); i < len(row)-1 {
				row[i] = clip(row[i], widestCell)
			}
			widths[i] = max(widths[i], uniseg.StringWidth(row[i]))
			text[i] = text[i] || n > 0 && !numeric.MatchString(cell)
		}
	}
	var b strings.Builder
	for _, row := range rows {
		line := ""
		for i, cell := range row {
			if pad := strings.Repeat(" ", widths[i]-uniseg.StringWidth(cell)); text[i] {
				line += cell + pad + "  "
			} else {
				line += pad + cell + "  "
			}
		}
		b.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	fmt.Fprint(a.out, b.String())
}

// list prints a table, or says what to do when it has no rows.
func (a *app) list(header []string, rows [][]string, empty string) {
	if len(rows) == 0 {
		a.printf("%s", empty)
		return
	}
	a.table(header, rows)
}

// figures prints a table whose columns are message keys.
func (a *app) figures(lang words.Language, t *tool.Table) { a.table(t.Header(lang), t.Rows) }

// clip cuts text to a width, never inside a syllable.
func clip(text string, width int) string {
	if uniseg.StringWidth(text) <= width {
		return text
	}
	end := 0
	for graphemes := uniseg.NewGraphemes(text); graphemes.Next(); {
		if width -= graphemes.Width(); width < 1 {
			break
		}
		_, end = graphemes.Positions()
	}
	return text[:end] + "…"
}

var plainWord = regexp.MustCompile(`^[\w./:=@+-]+$`)

// shellWord quotes text for a command that the user is to paste.
func shellWord(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
