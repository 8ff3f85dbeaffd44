package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/ingest"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/review"
	"github.com/sutradhar/sutradhar/internal/table"
	"github.com/sutradhar/sutradhar/internal/words"
	"github.com/sutradhar/sutradhar/starter"
)

func (a *app) ingestCommands() []*cobra.Command {
	return []*cobra.Command{a.importCommand(), a.reviewCommand(), a.captionCommand(), a.exportCommand()}
}

func (a *app) importCommand() *cobra.Command {
	var req starter.ImportRequest
	var mappings []string
	var yes bool
	body := func(ctx context.Context, s *session, _ []string) error {
		req.Confirm = func(r ingest.Result) error {
			return a.agree(ctx, yes, "--replace would retire %s that %s does not have", words.Count(r.Retired, "asset"), r.File)
		}
		req.Each = a.importProgress
		done, err := s.Import(ctx, req)
		if err != nil {
			return a.abandon(ctx, s, done.JobID, err)
		}
		return a.emit(done, func() { a.printImport(done) })
	}
	cmd := &cobra.Command{
		Use:   "import assets|signals|calendar|taxonomy FILE",
		Short: "Import a file, all of it or none, and wait until the view shows it",
		Long: "Import CSV, TSV, JSON, JSON Lines or xlsx; a calendar also as iCalendar; a taxonomy as YAML. - is standard input.\n\n" +
			"  assets    id, and title or text; optionally description, occasion, locale, deity, theme,\n" +
			"            judge_score, status, created_at, expires_at, image, brief_id\n" +
			"  signals   asset_id, date, shares; optionally impressions\n" +
			"  calendar  occasion, date; optionally region",
		Example: "  sutradhar import assets cards.xlsx --dry-run\n  sutradhar import signals shares.csv --map Forwarded=shares --date 2027-01-01",
		Args:    cobra.ExactArgs(2),
		// What can be refused without a database is, before any service starts.
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			req.Kind, req.Name, req.File = ingest.Kind(args[0]), "stdin", a.in
			if req.Map, err = ingest.ParseMap(mappings); err != nil {
				return err
			}
			if err := req.Validate(); err != nil {
				return err
			}
			if path := args[1]; path != "-" {
				cfg, err := a.config()
				if err != nil {
					return err
				}
				file, err := ingest.OpenFile(path, cfg.Ingest.Limits.File)
				if err != nil {
					return err
				}
				defer func() { _ = file.Close() }()
				req.Name, req.File = path, file
				if req.Folder, err = filepath.Abs(filepath.Dir(path)); err != nil {
					return err
				}
			}
			if req.DryRun {
				return a.reading(body)(cmd, args)
			}
			return a.writing(body)(cmd, args)
		},
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&mappings, "map", nil, "read a column as a field, an attribute or not at all: `COLUMN=FIELD`, =attribute or =ignore")
	flags.BoolVar(&req.SkipBadRows, "skip-bad-rows", false, "leave out unreadable rows instead of refusing the file")
	flags.BoolVar(&req.DryRun, "dry-run", false, "show how it would be read and what would change")
	flags.BoolVar(&req.Replace, "replace", false, "retire imported assets that the file lacks; for a calendar, overrule known dates")
	flags.BoolVarP(&yes, "yes", "y", false, "do not ask before retiring")
	flags.StringVar(&req.Encoding, "encoding", "", "of a text file that is not UTF-8, such as windows-1252")
	flags.StringVar(&req.Sheet, "sheet", "", "the workbook's sheet to read")
	choiceFlag(cmd, &req.DateOrder, "date-order", "how to read 03/04/2027", table.DayFirst, table.MonthFirst)
	flags.BoolVar(&req.Extract, "extract", false, "fill missing axes from titles, whatever the extract agent's autonomy")
	dateFlag(cmd, &req.Date, "date", "signals: the day of a file that has no dates")
	flags.BoolVar(&req.Sum, "sum", false, "signals: add up several rows for one asset and day")
	flags.BoolVar(&req.Cumulative, "cumulative", false, "signals: the figures are running totals")
	flags.BoolVar(&req.Daily, "daily", false, "signals: the figures are each day's own, although they only rise")
	flags.StringVar(&req.Region, "region", "", "calendar: the region of a file that names none")
	return cmd
}

func (a *app) importProgress(e ledger.Event) error {
	var data struct{ Rows int64 }
	if e.Tool == "read" && e.Complete && json.Unmarshal(e.Data, &data) == nil {
		a.note("%s: read %s rows", e.RunID, words.Number(data.Rows))
	}
	return nil
}

// abandon returns err, after cancelling the job if the user has interrupted the command.
func (a *app) abandon(ctx context.Context, s *session, jobID string, err error) error {
	if ctx.Err() == nil || jobID == "" {
		return err
	}
	const cancelTimeout = 20 * time.Second
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), cancelTimeout)
	defer cancel()
	if job, _ := s.CancelJob(ctx, jobID); job.ID != "" {
		a.note("%s is %s.", job.ID, job.Status)
	}
	return err
}

// agree says what is about to happen, and returns an error unless the user wants it.
func (a *app) agree(ctx context.Context, yes bool, format string, args ...any) error {
	what := fmt.Sprintf(format, args...)
	if yes {
		a.note("%s; going on.", what)
		return nil
	}
	if in, ok := a.in.(*os.File); !ok || !term.IsTerminal(int(in.Fd())) {
		return fault.New(fault.Invalid, "%s; add --yes to go on", what)
	}
	fmt.Fprint(a.err, printable(what)+". Go on? [y/N] ")
	answers := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(a.in).ReadString('\n')
		answers <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case <-ctx.Done():
		return ctx.Err()
	case answer := <-answers:
		if answer != "y" && answer != "yes" {
			return fault.New(fault.Invalid, "nothing was changed")
		}
		return nil
	}
}

func (a *app) printImport(done starter.Imported) {
	number := func(n int) string { return words.Number(int64(n)) }
	if done.DryRun {
		a.printReading(done.Result)
	}
	opening := "Imported"
	if done.DryRun {
		opening = "Would import"
	}
	tally := fmt.Sprintf("%s added, %s updated, %s unchanged, %s skipped", number(done.Added), number(done.Updated), number(done.Unchanged), number(done.Skipped))
	if done.Retired > 0 {
		tally += fmt.Sprintf(", %s retired", number(done.Retired))
	}
	a.printf("%s %s: %s.", opening, done.File, tally)
	if done.Inferred > 0 {
		a.printf("The words of %s show an occasion, deity or locale that the file leaves out.", words.Count(done.Inferred, "asset"))
	}
	for _, problem := range done.Problems {
		a.printf("Skipped %s", problem)
	}
	if unnamed := done.BadRows - len(done.Problems); unnamed > 0 {
		a.printf("Skipped %s like those.", words.Count(unnamed, "more row"))
	}
	for _, note := range done.Notes {
		a.printf("%s", note)
	}
	switch {
	case done.Status == ledger.NeedsReview:
		a.printf("It waits for approval: %s review accept %s", a.command(), review.ID(review.Approval, done.JobID))
	case done.Searching:
		a.printf("Unknown values, outliers and duplicates are sought in the background under `up`, or now with: %s review scan", a.command())
	case done.Review > 0:
		a.printf("%s to decide: %s review", words.Count(done.Review, "question"), a.command())
	}
}

// printReading shows how a file's columns and values are read, and the first of its changes.
func (a *app) printReading(r ingest.Result) {
	var columns, values [][]string
	for _, c := range r.Columns {
		columns = append(columns, []string{c.Name, c.Field})
	}
	for _, v := range r.Values {
		if !v.Known {
			v.ReadAs += " (not in the taxonomy)"
		}
		values = append(values, []string{string(v.Axis), v.Value, strconv.Itoa(v.Rows), v.ReadAs})
	}
	if len(columns) > 0 {
		a.table([]string{"Column", "Read as"}, columns)
		a.printf("")
	}
	if len(values) > 0 {
		a.table([]string{"Axis", "Value", "Rows", "Read as"}, values)
		a.printf("")
	}
	for _, change := range r.Changes {
		a.printf("%s", change)
	}
}
