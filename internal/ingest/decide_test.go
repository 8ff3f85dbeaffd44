package ingest_test

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/ingest"
	"github.com/sutradhar/sutradhar/internal/review"
	"github.com/sutradhar/sutradhar/internal/table"
)

// open looks at the catalog again and returns its questions of one kind.
func (f fixture) open(kind review.Kind) []review.Item {
	f.Helper()
	_, err := review.Relate(f.Context(), f.DB, nil)
	require.NoError(f, err)
	require.NoError(f, pgx.BeginFunc(f.Context(), f.DB, func(tx pgx.Tx) error { return review.Refresh(f.Context(), tx, kind) }))
	items, err := review.List(f.Context(), f.DB, review.Query{Kind: kind})
	require.NoError(f, err)
	return items
}

func (f fixture) only(kind review.Kind) review.Item {
	f.Helper()
	items := f.open(kind)
	require.Len(f, items, 1)
	return items[0]
}

func (f fixture) decide(d review.Decision) {
	f.Helper()
	_, err := ingest.Decide(f.Context(), f.DB, d)
	require.NoError(f, err)
}

func TestOneOddSpellingIsOneQuestion(t *testing.T) {
	f := newFixture(t)
	var file strings.Builder
	file.WriteString("id,title,occasion\n")
	for i := range 10_000 {
		fmt.Fprintf(&file, "%d,Card,%s\n", i, []string{"Deepavalli", "deepavalli"}[i%2])
	}
	f.load(assets, file.String())
	items := f.open(review.UnknownValue)
	require.Len(t, items, 1)
	assert.Equal(t, 10_000, items[0].Count)
	assert.Equal(t, []string{"diwali"}, items[0].Choices)

	f.decide(review.Decision{ID: items[0].ID, Accept: true})
	assert.Equal(t, []string{"diwali|10000"}, f.rows(`occasion, count(*)`, `assets GROUP BY occasion`))
	f.load(assets, "id,title,occasion\nnew,Card,DEEPAVALLI\n")
	assert.Equal(t, []string{"diwali"}, f.rows(`occasion`, `assets WHERE id = 'new'`))

	_, err := ingest.Decide(t.Context(), f.DB, review.Decision{ID: items[0].ID})
	assert.Equal(t, fault.Conflict, fault.CodeOf(err))
}

func TestADismissedQuestionIsNotAskedAgain(t *testing.T) {
	f := newFixture(t)
	f.load(assets, "id,title,theme\na,Card,Cricket\n")
	item := f.only(review.UnknownValue)
	_, err := ingest.Decide(t.Context(), f.DB, review.Decision{ID: item.ID, Accept: true})
	assert.ErrorContains(t, err, "--as")
	f.decide(review.Decision{ID: item.ID})
	f.load(assets, "id,title,theme\nb,Card,cricket\n")
	assert.Empty(t, f.open(review.UnknownValue))
}

func TestProposedInferencesWaitForAPerson(t *testing.T) {
	f := newFixture(t)
	opts, file := ingest.Options{Kind: ingest.Assets, Extraction: ingest.ExtractPropose}, "id,title\na,Head of Shiva\n"
	f.load(opts, file)
	assert.Equal(t, []string{""}, f.rows(`deity`, `assets`))
	f.decide(review.Decision{ID: f.only(review.Inference).ID, Accept: true})
	assert.Equal(t, 1, f.load(opts, file).Unchanged)
	assert.Equal(t, []string{"shiva"}, f.rows(`deity`, `assets`))
}

const wish = "May the light of a thousand lamps fill your home with joy and your heart with peace on this happy night and every night"

func TestDuplicatesAreGroupedAndRetired(t *testing.T) {
	f := newFixture(t)
	f.load(assets, "id,text,locale,deity\na,"+wish+",en,\nx,Happy Diwali,en,lakshmi\ny,Happy Diwali,en,ganesha\n")
	assert.Empty(t, f.open(review.Duplicate), "a stock phrase on different cards is no duplicate")
	f.load(assets, "id,text,locale\nb,"+strings.ToUpper(wish)+"!,en\nc,"+wish+" too,en\nd,"+wish+",en\n")
	assert.Equal(t, 3, f.only(review.Duplicate).Count)

	f.load(assets, "id,text\nd,Something else altogether\n")
	item := f.only(review.Duplicate)
	assert.Equal(t, []string{"b: the same words", "c: 95% of words and word pairs in common"}, item.Evidence)
	f.decide(review.Decision{ID: item.ID, Accept: true, As: "b"})
	assert.Equal(t, []string{"a", "c"}, f.rows(`id`, `assets WHERE status = 'retired'`))
	assert.Empty(t, f.open(review.Duplicate))
}

func TestTheDuplicateToKeepIsALiveOne(t *testing.T) {
	f := newFixture(t)
	f.load(assets, "id,text,status,expires_at\na,"+wish+",draft,\nb,"+wish+",live,2020-01-01\nc,"+wish+",live,\nd,"+wish+",live,\n")
	f.decide(review.Decision{ID: f.only(review.Duplicate).ID, Accept: true})
	assert.Equal(t, []string{"c"}, f.rows(`id`, `assets WHERE status <> 'retired'`))
}

func TestACandidateLapsesAndComesBack(t *testing.T) {
	f := newFixture(t)
	f.load(assets, "id,text\na,"+wish+"\nb,"+wish+"\nc,"+wish+"\n")
	item := f.only(review.Duplicate)
	f.load(assets, "id,text\nc,Something else\n")
	_, err := ingest.Decide(t.Context(), f.DB, review.Decision{ID: item.ID, Accept: true})
	assert.Equal(t, fault.Conflict, fault.CodeOf(err), "before any search has seen the change")

	f.load(assets, "id,status\na,retired\n")
	assert.Empty(t, f.open(review.Duplicate))
	f.load(assets, "id,status\na,published\n")
	assert.Equal(t, []string{"a", "b"}, f.only(review.Duplicate).Choices)
}

func TestDuplicatesOutliveTheFirstOfThem(t *testing.T) {
	f := newFixture(t)
	f.load(assets, "id,text\na,"+wish+"\nb,"+wish+"\nc,"+wish+"\n")
	f.only(review.Duplicate)
	f.load(assets, "id,text\na,Something else\n")
	item := f.only(review.Duplicate)
	assert.Equal(t, []string{"b", "c"}, item.Choices)

	f.decide(review.Decision{ID: item.ID, Accept: true, As: "c"})
	f.load(assets, "id,text\nd,"+wish+"\n")
	assert.Equal(t, []string{"c", "d"}, f.only(review.Duplicate).Choices)
}

func TestValuesWithNoLettersAreSeparateQuestions(t *testing.T) {
	f := newFixture(t)
	f.load(assets, "id,title,theme\na,One,???\nb,Two,\"health, nature, ???\"\nc,Three,🙏\n")
	items := f.open(review.UnknownValue)
	require.Len(t, items, 2)
	f.decide(review.Decision{ID: items[0].ID, Accept: true, As: "family"})
	assert.Equal(t, []string{"a|family", "b|health|{theme:family,theme:nature}", "c|🙏"}, f.rows(`id, theme, also_under`, `assets`))
}

func TestTranslationsNameTheirEvidence(t *testing.T) {
	f := newFixture(t)
	f.load(assets, "id,text,locale,image,en\nlamp-hi,दीप,hi,,\nlamp-ta,விளக்கு,ta,,\np,फूल,hi,p.png,\nq,மலர்,ta,p.png,\n"+
		"r,"+wish+",en,,\ns,ஒளி,ta,,"+wish+"\n")
	var pairs []string
	for _, item := range f.open(review.Translation) {
		pairs = append(pairs, item.Subject.Value+": "+item.Evidence[0])
		f.decide(review.Decision{ID: item.ID, Accept: true})
	}
	assert.ElementsMatch(t, []string{
		"ids that differ only in the locale: lamp-ta and lamp-hi", "the same image: q and p",
		"the text of one in a column of the other: s and r",
	}, pairs)
	assert.Equal(t, []string{"accepted|3"}, f.rows(`status, count(*)`, `relationships GROUP BY status`))
}

func TestOutliersAreExplained(t *testing.T) {
	f := newFixture(t)
	cards, shares := "id,title,occasion\nstar,Ready for colours?,holi\nlucky,Colours,holi\n", "asset_id,date,shares,impressions\nstar,2027-01-01,400,2000\nlucky,2027-01-01,2,3\n"
	for i := range 8 {
		cards += fmt.Sprintf("c%d,Colours,holi\n", i)
		shares += fmt.Sprintf("c%d,2027-01-01,%d,2000\n", i, 36+i)
	}
	f.load(assets, cards)
	f.load(signals, shares)
	item := f.only(review.Outlier)
	assert.Equal(t, "star is shared far more than others in holi: 20.00% against 2.00%", item.Summary)
	assert.Equal(t, []string{"it asks a question, like 0 of 9 others"}, item.Evidence[1:])
}

func TestSignalsWaitForTheirAssets(t *testing.T) {
	f := newFixture(t)
	f.load(signals, "asset_id,date,shares\na,2027-01-01,1\na,2027-01-02,1\n")
	assert.Equal(t, 2, f.only(review.Orphans).Count)
	f.load(assets, "id,title\na,Card\n")
	assert.Empty(t, f.open(review.Orphans))
}

func TestNewAssetsAreOfferedToAnOpenBrief(t *testing.T) {
	f := newFixture(t)
	f.load(assets, "id,title,occasion,locale\nold,Card,pongal,ta\n")
	f.exec(`
		INSERT INTO jobs (id, topic, subject, input_hash, config_version) VALUES ('run', 'chief', '', '', '');
		INSERT INTO proposals (run_id, round, digest, document, expires_at) VALUES ('run', 1, '', '{}', now());
		INSERT INTO briefs (id, version, run_id, round, status, occasion, locale, deity, theme, count, due_date)
		VALUES ('brief', 1, 'run', 1, 'approved', 'pongal', 'ta', 'surya', 'family', 2, '2027-01-10')`)
	f.load(assets, "id,title,occasion,locale,deity\na,Card,pongal,ta,\nb,Card,pongal,ta,surya\nc,Card,pongal,ta,\nd,Card,pongal,ta,murugan\n")
	f.decide(review.Decision{ID: f.only(review.Delivery).ID, Accept: true})
	assert.Equal(t, []string{"a", "b"}, f.rows(`id`, `assets WHERE brief_id = 'brief'`))
	assert.Empty(t, f.open(review.Delivery))

	f.load(assets, "id,title,brief_id\na,Card,\nc,Card,brief\n")
	f.load(assets, "id,title,brief_id\nc,Card,\n")
	assert.Equal(t, []string{"a", "b"}, f.rows(`id`, `assets WHERE brief_id = 'brief'`), "an empty cell undoes a file's link, and not a person's")
}

func TestAPersonChoosesADisputedDate(t *testing.T) {
	f := newFixture(t)
	f.load(calendar, "occasion,date\npongal,2027-01-14\n")
	f.decide(review.Decision{ID: f.only(review.DateConflict).ID, Accept: true})
	assert.Equal(t, []string{"pongal|2027-01-14"}, f.rows(`occasion, date`, `calendar_dates`))
}

func TestOnlyImagesUnderTheFolderAreRead(t *testing.T) {
	f := newFixture(t)
	outside := t.TempDir()
	folder := filepath.Join(outside, "cards")
	require.NoError(t, os.Mkdir(folder, 0o700))
	const png = "\x89PNG\r\n\x1a\n"
	for name, content := range map[string]string{
		"private.png": png, "cards/good.png": png, "cards/notes.png": "plain text",
		"cards/cards.csv": "id,title,image\ngood,A,good.png\nwhole,A," + folder + "/good.png\nup,A,../private.png\nlink,A,link.png\n" +
			"far,A," + outside + "/private.png\ntext,A,notes.png\nurl,A,https://cards.example/a.png\n",
	} {
		require.NoError(t, os.WriteFile(filepath.Join(outside, name), []byte(content), 0o600))
	}
	require.NoError(t, os.Symlink("../private.png", filepath.Join(folder, "link.png")))
	src := table.Source{Name: "cards.csv", Open: func() (io.ReadCloser, error) { return os.Open(filepath.Join(folder, "cards.csv")) }}
	_, err := f.Import(t.Context(), src, assets, ingest.Origin{Folder: folder})
	require.NoError(t, err)

	images, err := ingest.SelectImages(t.Context(), f.DB, f.Settings, ingest.ImageSelection{})
	require.NoError(t, err)
	require.Len(t, images, 7)
	for _, image := range images {
		assert.Equal(t, image.AssetID == "good" || image.AssetID == "whole", image.Problem == "", image)
	}
}

func TestImagesFollowTheirFolderAndNotACopyOfTheFile(t *testing.T) {
	f := newFixture(t)
	first, elsewhere := t.TempDir(), t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(first, "a.png"), nil, 0o600))
	folderAfter := func(folder, title string) []string {
		src := table.Source{Name: "cards.csv", Open: func() (io.ReadCloser, error) {
			return io.NopCloser(strings.NewReader("id,image,title\na,a.png," + title)), nil
		}}
		_, err := f.Import(t.Context(), src, assets, ingest.Origin{Folder: folder})
		require.NoError(t, err)
		return f.rows(`folder`, `assets JOIN imports ON imports.revision = image_from`)
	}
	assert.Equal(t, []string{first}, folderAfter(first, "Lamp"))
	assert.Equal(t, []string{first}, folderAfter(elsewhere, "Lamps"))
	require.NoError(t, os.Rename(filepath.Join(first, "a.png"), filepath.Join(elsewhere, "a.png")))
	assert.Equal(t, []string{elsewhere}, folderAfter(elsewhere, "Lamps"))
}
