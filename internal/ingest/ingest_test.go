package ingest_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/ingest"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

var kolkata = time.FixedZone("IST", 19800)

type fixture struct {
	*testing.T
	ingest.Importer
}

func newFixture(t *testing.T) fixture {
	t.Parallel()
	im := ingest.New(testkit.DB(t), ingest.DefaultSettings(), kolkata)
	im.Now = func() time.Time { return time.Date(2027, 1, 2, 9, 0, 0, 0, kolkata) }
	return fixture{t, im}
}

func (f fixture) load(opts ingest.Options, file string) ingest.Result {
	f.Helper()
	result, err := f.ImportReader(f.Context(), "file", strings.NewReader(file), opts)
	require.NoError(f, err)
	require.Equal(f, result.Rows, result.Added+result.Updated+result.Unchanged+result.Skipped, "every row is counted once")
	return result
}

func (f fixture) refused(opts ingest.Options, file string, says ...string) {
	f.Helper()
	_, err := f.ImportReader(f.Context(), "file", strings.NewReader(file), opts)
	require.Error(f, err)
	assert.Equal(f, fault.Invalid, fault.CodeOf(err), err)
	for _, words := range says {
		assert.ErrorContains(f, err, words)
	}
}

// rows returns the given columns of a query, each row joined by |.
func (f fixture) rows(columns, from string) []string {
	f.Helper()
	rows, err := postgres.Column[string](f.Context(), f.DB, `SELECT concat_ws('|', `+columns+`) COLLATE "C" FROM `+from+` ORDER BY 1`)
	require.NoError(f, err)
	return rows
}

func (f fixture) exec(sql string) {
	f.Helper()
	_, err := f.DB.Exec(f.Context(), sql)
	require.NoError(f, err)
}

// counts returns added, updated, unchanged and skipped.
func counts(r ingest.Result) [4]int { return [4]int{r.Added, r.Updated, r.Unchanged, r.Skipped} }

var (
	assets   = ingest.Options{Kind: ingest.Assets}
	signals  = ingest.Options{Kind: ingest.Signals}
	calendar = ingest.Options{Kind: ingest.Calendar}
	taxonomy = ingest.Options{Kind: ingest.Taxonomy}
)

func TestAssetsAsPeopleSaveThem(t *testing.T) {
	f := newFixture(t)
	result := f.load(assets, "\uFEFFCard export\r\n\r\n"+
		"Card ID ;Name;Festival;Language;God;Score;STATUS;Created;Expiry date;Brief;Designer\r\n"+
		"a;Lamps;दिवाली;hi-IN;Lakshmi, Ganesha;0,8;Live;03/04/2026;2027-01-15;Br-X;Asha\r\n"+
		";;;;;;;;;;\r\n"+
		"b;Cake;Birthday;Tamil;none;८५%;Archived;25/12/2026;;;\r\n")
	assert.Equal(t, [4]int{2, 0, 0, 0}, counts(result))
	assert.Equal(t, []string{
		`a|diwali|hi|lakshmi|{deity:ganesha}|0.8|published|2026-04-03|2027-01-15 18:30:00|Br-X|{"Designer": "Asha"}|4`,
		`b|Birthday|ta||0.85|retired|2026-12-25|6`,
	}, f.rows(`id, occasion, locale, deity, also_under, judge_score, status, created_at, expires_at AT TIME ZONE 'UTC', brief_id, attributes, source_line`, `assets`))
	assert.Empty(t, f.rows(`upload_id`, `upload_chunks`))
}

func TestLaterFileChangesOnlyItsColumns(t *testing.T) {
	f := newFixture(t)
	const first = "id,title,occasion,locale,note\na,Lamps,diwali,hi,x\nb,Pot,pongal,ta,y\n"
	f.load(assets, first)
	assert.Equal(t, [4]int{0, 0, 2, 0}, counts(f.load(assets, first)))

	f.exec(`DELETE FROM dirty_cells`)
	assert.Equal(t, [4]int{0, 1, 1, 0}, counts(f.load(assets, "id,locale\na,mr\nb,ta\n")))
	assert.Equal(t, []string{"a|Lamps|mr|x|3", "b|Pot|ta|y|1"}, f.rows(`id, title, locale, attributes->>'note', revision`, `assets`))
	assert.Equal(t, []string{"diwali|hi", "diwali|mr"}, f.rows(`occasion, locale`, `dirty_cells`))

	assert.Equal(t, [4]int{0, 1, 1, 0}, counts(f.load(assets, first)))
	assert.Equal(t, []string{"a|hi", "b|ta"}, f.rows(`id, locale`, `assets`))
}

func TestARoundTripThroughASpreadsheetChangesNothing(t *testing.T) {
	f := newFixture(t)
	f.load(assets, "id,title,Designer\n1001,Lamps,Asha\n")
	assert.Equal(t, [4]int{0, 0, 1, 0}, counts(f.load(assets, "ID,TITLE,DESIGNER\n1001.0,Lamps,Asha\n")))
	f.refused(assets, "id,title\n1.23457E+11,Lamps\n", "format the column as text")
}

func TestBadRowsRefuseTheWholeFile(t *testing.T) {
	f := newFixture(t)
	const file = "id,title,judge_score\na,One,0.5\nb,Two,7\na,Other,0.5\na,One,0.5\nc,,\nd,x,1,extra\n"
	f.refused(assets, file, "4 rows", "line 3: judge_score", `line 4: the id "a" is also on line 2`, "line 6", "line 7", "--skip-bad-rows")
	assert.Empty(t, f.rows(`id`, `assets`))
	assert.Equal(t, [4]int{1, 0, 0, 5}, counts(f.load(ingest.Options{Kind: ingest.Assets, SkipBadRows: true}, file)))
}

func TestAmbiguousDatesNeedAnOrder(t *testing.T) {
	f := newFixture(t)
	const file = "id,title,created_at\na,One,03/04/2027\n"
	f.refused(ingest.Options{Kind: ingest.Assets, SkipBadRows: true}, file, "line 2", "03/04/2027", "--date-order")
	f.refused(assets, file+"b,Two,13/04/2027\nc,Three,04/13/2027\n", "mixes day first and month first")
	f.load(ingest.Options{Kind: ingest.Assets, DateOrder: "mdy"}, file)
	assert.Equal(t, []string{"2027-03-04"}, f.rows(`created_at`, `assets`))
}

func TestColumnsCanBeMapped(t *testing.T) {
	f := newFixture(t)
	const file = "ref,words,score\na,Hello,93\n"
	f.refused(assets, file, "--map COLUMN=id")
	f.refused(ingest.Options{Kind: ingest.Assets, Map: map[string]string{"nope": "id"}}, file, `"nope"`)
	f.refused(assets, "id,title,Title\na,b,c\n", "both mean title")
	f.load(ingest.Options{Kind: ingest.Assets, Map: map[string]string{"Ref": "id", "words": "text", "score": "attribute"}}, file)
	assert.Equal(t, []string{`a|Hello|{"score": "93"}`}, f.rows(`id, text, attributes`, `assets`))
}

func TestReplaceRetiresAndAnEarlierFileRestores(t *testing.T) {
	f := newFixture(t)
	f.load(assets, "id,title,status\na,One,live\nb,Two,draft\n")
	f.exec(`INSERT INTO assets (id, title) VALUES ('made-here', 'Card')`)
	replace := ingest.Options{Kind: ingest.Assets, Replace: true, DryRun: true}
	assert.Equal(t, 1, f.load(replace, "id,title\na,One\nc,Three\n").Retired)
	assert.Equal(t, []string{"a|published", "b|draft", "made-here|published"}, f.rows(`id, status`, `assets`))

	replace.DryRun = false
	f.refused(replace, "id,title\n", "whole catalog")
	assert.Equal(t, 1, f.load(replace, "id,title\na,One!\n").Retired)
	assert.Equal(t, []string{"a|published", "b|retired", "made-here|published"}, f.rows(`id, status`, `assets`))
	f.load(assets, "id,title\nb,Two\n")
	assert.Equal(t, []string{"draft"}, f.rows(`status`, `assets WHERE id = 'b'`))
}

func TestExtractionTakesOnlyWhatIsCertain(t *testing.T) {
	f := newFixture(t)
	f.load(assets, "id,title,deity\n"+
		"1,Ramadan Kareem,\n2,दिवाली की शुभकामनाएं,\n3,இனிய பொங்கல் வாழ்த்துக்கள்,\n4,Head of Shiva,\n"+
		"5,Shiva and Parvati,\n6,Head of Shiva,ganesha\n7,Holi wishes in Marathi,\n8,Punjabi dhol for Lohri,\n")
	assert.Equal(t, []string{"1||", "2||", "3|ta|", "4||shiva", "5||", "6||ganesha", "7|mr|", "8||"}, f.rows(`id, locale, deity`, `assets`))
	assert.Equal(t, []string{"2|diwali|दिवाली", "3|pongal|பொங்கல்"},
		f.rows(`id, occasion, inferred->'occasion'->>'words'`, `assets WHERE id IN ('2', '3')`))

	f.load(assets, "id,title\n4,Head of Buddha\n6,Head of Buddha\n")
	assert.Equal(t, []string{"4|buddha", "6|ganesha"}, f.rows(`id, deity`, `assets WHERE id IN ('4', '6')`), "a guess follows the words, and a given value does not")
}

func TestTaxonomyFilesAssetsAgain(t *testing.T) {
	f := newFixture(t)
	f.load(assets, "id,title,theme\na,One,Romance\nb,Two,\"family, Romance\"\n")
	f.exec(`DELETE FROM dirty_cells`)
	assert.Equal(t, 1, f.load(taxonomy, "themes:\n  - id: love\n    names: {en: [Love, Romance]}\n").Added)
	assert.Equal(t, []string{"a|love", "b|family|{theme:love}"}, f.rows(`id, theme, also_under`, `assets`))
	assert.Subset(t, f.rows(`theme`, `dirty_cells`), []string{"Romance", "love"})
}

func TestSpellingsOfAnUnknownValueAreOneCell(t *testing.T) {
	f := newFixture(t)
	f.load(ingest.Options{Kind: ingest.Assets, DryRun: true}, "id,title,occasion\nz,Card,HARIYALI TEEJ\n")
	f.load(assets, "id,title,occasion,theme\na,Card,Hariyali  Teej,\"family, Swings, swings\"\nb,Card,hariyali teej ,\n")
	f.load(assets, "id,title,occasion,theme\nc,Card,HARIYALI-TEEJ,SWINGS\nd,Card,Teej,\n")
	assert.Equal(t, []string{"a|Hariyali Teej|family|{theme:Swings}", "b|Hariyali Teej|", "c|Hariyali Teej|Swings", "d|Teej|"},
		f.rows(`id, occasion, theme, also_under`, `assets`))
	assert.Equal(t, 1, f.load(assets, "id,occasion\nd,teej\n").Unchanged)

	f.load(taxonomy, "replace: true\nlocales: [{id: en}]\n")
	f.load(assets, "id,title,theme\ne,Card,Family\n")
	assert.Equal(t, []string{"a", "e"}, f.rows(`id`, `assets WHERE theme = 'family'`), "a value that the taxonomy has dropped is unknown like any other")
}

func TestSignalsReplaceAndNeverAdd(t *testing.T) {
	f := newFixture(t)
	f.load(assets, "id,title,occasion\na,One,holi\n")
	f.exec(`DELETE FROM dirty_cells`)
	f.load(signals, "asset_id,date,shares,views\na,2027-01-01,\"1,23,456\",900000\nghost,1 Jan 2027,३,\n")
	assert.Equal(t, []string{"holi"}, f.rows(`occasion`, `dirty_cells`))
	assert.Equal(t, [4]int{0, 1, 1, 0}, counts(f.load(signals, "asset_id,date,shares\na,2027-01-01,5\nghost,2027-01-01,3\n")))
	assert.Equal(t, []string{"a|5|900000", "ghost|3"}, f.rows(`asset_id, shares, impressions`, `signals`))
}

func TestSignalsInOtherShapes(t *testing.T) {
	f := newFixture(t)
	const undated = "asset_id,shares\na,2\na,3\n"
	f.refused(signals, undated, "--date")
	opts := ingest.Options{Kind: ingest.Signals}
	require.NoError(t, opts.Date.UnmarshalText([]byte("2027-01-01")))
	f.refused(opts, undated, "line 3", "line 2", "--sum")
	opts.Sum = true
	assert.Equal(t, [4]int{2, 0, 0, 0}, counts(f.load(opts, undated)))
	assert.Equal(t, []string{"a|2027-01-01|5"}, f.rows(`asset_id, date, shares`, `signals`))

	const totals = "asset_id,date,shares\nb,2027-01-02,10\nb,2027-01-03,12\nb,2027-01-04,20\nb,2027-01-05,21\nb,2027-01-06,30\nb,2027-01-08,50\n"
	cumulative := ingest.Options{Kind: ingest.Signals, Cumulative: true}
	f.refused(signals, totals, "running totals", "b has 10, 12, 20, 21, 30, 50", "--cumulative", "--daily")
	f.load(cumulative, totals)
	assert.Equal(t, [4]int{0, 0, 6, 0}, counts(f.load(cumulative, totals)))
	f.load(cumulative, "asset_id,date,shares\nb,2027-01-07,35\nb,2027-01-09,51\n")
	assert.Equal(t, []string{"2027-01-06|9", "2027-01-07|5", "2027-01-08|15", "2027-01-09|1"},
		f.rows(`date, shares`, `signals WHERE date > '2027-01-05'`), "a total that comes late takes its part from the next day")
	f.refused(cumulative, "asset_id,date,shares\nb,2027-01-10,40\n", "line 2", "falls")
}

func TestRisingSharesAreDailyWhereTheFileShowsIt(t *testing.T) {
	f := newFixture(t)
	const rows = "b,2027-01-01,1,90\nb,2027-01-02,2,95\nb,2027-01-03,4,80\nb,2027-01-04,5,120\nb,2027-01-05,7,130\nb,2027-01-06,9,150\n"
	f.refused(signals, "asset_id,date,shares,other\n"+rows, "running totals")
	assert.Equal(t, 6, f.load(signals, "asset_id,date,shares,impressions\n"+rows).Added, "totals of impressions would not fall")
	assert.Equal(t, 6, f.load(signals, "asset_id,date,Daily shares,other\n"+rows).Unchanged)
}

func event(summary, start string, more ...string) string {
	return "BEGIN:VEVENT\r\nSUMMARY:" + summary + "\r\nDTSTART;VALUE=DATE:" + start + "\r\n" + strings.Join(append(more, "END:VEVENT\r\n"), "\r\n")
}

func TestKnownDatesStandAgainstAFeed(t *testing.T) {
	f := newFixture(t)
	result := f.load(calendar, "BEGIN:VCALENDAR\r\n"+
		event("Pongal", "20270114")+
		event("Diwali/Deepavali (tentative)", "20401104")+
		event("Christmas Eve", "20401224")+
		event("Holi", "20230308", "RRULE:FREQ=YEARLY")+
		event("Republic Day", "20230126", "RRULE:FREQ=YEARLY;COUNT=2")+
		"END:VCALENDAR\r\n")
	assert.Equal(t, [4]int{3, 0, 0, 2}, counts(result))
	assert.Equal(t, []string{"diwali|2040-11-04", "holi|2023-03-08", "republic-day|2023-01-26", "republic-day|2024-01-26"}, f.rows(`occasion, date`, `calendar_dates`))
	assert.Equal(t, []string{"date_conflict|{2027-01-14}"}, f.rows(`kind, choices`, `review_items`))
}

func TestATableCorrectsItsOwnDates(t *testing.T) {
	f := newFixture(t)
	f.load(calendar, "festival,date,state\nPongal,2027-01-16,Tamil Nadu\n")
	assert.Equal(t, [4]int{0, 1, 0, 1}, counts(f.load(calendar, "festival,date,state\nPongal,2027-01-17,TN\nPongal,2027-01-14,\n")))
	assert.Equal(t, []string{"IN-TN|2027-01-17"}, f.rows(`region, date`, `calendar_dates`))
	f.load(ingest.Options{Kind: ingest.Calendar, Replace: true}, "occasion,date\npongal,2027-01-14\n")
	assert.Equal(t, []string{"IN-TN|2027-01-17", "IN|2027-01-14"}, f.rows(`region, date`, `calendar_dates`))
}
