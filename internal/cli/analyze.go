package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/sandbox"
	"github.com/sutradhar/sutradhar/internal/table"
	"github.com/sutradhar/sutradhar/internal/tool"
	"github.com/sutradhar/sutradhar/internal/words"
	"github.com/sutradhar/sutradhar/starter"
)

func (a *app) analyzeCommand() *cobra.Command {
	var where starter.Where
	var script string
	var types bool
	run := a.reading(func(ctx context.Context, s *session, _ []string) error {
		source, err := readScript(script, s.Config.Sandbox.SourceBytes)
		if err != nil {
			return err
		}
		result, err := s.Analyze(ctx, where, source)
		if err != nil {
			return err
		}
		t, err := s.Taxonomy(ctx)
		if err != nil {
			return err
		}
		return a.emit(struct {
			Result json.RawMessage `json:"result"`
		}{result}, func() {
			var indented bytes.Buffer
			_ = json.Indent(&indented, result, "", "  ")
			a.printf("%s", &indented)
			if findings := tool.Findings(t, words.English, result); findings != "" {
				a.note("%s", findings)
			}
		})
	})
	cmd := &cobra.Command{
		Use:   "analyze",
		Short: "Run a TypeScript analysis in the sandbox",
		Example: `  sutradhar analyze --types > catalog.d.ts
  sutradhar analyze --script count.ts
  sutradhar analyze --script theme-lift --locale hi`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			if !types {
				return run(cmd, args)
			}
			return a.emit(struct {
				Types string `json:"types"`
			}{sandbox.Types}, func() { fmt.Fprint(a.out, sandbox.Types) })
		},
	}
	whereFlags(cmd, &where)
	cmd.Flags().StringVar(&script, "script", "", "a `file`, or one of coverage-grid, theme-lift and freshness-decay")
	cmd.Flags().BoolVar(&types, "types", false, "print the Catalog's type declarations")
	cmd.MarkFlagsOneRequired("script", "types")
	cmd.MarkFlagsMutuallyExclusive("script", "types")
	return cmd
}

// readScript reads no more than shows that a file is over the limit.
func readScript(name string, limit int) (string, error) {
	file, err := os.Open(name)
	if source, bundled := sandbox.Bundled(name); err != nil && bundled {
		return source, nil
	} else if err != nil {
		return "", fault.New(fault.Invalid, "--script: %w", err)
	}
	defer file.Close()
	text, err := table.Text(file, "")
	if err != nil {
		return "", err
	}
	source, err := io.ReadAll(io.LimitReader(text, int64(limit)+1))
	return string(source), err
}
