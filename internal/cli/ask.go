package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/internal/words"
	"github.com/sutradhar/sutradhar/starter"
)

// asking is the flags that `ask` and `work` share.
type asking struct {
	run.Request
	transcript string
	noWait     bool
}

func (k *asking) flags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.IntVar(&k.MaxSteps, "max-steps", 0, "turns for the top agent (default: its max_loops, 20)")
	flags.Int64Var(&k.MaxTokens, "max-tokens", 0, "cap on tokens for the whole run (default: budget.run.tokens)")
	flags.Float64Var(&k.MaxCost, "max-cost", 0, "cap on money for the whole run; needs the model's prices")
	flags.DurationVar(&k.Timeout, "timeout", 0, "time for the agents, not counting the wait for you (default: the manifest's)")
	flags.StringVar(&k.Key, "key", "", "the same key gives the same run")
	flags.StringVar(&k.transcript, "transcript", "", "write every agent's turns to this `file`, as JSON")
	cmd.PreRunE = func(_ *cobra.Command, args []string) error {
		k.Question = strings.Join(args, " ")
		// Zero means "the default" to a run, but to whoever types it, it means none.
		for name, zero := range map[string]bool{"max-steps": k.MaxSteps == 0, "max-tokens": k.MaxTokens == 0, "max-cost": k.MaxCost == 0, "timeout": k.Timeout == 0} {
			if zero && flags.Changed(name) {
				return fault.New(fault.Invalid, "--%s must be above zero", name)
			}
		}
		return k.Validate()
	}
}

func (a *app) askCommand() *cobra.Command {
	var k asking
	cmd := &cobra.Command{
		Use:   "ask QUESTION",
		Short: "Ask the Chief, and follow the run until it ends or waits for you",
		Example: `  sutradhar ask "What should we make next?"
  sutradhar ask "दिवाली के लिए हमारे पास कितने कार्ड हैं?"
  sutradhar ask "Commission 12 Holi cards in Marathi" --as-of 2027-02-01`,
		Args: cobra.MinimumNArgs(1),
		RunE: a.writing(func(ctx context.Context, s *session, _ []string) error { return a.ask(ctx, s, k) }),
	}
	k.flags(cmd)
	asOfFlag(cmd, &k.AsOf)
	choiceFlag(cmd, &k.Mode, "mode", "how much the Chief may do", agent.Manual, agent.Proposes, agent.Auto)
	cmd.Flags().BoolVar(&k.ThinkLonger, "think-longer", false, "add a reflection pass")
	cmd.Flags().BoolVar(&k.noWait, "no-wait", false, "start the run and return; needs a running 'up'")
	cmd.MarkFlagsMutuallyExclusive("no-wait", "transcript")
	return cmd
}

func (a *app) ask(ctx context.Context, s *session, k asking) (err error) {
	if s.worker != nil {
		if k.noWait {
			return fault.New(fault.Invalid, "--no-wait needs a worker that stays; start `sutradhar up` first, or leave the flag out")
		}
		if err := s.CatchUp(ctx); err != nil {
			return err
		}
	}
	var transcript *os.File
	if k.transcript != "" { // before anything is spent
		if transcript, err = os.OpenFile(k.transcript, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600); err != nil {
			return fault.New(fault.Invalid, "--transcript: %w", err)
		}
		defer transcript.Close()
	}
	id, err := s.Ask(ctx, k.Request)
	if err != nil {
		return err
	}
	if k.noWait {
		return a.show(ctx, s, id)
	}
	err = a.follow(ctx, s, id, 0)
	if transcript != nil {
		err = errors.Join(err, writeTranscript(context.WithoutCancel(ctx), s, id, transcript))
	}
	return err
}

// follow shows a run's progress and then the run. Ctrl-C cancels it.
func (a *app) follow(ctx context.Context, s *session, id string, after int64) error {
	r, err := s.Await(ctx, id, starter.Following{After: after, Each: a.progress()})
	if ctx.Err() != nil {
		const cancelTimeout = 10 * time.Second
		stopping, cancel := context.WithTimeout(context.WithoutCancel(ctx), cancelTimeout)
		defer cancel()
		if r, err = s.Cancel(stopping, id); err != nil {
			a.note("Could not cancel %s: %v", id, err)
			return ctx.Err()
		}
		return errors.Join(ctx.Err(), a.printRun(stopping, s, r))
	}
	if err != nil {
		return err
	}
	if err := a.printRun(ctx, s, r); err != nil {
		return err
	}
	switch r.Status {
	case ledger.Failed:
		return fmt.Errorf("%s failed (%s): %s", id, r.StopReason, r.Error)
	case ledger.Cancelled:
		return fmt.Errorf("%s was %s", id, r.StopReason)
	}
	return nil
}

// progress notes the start of each step that can take a while. It keeps quiet
// through a run that is over in a moment.
func (a *app) progress() func(ledger.Event) error {
	began := time.Now()
	slow := []ledger.Code{ledger.StepDecide, ledger.StepRepair, ledger.StepReflect, ledger.StepProduce}
	return func(e ledger.Event) error {
		outward := e.Step == ledger.StepAgent && !bytes.Contains(e.Data, []byte(`"`+agent.Rules+`"`))
		if !e.Complete && (outward || slices.Contains(slow, e.Step) && time.Since(began) > time.Second) {
			a.note("· %s: %s", e.Agent, strings.ToLower(words.English.Say("step."+string(e.Step))))
		}
		return nil
	}
}

func writeTranscript(ctx context.Context, s *session, id string, w io.Writer) error {
	entries, err := s.Transcript(ctx, id)
	if err != nil {
		return err
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(struct {
		RunID   string      `json:"run_id"`
		Entries []run.Entry `json:"entries"`
	}{id, entries})
}
