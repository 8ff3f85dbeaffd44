package cli

import (
	"context"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sutradhar/sutradhar/internal/backup"
	"github.com/sutradhar/sutradhar/internal/fault"
)

func (a *app) backupCommands() []*cobra.Command {
	return []*cobra.Command{{
		Use: "backup FILE", Short: "Copy the whole database to a file, or to stdout for -", Args: cobra.ExactArgs(1),
		Example: "  sutradhar backup cards.backup.gz",
		RunE:    a.reading(a.backup),
	}, {
		Use: "restore FILE", Short: "Load a backup into an empty home, and reopen its gates", Args: cobra.ExactArgs(1),
		Example: "  sutradhar restore cards.backup.gz --home ./restored",
		RunE:    func(cmd *cobra.Command, args []string) error { return a.restore(cmd.Context(), args[0]) },
	}}
}

func (a *app) backup(ctx context.Context, s *session, args []string) error {
	if args[0] == "-" {
		if a.json {
			return fault.New(fault.Invalid, "--json and the backup cannot both go to stdout; name a file")
		}
		_, err := backup.Write(ctx, s.DB, a.out)
		return err
	}
	written, err := backup.WriteFile(ctx, s.DB, args[0])
	if err != nil {
		return err
	}
	return a.emit(written, func() { a.printf("Wrote %d rows to %s.", written.Rows, args[0]) })
}

func (a *app) restore(ctx context.Context, path string) error {
	in := a.in
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return fault.New(fault.Invalid, "read the backup: %w", err)
		}
		defer file.Close()
		in = file
	}
	archive, err := backup.Open(in)
	if err != nil {
		return fault.New(fault.Invalid, "%s: %w", path, err)
	}
	s, err := a.open(ctx, true)
	if err != nil {
		return err
	}
	defer s.close()
	restored, err := s.Restore(ctx, archive)
	if err != nil {
		return err
	}
	if err = s.startWorker(ctx); err == nil {
		err = s.Tidy(ctx)
	}
	if err != nil {
		return fault.New(fault.Unavailable, "the data is restored, and `sutradhar up` will reopen its gates; doing so now failed: %w", err)
	}
	return a.emit(restored, func() {
		a.printf("Restored %d rows, as they were at %s.", restored.Rows, s.clock(restored.TakenAt))
		list := func(title string, items []string) {
			if len(items) > 0 {
				a.printf("%s: %s", title, strings.Join(items, ", "))
			}
		}
		list("Still waiting for you", restored.Waiting)
		list("Under way at the time, and now failed", restored.Failed)
		list("Revoked, so create them again", restored.Revoked)
		list("Left out, because they are not Sutradhar's tables", restored.Skipped)
	})
}
