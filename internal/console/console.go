// Package console is the founder's web console: pages rendered on the server from
// the starter's reads, and forms that call its writes.
package console

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/sutradhar/sutradhar/internal/access"
	"github.com/sutradhar/sutradhar/internal/api"
	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/words"
	"github.com/sutradhar/sutradhar/starter"
)

// Route is a page or a form that needs a token.
type Route struct {
	Pattern string
	Role    access.Role
	serve   func(*visit, context.Context) error
}

// Routes lists every page and form but those of signing in.
func Routes() []Route {
	const viewer, operator, approver = access.Viewer, access.Operator, access.Approver
	return []Route{
		{"GET /{$}", viewer, (*visit).inbox},
		{"GET /runs", viewer, (*visit).runs},
		{"POST /runs", operator, (*visit).ask},
		{"GET /runs/{id}", viewer, (*visit).run},
		{"GET /runs/{id}/events", viewer, (*visit).events},
		{"POST /runs/{id}/verdict", approver, (*visit).decide},
		{"GET /coverage", viewer, (*visit).coverage},
		{"GET /coverage/cell", viewer, (*visit).cell},
		{"POST /coverage/cell", operator, (*visit).commission},
		{"GET /calendar", viewer, (*visit).calendar},
		{"GET /roadmap", viewer, (*visit).roadmap},
		{"GET /briefs", viewer, (*visit).briefs},
		{"GET /briefs/{id}", viewer, (*visit).brief},
		{"POST /briefs/{id}/done", operator, (*visit).finishBrief},
		{"POST /briefs/{id}/cancel", approver, (*visit).cancelBrief},
		{"GET /cards", viewer, (*visit).cards},
		{"POST /cards", approver, (*visit).settleCards},
		{"GET /card", viewer, (*visit).card},
		{"GET /images/{id}", viewer, (*visit).image},
		{"GET /search", viewer, (*visit).search},
		{"GET /asset", viewer, (*visit).asset},
		{"GET /upload", viewer, (*visit).uploadForm},
		{uploadRoute, operator, (*visit).upload},
		{"POST /export", viewer, (*visit).export},
		{"GET /review", viewer, (*visit).review},
		{"POST /review/{id}", approver, (*visit).decideReview},
		{"GET /lessons", viewer, (*visit).lessons},
		{"GET /lessons/{id}", viewer, (*visit).lesson},
		{"POST /lessons/{id}", approver, (*visit).changeLesson},
		{"POST /consolidate", approver, (*visit).activateLessons},
		{"GET /jobs", viewer, (*visit).jobs},
		{"GET /jobs/{id}", viewer, (*visit).job},
		{"POST /jobs/{id}/cancel", operator, (*visit).cancelJob},
		{"POST /jobs/{id}/retry", operator, (*visit).retryJob},
		{"GET /agents", viewer, (*visit).agents},
		{"GET /stats", viewer, (*visit).stats},
	}
}

const uploadRoute = "POST /upload"

// visit is one request. Its exported methods are what templates may call.
type visit struct {
	client *starter.Client
	guard  *api.Guard
	w      http.ResponseWriter
	r      *http.Request

	Caller   access.Caller // zero until admitted
	Lang     words.Language
	Taxonomy *catalog.Taxonomy
}

// Register adds the console to mux.
func Register(mux *http.ServeMux, guard *api.Guard, client *starter.Client) {
	handle := func(pattern string, serve func(*visit, context.Context) error) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			if pattern != uploadRoute { // which has the import's own limit
				r.Body = http.MaxBytesReader(w, r.Body, api.MaxBody)
			}
			v := &visit{client: client, guard: guard, w: w, r: r, Lang: languageOf(r)}
			if err := serve(v, r.Context()); err != nil {
				v.fail(err)
			}
		})
	}
	for _, route := range append(Routes(), Route{"/", access.Viewer, (*visit).notFound}) {
		handle(route.Pattern, func(v *visit, ctx context.Context) (err error) {
			if v.Caller, err = guard.Admit(ctx, v.credential(), route.Role); err != nil {
				return err
			}
			if v.Taxonomy, err = client.Taxonomy(ctx); err != nil {
				return err
			}
			if err := v.parseForm(); err != nil {
				return err
			}
			return route.serve(v, ctx)
		})
	}
	handle("GET /signin", func(v *visit, _ context.Context) error { return v.show("signin", "", "/") })
	handle("POST /signin", (*visit).signIn)
	handle("POST /signout", (*visit).signOut)
	handle("POST /language", (*visit).setLanguage)
	mux.Handle("GET /static/{file}", staticFiles())
}

func (v *visit) notFound(context.Context) error {
	return fault.New(fault.NotFound, "%s", v.T("error.nowhere"))
}

func (v *visit) parseForm() error {
	err := v.r.ParseForm()
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); err != nil && !tooLarge {
		return fault.New(fault.Invalid, "read the form: %w", err)
	}
	return err
}

// Field returns a value of the query or the form, with a browser's line ends undone.
func (v *visit) Field(name string) string {
	return strings.TrimSpace(strings.ReplaceAll(v.r.Form.Get(name), "\r\n", "\n"))
}

// number returns a field that must be a whole number from 1, or fallback if it is empty.
func (v *visit) number(name string, fallback int) (int, error) {
	n, err := strconv.Atoi(cmp.Or(v.Field(name), strconv.Itoa(fallback)))
	if err != nil || n < 1 && v.Field(name) != "" {
		return 0, fault.New(fault.Invalid, "%s", v.T("error.number", v.Field(name)))
	}
	return n, nil
}

func (v *visit) id() string { return v.r.PathValue("id") }

// seeOther ends a form's handling by sending the browser to a page of the console.
func (v *visit) seeOther(path string) error {
	if u, err := url.Parse(path); err != nil || u.Host != "" || !strings.HasPrefix(path, "/") || strings.HasPrefix(path, "//") || strings.Contains(path, `\`) {
		path = "/"
	}
	http.Redirect(v.w, v.r, path, http.StatusSeeOther)
	return nil
}
