package sandbox_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/sandbox"
	"github.com/sutradhar/sutradhar/internal/testkit"
)

func TestMain(m *testing.M) {
	sandbox.Child()
	testkit.Main(m)
}

func script(body string) string {
	return "export default async function (catalog: any, params: any) {\n" + body + "\n}"
}

func scriptError(t *testing.T, err error) string {
	t.Helper()
	require.Equal(t, fault.ScriptFailed, fault.CodeOf(err), err)
	return err.Error()
}

var echo = sandbox.API{
	"echo": func(_ context.Context, args json.RawMessage) (json.RawMessage, error) { return args, nil },
	"refuse": func(context.Context, json.RawMessage) (json.RawMessage, error) {
		return nil, fault.New(fault.Invalid, "no such axis")
	},
}

func TestResults(t *testing.T) {
	t.Parallel()
	box := sandbox.New(sandbox.DefaultSettings())
	for body, want := range map[string]string{
		`const n: number = params.n; return n * 2`:                                 `42`,
		`return Promise.all([catalog.echo({a: "தீபாவளி\n"}), catalog.echo()])`:     `[{"a": "தீபாவளி\n"}, {}]`,
		`console.log("hi"); return {m: new Map([["a", new Set([1])]])}`:            `{"m": {"a": [1]}}`,
		`try { await catalog.refuse() } catch (e) { return (e as Error).message }`: `"catalog.refuse: no such axis"`,
		`return null`: `null`,
	} {
		got, err := box.Run(t.Context(), script(body), echo, json.RawMessage(`{"n": 21}`))
		require.NoError(t, err, body)
		require.JSONEq(t, want, string(got), body)
	}
}

func TestMistakesAreExplained(t *testing.T) {
	t.Parallel()
	box := sandbox.New(sandbox.DefaultSettings())
	for source, want := range map[string]string{
		script("const a = 1;\nconst b = ;"):                   "line 3, column 11",
		script("const rows: any[] = [];\nreturn rows[0].id;"): "at: return rows[0].id;",
		script("return await catalog.refuse({by: 1});"):       "no such axis\n    at: return await catalog.refuse",
		script("return catalog.assets();"):                    "catalog.assets is not granted to this script; it may call: echo, refuse",
		script("return catalog.echo({}, 5);"):                 "takes one object",
		script("return {rows: catalog.echo()};"):              "await it first",
		script("throw 'no';"):                                 `threw "no"`,
		script("throw new Error('x'.repeat(1e6));"):           "xxx…",
		script(""):                      "returned nothing",
		"const a = 1":                   "export default",
		"":                              "export default",
		"throw new RangeError('early')": "RangeError: early",
		script("//" + strings.Repeat("x", 1<<16)): "shorten it",
	} {
		_, err := box.Run(t.Context(), source, echo, nil)
		require.Contains(t, scriptError(t, err), want)
	}
}

func TestRunawayScriptsEndAndTheNextOneRuns(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ body, want string }{
		"endless loop":     {`for (;;) {}`, "time limit"},
		"endless promises": {`for (;;) await 0`, "time limit"},
		"long built-in":    {`return /(a+)+$/.test("a".repeat(60) + "b")`, "time limit"},
		"allocation bomb":  {`const a = []; for (;;) a.push(new Uint8Array(1 << 24))`, "memory limit"},
		"many small ones":  {`let a: unknown = null; for (;;) a = [a, {}]`, "memory"},
		"deep recursion":   {`const f = (n: number): number => f(n + 1) + 1; return f(0)`, "recursion is too deep"},
		"deep nesting":     {"return " + strings.Repeat("[", 30000) + strings.Repeat("]", 30000), "deep"},
		"never settles":    {`await new Promise(() => {})`, "never settles"},
		"3 MB result":      {`return "x".repeat(3e6)`, "larger than the limit"},
		"3 MB argument":    {`return catalog.echo("x".repeat(3e6))`, "larger than the limit"},
		"call storm":       {`for (;;) try { await catalog.echo() } catch {}`, "more than 200 catalog calls"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			first := time.Minute
			if c.want == "time limit" {
				first = 2 * time.Second
			}
			testkit.WithLimit(t, first, func(limit time.Duration) bool {
				settings := sandbox.DefaultSettings()
				settings.Children, settings.MemoryMiB, settings.Timeout = 1, 32, limit
				box := sandbox.New(settings)
				_, err := box.Run(t.Context(), script(c.body), echo, nil)
				require.Contains(t, scriptError(t, err), c.want)

				got, err := box.Run(t.Context(), script(`return 1`), echo, nil)
				if err != nil && strings.Contains(err.Error(), "time limit") {
					return false
				}
				require.NoError(t, err)
				require.Equal(t, "1", string(got))
				return true
			})
		})
	}
}

func TestScriptSeesNothingOfTheMachine(t *testing.T) {
	t.Parallel()
	box := sandbox.New(sandbox.DefaultSettings())
	got, err := box.Run(t.Context(), script(`return ["process", "require", "fetch", "XMLHttpRequest", "WebSocket", "std", "os", "host", "scriptArgs"]
		.filter((name) => name in globalThis)`), echo, nil)
	require.NoError(t, err)
	require.JSONEq(t, `[]`, string(got))

	module := filepath.Join(t.TempDir(), "module.js")
	require.NoError(t, os.WriteFile(module, []byte(`export const word = "hidden"`), 0o600))
	for _, source := range []string{
		fmt.Sprintf("import { word } from %q; export default () => word", module),
		script(fmt.Sprintf("return (await import(%q)).word", module)),
		script(`return Object.keys(await import("os"))`),
	} {
		_, err := box.Run(t.Context(), source, echo, nil)
		require.Contains(t, scriptError(t, err), "cannot import")
	}

	_, err = box.Run(t.Context(), script(`return catalog.echo()`), echo.Only("refuse"), nil)
	require.Contains(t, scriptError(t, err), "not granted")
}

func TestOutageAndCancellationAreNotTheScriptsFault(t *testing.T) {
	t.Parallel()
	outage := errors.New("the database is down")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	api := sandbox.API{
		"down":   func(context.Context, json.RawMessage) (json.RawMessage, error) { return nil, outage },
		"cancel": func(context.Context, json.RawMessage) (json.RawMessage, error) { cancel(); return []byte(`0`), nil },
	}
	box := sandbox.New(sandbox.DefaultSettings())
	_, err := box.Run(ctx, script(`try { await catalog.down() } catch { return 0 }`), api, nil)
	require.ErrorIs(t, err, outage)
	_, err = box.Run(ctx, script(`await catalog.cancel(); for (;;) {}`), api, nil)
	require.ErrorIs(t, err, context.Canceled)
}

func TestChildrenAtOnceAreLimited(t *testing.T) {
	t.Parallel()
	settings := sandbox.DefaultSettings()
	settings.Children = 1
	box := sandbox.New(settings)
	var running atomic.Int32
	api := sandbox.API{"add": func(_ context.Context, n json.RawMessage) (json.RawMessage, error) {
		var delta int32
		err := json.Unmarshal(n, &delta)
		return fmt.Append(nil, running.Add(delta)), err
	}}
	var g errgroup.Group
	for range 4 {
		g.Go(func() error {
			_, err := box.Run(t.Context(), script(`await catalog.add(1);
				for (let i = 0; i < 150; i++) if (await catalog.add(0) > 1) throw "not alone";
				return catalog.add(-1)`), api, nil)
			return err
		})
	}
	require.NoError(t, g.Wait())
}
