package cli

import (
	"cmp"
	"context"
	"sync"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"github.com/sutradhar/sutradhar/internal/access"
	"github.com/sutradhar/sutradhar/internal/local"
	"github.com/sutradhar/sutradhar/internal/mcp"
)

func (a *app) accessCommands() []*cobra.Command {
	tokens := &cobra.Command{
		Use: "tokens", Short: "List, create and revoke tokens for the console, the API and MCP", Example: "  sutradhar tokens", Args: cobra.NoArgs,
		RunE: a.reading(func(ctx context.Context, s *session, _ []string) error {
			tokens, err := access.List(ctx, s.DB)
			if err != nil {
				return err
			}
			return a.emit(struct {
				Tokens []access.Token `json:"tokens"`
			}{tokens}, func() {
				var rows [][]string
				for _, t := range tokens {
					revoked := ""
					if t.RevokedAt != nil {
						revoked = s.clock(*t.RevokedAt)
					}
					rows = append(rows, []string{t.Name, string(t.Role), s.clock(t.CreatedAt), revoked})
				}
				a.list([]string{"Name", "Role", "Created", "Revoked"}, rows, "No named tokens. Make one with `sutradhar tokens create NAME --role approver`.")
			})
		}),
	}
	tokens.AddCommand(a.createTokenCommand(), &cobra.Command{
		Use: "revoke NAME", Short: "End a token, and every sign-in made with it", Example: "  sutradhar tokens revoke dashboard", Args: cobra.ExactArgs(1),
		RunE: a.reading(func(ctx context.Context, s *session, args []string) error {
			token, err := access.Revoke(ctx, s.DB, args[0])
			if err != nil {
				return err
			}
			return a.emit(token, func() { a.printf("Revoked %s.", token.Name) })
		}),
	})
	return []*cobra.Command{tokens, {
		Use: "mcp", Short: "Serve the Model Context Protocol on stdin and stdout", Example: "  sutradhar mcp", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.serveMCP(cmd.Context()) },
	}}
}

func (a *app) createTokenCommand() *cobra.Command {
	role := access.Viewer
	cmd := &cobra.Command{
		Use: "create NAME", Short: "Make a token, and show it once", Args: cobra.ExactArgs(1),
		Example: "  sutradhar tokens create founder --role approver\n  sutradhar tokens create dashboard --json",
		RunE: a.reading(func(ctx context.Context, s *session, args []string) error {
			up, _, err := local.Running(s.Config.Home)
			if err != nil {
				return err
			}
			token, secret, err := access.Create(ctx, s.DB, args[0], role)
			if err != nil {
				return err
			}
			return a.emit(struct {
				access.Token
				Secret string `json:"token"`
			}{token, secret}, func() {
				a.printf("%s", secret)
				a.note("This is %s's token, with the %s role. It is not shown again.", token.Name, token.Role)
				if base := cmp.Or(s.Config.PublicURL, up.ConsoleURL); base != "" {
					a.note("Sign in: %s", signInLink(base, secret))
				}
			})
		}),
	}
	choiceFlag(cmd, &role, "role", "what it may do", access.Roles...)
	return cmd
}

// serveMCP runs until its client hangs up. It starts a worker only when a question
// finds none, so a client that only reads resumes no paid work.
func (a *app) serveMCP(ctx context.Context) error {
	a.json = false // stdout is the protocol's, also for an error
	s, err := a.open(ctx, true)
	if err != nil {
		return err
	}
	defer s.close()
	var starting sync.Mutex
	server := mcp.NewServer(s.Client, access.Caller{Name: "an MCP client", Role: access.Operator}, func(askCtx context.Context) error {
		starting.Lock()
		defer starting.Unlock()
		if served, err := s.served(askCtx); err != nil || served {
			return err
		}
		if s.worker == nil {
			if err := s.startWorker(ctx); err != nil {
				return err
			}
		}
		return s.CatchUp(askCtx)
	})
	if err := server.Run(ctx, &sdk.StdioTransport{}); ctx.Err() == nil {
		return err
	}
	return nil
}
