package console

import (
	"io/fs"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/sutradhar/sutradhar/internal/access"
	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/card"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/memory"
	"github.com/sutradhar/sutradhar/internal/review"
	"github.com/sutradhar/sutradhar/internal/words"
)

func keysOf[T ~string](prefix string, codes []T) (keys []string) {
	for _, code := range codes {
		keys = append(keys, prefix+string(code))
	}
	return keys
}

func TestEveryCodeAndEveryKeyInATemplateHasALabelInEachLanguage(t *testing.T) {
	var named []string
	names, err := fs.Glob(files, "templates/*.html")
	require.NoError(t, err)
	for _, name := range names {
		source, _ := files.ReadFile(name)
		for _, match := range regexp.MustCompile(`\.T "([^"]+)"`).FindAllSubmatch(source, -1) {
			named = append(named, "ui."+string(match[1]))
		}
	}
	require.NotEmpty(t, named)
	for _, language := range words.Languages {
		for _, keys := range [][]string{
			named, keysOf("step.", ledger.Codes), keysOf("reason.", brief.Reasons), keysOf("ui.role.", access.Roles), keysOf("ui.review.", review.Kinds),
			keysOf("ui.state.", brief.Statuses), keysOf("ui.state.", card.States), keysOf("ui.state.", memory.States),
		} {
			for _, key := range keys {
				assert.True(t, language.Has(key), "%s lacks %s", language, key)
			}
		}
	}
}

func TestTheTimelineNestsStepsUnderTheirAgentsAndSkipsTheWaitForAPerson(t *testing.T) {
	start := time.Unix(0, 0)
	var events []ledger.Event
	at := func(second int, code ledger.Code, id string, complete bool) {
		events = append(events, ledger.Event{ID: int64(len(events) + 1), Step: code, StepID: id, Complete: complete, At: start.Add(time.Duration(second) * time.Second)})
	}
	at(0, ledger.StepRun, "r-run", false)
	at(0, ledger.StepAgent, "r", false)
	at(1, ledger.StepAgent, "r/001.1-a", false)
	at(1, ledger.StepAgent, "r/001.2-b", false)
	at(2, ledger.StepDecide, "r/001.1-a/001", false)
	at(4, ledger.StepDecide, "r/001.1-a/001", true)
	at(4, ledger.StepAgent, "r/001.1-a", true)
	at(5, ledger.StepAgent, "r/001.2-b", true)
	at(5, ledger.StepAgent, "r", true)
	at(5, ledger.StepGate, "r-gate-1", false)
	at(86405, ledger.StepGate, "r-gate-1", true)
	at(86405, ledger.StepProduce, "r/produce", false)

	timeline := timelineOf(events, start.Add(86410*time.Second))
	var outline []string
	for _, s := range timeline.Steps {
		outline = append(outline, strings.Repeat(" ", s.Depth)+s.StepID)
	}
	assert.Equal(t, []string{"r", " r/001.1-a", "  r/001.1-a/001", " r/001.2-b", "r-gate-1", "r/produce"}, outline)
	assert.Equal(t, 10*time.Second, timeline.Worked)
	assert.Equal(t, span{20, 20}, timeline.Steps[2].Bar)
	assert.Equal(t, 24*time.Hour, timeline.Steps[4].Took)
	assert.Equal(t, span{50, 50}, timeline.Steps[5].Bar)
	assert.True(t, timeline.Steps[5].Open)
}

func TestABarIsAlwaysVisibleAndWithinItsTrack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		number := rapid.Float64Range(-1e6, 1e6)
		bar := spanOf(number.Draw(t, "from"), number.Draw(t, "to"), number.Draw(t, "whole"))
		assert.True(t, bar.From >= 0 && bar.Length > 0 && bar.From+bar.Length <= 100.0001, bar)
	})
}
