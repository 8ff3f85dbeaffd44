package tests

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/ingest"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/model/modeltest"
	"github.com/sutradhar/sutradhar/internal/review"
	"github.com/sutradhar/sutradhar/internal/search"
	"github.com/sutradhar/sutradhar/starter"
)

const twoCards = "id,title,occasion,locale\na,Pot,Pongal,Tamil\nb,Lamps,Deepavalli,hi-IN\n"

func (w *world) importAssets(csv string) starter.Imported {
	w.t.Helper()
	done, err := w.Import(w.ctx, starter.ImportRequest{Name: "cards.csv", File: strings.NewReader(csv), Options: ingest.Options{Kind: ingest.Assets}})
	require.NoError(w.t, err)
	return done
}

// stock returns the view's live assets by occasion.
func (w *world) stock() map[string]int {
	w.t.Helper()
	v, err := w.View(w.ctx, starter.Where{}, []string{"occasion"}, catalog.Period{})
	require.NoError(w.t, err)
	stock := map[string]int{}
	for _, cell := range v.Cells {
		if cell.Assets > 0 {
			stock[cell.Occasion] = cell.Assets
		}
	}
	return stock
}

func TestImportShowsInTheViewAndRaisesItsQuestions(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	file := w.write("cards.csv", twoCards)
	assert.Equal(t, 2, cliJSON[starter.Imported](w, "import", "assets", file, "--dry-run").Added)
	assert.Empty(t, w.stock())

	first := cliJSON[starter.Imported](w, "import", "assets", file)
	assert.Equal(t, ledger.Completed, first.Status)
	assert.Equal(t, map[string]int{"pongal": 1, "Deepavalli": 1}, w.stock())
	assert.Equal(t, 3, w.count(`SELECT count(*) FROM events WHERE run_id = $1 AND complete AND data ?& '{subject,input_hash,producer}'`, first.JobID))

	again := w.importAssets(twoCards)
	assert.Equal(t, [3]any{first.JobID, 0, 2}, [3]any{again.JobID, again.Added, again.Unchanged})

	w.eventually("the unknown value is raised", func() bool { return w.count(`SELECT count(*) FROM review_items`) == 1 })
	assert.Zero(t, w.cli("review", "accept", "--kind", "unknown_value").exit)
	assert.Equal(t, map[string]int{"pongal": 1, "diwali": 1}, w.stock())

	w.importAssets("id,occasion\na,holi\n")
	assert.Equal(t, 1, w.importAssets(twoCards).Updated, "an earlier file restores its values")
	assert.Equal(t, map[string]int{"pongal": 1, "diwali": 1}, w.stock())
	assert.Zero(t, w.count(`SELECT count(*) FROM upload_chunks`))
}

func TestAnUnknownValueIsFoundByAnySpellingAndADraftSaysSo(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	w.importAssets("id,title,occasion,status\na,Swing,Hariyali Teej,\nb,Swing,hariyali  teej,\nc,Peacock,HARIYALI TEEJ,draft\n")
	assert.Equal(t, map[string]int{"Hariyali Teej": 2}, w.stock())
	assert.Regexp(t, `c .* draft .* Peacock`, w.cli("search", "peacock", "--occasion", "hariyali-teej").stdout)
	assert.Contains(t, w.cli("ask", "Which cards show a peacock?").stdout, "(draft) Peacock")
}

func TestAnUnknownValueWithNoSuggestionShowsThatAcceptingTakesAChoice(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	w.importAssets("id,title,occasion\na,Lamps,Office Party\n")
	var items []review.Item
	w.eventually("the unknown value is raised", func() bool {
		items, _ = w.ReviewItems(w.ctx, review.Query{Kind: review.UnknownValue})
		return len(items) == 1
	})
	assert.Contains(t, w.cli("review", "show", items[0].ID).stdout, "review accept "+items[0].ID+" --as ID\n")
}

func TestSearchFindsAnAssetByAnUnknownValueThatIsNotItsFirst(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	w.load(ingest.Assets, "id,title,theme\na,Peacock,\"family, Garden Swings\"\nb,Peacock,family\n")
	hits := cliJSON[search.Results](w, "search", "peacock", "--theme", "garden-swings").Hits
	require.Len(t, hits, 1)
	assert.Equal(t, "a", hits[0].ID)

	w.load(ingest.Assets, "id,theme\na,family\n")
	assert.Equal(t, 2, w.cli("search", "peacock", "--theme", "garden-swings").exit, "no asset has it now")
}

func TestTheSameFileIsReadAgainWhenItsImagesHaveMoved(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	from := func(folder string) starter.Imported {
		done, err := w.Import(w.ctx, starter.ImportRequest{
			Name: "cards.csv", Folder: folder, File: strings.NewReader("id,title,image\na,Lamp,a.png\n"), Options: ingest.Options{Kind: ingest.Assets},
		})
		require.NoError(t, err)
		return done
	}
	from(t.TempDir())
	assert.Equal(t, 1, from(filepath.Dir(w.write("a.png", ""))).Updated)
}

func TestRefusedImportsLoseNothing(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	w.importAssets(twoCards)
	bad := w.write("bad.csv", "id,title,judge_score\nc,New,0.5\nd,New,high\n")
	for range 2 {
		out := w.cli("import", "assets", bad)
		assert.Equal(t, 2, out.exit)
		assert.Contains(t, out.stderr, "line 3: judge_score")
	}
	assert.Equal(t, 1, w.count(`SELECT count(*) FROM jobs WHERE status = 'failed'`))

	fewer := w.write("fewer.csv", "id,title\na,Pot\n")
	out := w.cli("import", "assets", fewer, "--replace")
	assert.Equal(t, 2, out.exit)
	assert.Contains(t, out.stderr, "would retire 1 asset")
	assert.Len(t, w.stock(), 2)
	assert.Equal(t, 1, cliJSON[starter.Imported](w, "import", "assets", fewer, "--replace", "--yes").Retired)
	assert.Equal(t, map[string]int{"pongal": 1}, w.stock())
	assert.Zero(t, w.count(`SELECT count(*) FROM upload_chunks`))
}

func TestInterruptedImportIsCancelledAndCanBeRetried(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	writer, err := w.DB.Begin(w.ctx) // holds the import at its first write
	require.NoError(t, err)
	defer func() { _ = writer.Rollback(w.ctx) }()
	_, err = catalog.BeginWrite(w.ctx, writer)
	require.NoError(t, err)

	cmd := w.command("import", "assets", w.write("cards.csv", twoCards))
	require.NoError(t, cmd.Start())
	w.eventually("the import has begun", func() bool { return w.count(`SELECT count(*) FROM events WHERE tool = 'normalise'`) > 0 })
	require.NoError(t, cmd.Process.Signal(os.Interrupt))
	require.Error(t, cmd.Wait())
	assert.Equal(t, 130, cmd.ProcessState.ExitCode())
	require.NoError(t, writer.Rollback(w.ctx))

	jobs, err := w.Jobs(w.ctx, ledger.Query{Topic: ingest.StageIngest, Status: ledger.Cancelled})
	require.NoError(t, err)
	require.Len(t, jobs, 1)
	assert.Zero(t, w.count(`SELECT count(*) FROM assets`))
	assert.Equal(t, ledger.Completed, cliJSON[ledger.Job](w, "jobs", "retry", jobs[0].ID).Status)
	assert.Len(t, w.stock(), 2)
}

func TestTheRegistrySaysWhichStagesNeedAPerson(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "agents:\n  ingest: {autonomy: proposes}\n  review: {autonomy: auto}\n  outliers: {autonomy: manual}\n")
	unwanted := w.importAssets("id,title\nx,Unwanted\n")
	held := w.importAssets(twoCards)
	assert.Equal(t, ledger.NeedsReview, held.Status)
	_, err := w.RetryJob(w.ctx, held.JobID)
	require.ErrorContains(t, err, "approval")
	assert.Zero(t, w.count(`SELECT count(*) FROM assets`))

	_, err = w.Review(w.ctx,
		review.Decision{ID: review.ID(review.Approval, unwanted.JobID)},
		review.Decision{ID: review.ID(review.Approval, held.JobID), Accept: true})
	require.NoError(t, err)
	w.eventually("the suggested name is accepted unasked", func() bool { return w.stock()["diwali"] == 1 })
	assert.Equal(t, 2, w.count(`SELECT count(*) FROM assets`))
	assert.Equal(t, 1, w.count(`SELECT count(*) FROM jobs WHERE id = $1 AND status = 'cancelled'`, unwanted.JobID))
	assert.Zero(t, w.count(`SELECT count(*) FROM jobs WHERE topic = 'outliers'`))
}

const tinyPNG = "\x89PNG\r\n\x1a\n"

func TestCaptionsAreAskedForAndRetriedWhereTheyFailed(t *testing.T) {
	t.Parallel()
	var calls atomic.Int32
	server := modeltest.New(t, func(context.Context, modeltest.Request) modeltest.Response {
		if calls.Add(1) == 1 {
			return modeltest.Response{Status: http.StatusBadRequest, Content: `{"error":{"message":"cannot see it"}}`}
		}
		return modeltest.Response{Content: `{"caption":"A peacock beside a lamp."}`}
	})
	w := newWorld(t, fmt.Sprintf("vision: {name: eyes, base_url: %q}\n", server.Settings().URL()))
	for _, name := range []string{"a", "b", "c"} {
		w.write(name+".png", tinyPNG+name)
	}
	cliJSON[starter.Imported](w, "import", "assets", w.write("cards.csv", "id,title,image\na,A,a.png\nb,B,b.png\nc,C,c.png\n"))

	out := w.cli("caption", "a", "b")
	assert.Equal(t, 2, out.exit)
	assert.Contains(t, out.stderr, "2 images to the model eyes")
	assert.Empty(t, server.Requests())

	out = w.cli("caption", "a", "b", "--yes")
	assert.Equal(t, 1, out.exit)
	assert.Contains(t, out.stderr, "1 of 2 images have no caption")
	jobs, err := w.Jobs(w.ctx, ledger.Query{Topic: ingest.StageImages, Status: ledger.Failed})
	require.NoError(t, err)
	require.Len(t, jobs, 1)

	job, err := w.RetryJob(w.ctx, jobs[0].ID)
	require.NoError(t, err)
	assert.JSONEq(t, `{"captioned": 2, "failed": 0}`, string(job.Result))
	assert.Len(t, server.Requests("images"), 3)
	assert.Equal(t, 2, w.count(`SELECT count(*) FROM assets WHERE id <> 'c' AND caption LIKE '%peacock%'`))
}
