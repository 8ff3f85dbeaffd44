package tests

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	ics "github.com/arran4/golang-ical"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/export"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/review"
	"github.com/sutradhar/sutradhar/starter"
)

func (w *world) export(req starter.ExportRequest) string {
	w.t.Helper()
	var out bytes.Buffer
	req.Where.AsOf = asOf
	_, err := w.Export(w.ctx, req, &out)
	require.NoError(w.t, err)
	return out.String()
}

func TestExportedCardsKeepTheirTextAndImages(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	w.write("a.png", tinyPNG)
	cliJSON[starter.Imported](w, "import", "assets", w.write("cards.csv",
		"id,title,text,deity,image,status,expires_at\n"+
			"a,=1+1,<b>दीप</b> | [x](y),\"lakshmi, ganesha\",a.png,live,2099-01-01\nb,Draft,,,,draft,\nc,Old,,,,live,2001-01-01\n"))

	page := w.export(starter.ExportRequest{What: "cards", Format: export.HTML})
	assert.Contains(t, page, "&lt;b&gt;दीप")
	assert.Contains(t, page, `src="data:image/png;base64,`)
	assert.Contains(t, w.export(starter.ExportRequest{What: "cards", Format: export.Markdown}), `&lt;b>दीप&lt;/b> \| \[x\](y)`)

	csv := w.export(starter.ExportRequest{What: "cards", Format: export.CSV})
	assert.Contains(t, csv, ",'=1+1,")
	back := w.importAssets(csv)
	assert.Equal(t, [2]int{1, 1}, [2]int{back.Rows, back.Unchanged}, "the one live card reads back as it is")

	cliJSON[ledger.Job](w, "export", "cards", "--out", filepath.Join(w.home, "out.csv"))
	saved, err := os.ReadFile(filepath.Join(w.home, "out.csv"))
	require.NoError(t, err)
	assert.True(t, strings.HasPrefix(string(saved), "\uFEFFid,image"))
	assert.Contains(t, string(saved), "a,out-images/a.png,")
	assert.FileExists(t, filepath.Join(w.home, "out-images", "a.png"))
}

func TestADecisionCanBeExported(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	r := w.decide(w.ask("What should we make for Pongal in Tamil?").ID, brief.Verdict{Kind: brief.Approve})
	require.NotEmpty(t, r.Briefs)

	var briefs struct{ Briefs []struct{ ID, Status string } }
	require.NoError(t, json.Unmarshal([]byte(w.export(starter.ExportRequest{What: "briefs", Format: export.JSON})), &briefs))
	require.Len(t, briefs.Briefs, len(r.Briefs))

	calendar, err := ics.ParseCalendar(strings.NewReader(w.export(starter.ExportRequest{What: "roadmap", Format: export.ICalendar})))
	require.NoError(t, err)
	starts := map[string]string{}
	for _, event := range calendar.Events() {
		starts[event.Id()] = event.GetProperty(ics.ComponentPropertyDtStart).Value
	}
	assert.Equal(t, "20270115", starts["pongal-IN-2027-01-15@sutradhar"])
	assert.Equal(t, r.Briefs[0].DueDate.Time().Format("20060102"), starts[r.Briefs[0].ID+"@sutradhar"])

	for _, format := range []export.Format{export.CSV, export.JSON, export.Markdown, export.HTML} {
		report := w.export(starter.ExportRequest{What: "report", RunID: r.ID, Format: format})
		assert.Contains(t, report, "gap:pongal/ta/2027-01-15", format)
		assert.Equal(t, format == export.JSON, json.Valid([]byte(report)))
	}
}

func TestAHeldExportIsWrittenOnceAfterApproval(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "agents:\n  export: {autonomy: proposes}\n")
	req := starter.ExportRequest{What: "view", Format: export.CSV}
	assert.Empty(t, w.export(req))
	assert.Empty(t, w.export(req))
	items, err := w.ReviewItems(w.ctx, review.Query{})
	require.NoError(t, err)
	require.Len(t, items, 1)

	_, err = w.Review(w.ctx, review.Decision{ID: items[0].ID, Accept: true})
	require.NoError(t, err)
	assert.Contains(t, w.export(req), "occasion,locale,assets")
	assert.Empty(t, w.export(req))
}
