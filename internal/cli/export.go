package cli

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/export"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/review"
	"github.com/sutradhar/sutradhar/starter"
)

func (a *app) exportCommand() *cobra.Command {
	var req starter.ExportRequest
	var out string
	cmd := &cobra.Command{
		Use:     "export " + strings.Join(starter.Exports, "|") + " [RUN]",
		Short:   "Write briefs, cards, the roadmap, the view or a run's report to a file",
		Example: "  sutradhar export briefs --out briefs.csv\n  sutradhar export roadmap --out roadmap.ics\n  sutradhar export report run-k3v9q2xd7a --format md",
		Args:    cobra.RangeArgs(1, 2),
		RunE: a.reading(func(ctx context.Context, s *session, args []string) (err error) {
			if req.What = args[0]; len(args) > 1 {
				req.RunID = args[1]
			}
			fallback := export.CSV
			if a.json {
				fallback = export.JSON
			}
			req.Format = cmp.Or(req.Format, export.Format(filepath.Ext(out)), fallback)
			var job ledger.Job
			switch format, _ := export.ParseFormat(string(req.Format)); {
			case out != "":
				job, err = exportFile(ctx, s, req, out)
			case a.json && format != export.JSON:
				err = fault.New(fault.Invalid, "--json leaves no room on standard output for %s; add --out FILE", req.Format)
			default:
				if job, err = s.Export(ctx, req, a.out); job.Status.Ended() {
					a.printed = true
					return err
				}
			}
			if err != nil {
				return err
			}
			return a.emit(job, func() {
				if job.Status == ledger.NeedsReview {
					a.note("The export waits for approval. Run it again after: %s review accept %s", a.command(), review.ID(review.Approval, job.ID))
				} else {
					a.printf("Wrote %s.", out)
				}
			})
		}),
	}
	cmd.Flags().StringVarP(&out, "out", "o", "", "the `file` to write; its extension gives the format")
	choiceFlag(cmd, &req.Format, "format", "the format", export.CSV, export.JSON, export.Markdown, export.HTML, export.ICalendar)
	choiceFlag(cmd, &req.Status, "status", "briefs in this state instead of approved ones", brief.Statuses...)
	cmd.Flags().IntVar(&req.Days, "days", starter.RoadmapDays, "how far ahead the roadmap looks")
	cmd.Flags().StringSliceVar(&req.By, "by", nil, "the view's axes (default occasion,locale)")
	whereFlags(cmd, &req.Where)
	return cmd
}

// exportFile writes beside out and then renames, so that a failure leaves any earlier file as it was.
func exportFile(ctx context.Context, s *session, req starter.ExportRequest, out string) (ledger.Job, error) {
	if info, err := os.Stat(out); err == nil && !info.Mode().IsRegular() {
		return ledger.Job{}, fault.New(fault.Invalid, "%s is not a file; name one, or leave out --out to write to standard output", out)
	}
	draft, err := os.OpenFile(filepath.Join(filepath.Dir(out), "."+ledger.NewID("export")), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return ledger.Job{}, fault.New(fault.Invalid, "cannot write %s: %w", out, errors.Unwrap(err))
	}
	defer func() { _ = os.Remove(draft.Name()) }() // it is gone once renamed
	images := strings.TrimSuffix(out, filepath.Ext(out)) + "-images"
	req.Download = true
	req.SaveImage = func(name string, image []byte) (string, error) {
		if err := os.MkdirAll(images, 0o777); err != nil {
			return "", err
		}
		return path.Join(filepath.Base(images), name), os.WriteFile(filepath.Join(images, name), image, 0o666)
	}
	job, err := s.Export(ctx, req, draft)
	if err = errors.Join(err, draft.Close()); err != nil || job.Status == ledger.NeedsReview {
		return job, err
	}
	return job, os.Rename(draft.Name(), out)
}
