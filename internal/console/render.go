package console

import (
	"bytes"
	"embed"
	"fmt"
	"html/template"
	"log/slog"
	"net/http"
	"strings"
	"sync"

	"github.com/sutradhar/sutradhar/internal/access"
	"github.com/sutradhar/sutradhar/internal/api"
	"github.com/sutradhar/sutradhar/internal/card"
	"github.com/sutradhar/sutradhar/internal/digest"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/words"
)

//go:embed templates static
var files embed.FS

// staticFiles serves the embedded assets. They hold no data, so they need no token.
func staticFiles() http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		name := "static/" + r.PathValue("file")
		content, _ := files.ReadFile(name)
		w.Header().Set("Cache-Control", "no-cache")
		w.Header().Set("ETag", `"`+digest.Of(string(content))+`"`)
		http.ServeFileFS(w, r, files, name)
	}
}

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"list":     func(items ...string) []string { return items },
		"append":   func(items []string, item string) []string { return append(items, item) },
		"score":    func(score *float64) string { return fmt.Sprintf("%.2f", *score) },
		"add":      func(a, b int64) int64 { return a + b },
		"percent":  words.Percent,
		"duration": duration,
		"indented": indented,
		"cellURL":  cellURL,
		"key":      func() string { return ledger.NewID("console") }, // makes a form's second submission a repeat
		"stored":   func(image string) bool { return strings.HasPrefix(image, card.ImagePrefix) },
	}).ParseFS(files, "templates/*.html"))
})

// frame is what every template is given: the visit, and its own data as D.
type frame struct {
	*visit
	Section string // the entry of the navigation that the page is under
	D       any
}

// With returns the frame for a nested template.
func (f frame) With(data any) frame { return frame{f.visit, f.Section, data} }

func (v *visit) show(page, section string, data any) error {
	return v.render(http.StatusOK, page, section, data)
}

// render writes nothing unless the whole page could be made.
func (v *visit) render(status int, page, section string, data any) error {
	var html bytes.Buffer
	if err := templates().ExecuteTemplate(&html, page, frame{v, section, data}); err != nil {
		return err
	}
	v.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	v.w.WriteHeader(status)
	_, _ = html.WriteTo(v.w) // the browser has gone
	return nil
}

// fail shows an error. Someone who opens a page without a token is asked for one, and then gets that page.
func (v *visit) fail(err error) {
	status, body := api.Refusal(v.w, err)
	if body.Error.Code == access.Unauthenticated && v.r.Method == http.MethodGet {
		err = v.render(status, "signin", "", v.Here())
	} else {
		err = v.render(status, "error", "", body.Error)
	}
	if err != nil {
		slog.Error("render the error page", "error", err)
	}
}

const pageSize = 30

// listing is one page of a list.
type listing[T any] struct {
	Items []T
	Next  string // the `after` of the next page, if there is one
}

// readListing reads the page that the address asks for.
func readListing[T any](v *visit, id func(T) string, read func(ledger.Page) ([]T, error)) (l listing[T], err error) {
	l.Items, l.Next, err = api.ReadPage(ledger.Page{After: v.Field("after"), Limit: pageSize}, id, read)
	return l, err
}
