package cli

import (
	"errors"
	"strings"
	"testing"

	"github.com/rivo/uniseg"
	"github.com/stretchr/testify/assert"
)

func TestATableLinesUpIndicTextAndKeepsTextAsText(t *testing.T) {
	var out strings.Builder
	(&app{out: &out}).table([]string{"Title", "Cards"}, [][]string{{"दिवाली की शुभकामनाएँ", "7"}, {"பொங்கல்", "12"}, {"a\x1b[2J\nb\u202e", "300"}})
	lines := strings.Split(strings.TrimSpace(out.String()), "\n")
	assert.Len(t, lines, 4)
	for _, line := range lines {
		assert.Equal(t, uniseg.StringWidth(lines[0]), uniseg.StringWidth(line), line)
	}
	assert.NotContains(t, out.String(), "\x1b")
	assert.NotContains(t, out.String(), "\u202e")
}

func TestEveryCommandHasAnExample(t *testing.T) {
	commands := (&app{getenv: func(string) string { return "" }}).root().Commands()
	for len(commands) > 0 {
		cmd := commands[0]
		commands = append(commands[1:], cmd.Commands()...)
		assert.NotEmpty(t, cmd.Example, cmd.CommandPath())
	}
}

func TestAUsageErrorSaysWhatTheCommandTakes(t *testing.T) {
	for line, want := range map[string]string{
		"approve":          "approve takes RUN. For example:\n  sutradhar approve run-",
		"import cards.csv": "import takes assets|signals|calendar|taxonomy FILE.",
		"gaps tamil":       `gaps does not take "tamil". For example:`,
		"briefs shwo x":    "did you mean show?",
	} {
		root := (&app{getenv: func(string) string { return "" }}).root()
		root.SetArgs(strings.Fields(line))
		assert.ErrorContains(t, root.Execute(), want)
	}
}

func TestAHintNamesTheHomeOnce(t *testing.T) {
	var out strings.Builder
	a := &app{out: &out, err: &out, home: "/tmp/my demo"}
	a.printf("`sutradhar gaps` or `sutradhar --home x up`")
	a.fail(errors.New("run `sutradhar up`"))
	assert.Equal(t, "`sutradhar --home '/tmp/my demo' gaps` or `sutradhar --home x up`\nsutradhar: run `sutradhar --home '/tmp/my demo' up`\n", out.String())
}
