package console

import (
	"bytes"
	"cmp"
	"embed"
	"encoding/json"
	"fmt"
	"html/template"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/sutradhar/sutradhar/internal/access"
	"github.com/sutradhar/sutradhar/internal/api"
	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/tool"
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
		w.Header().Set("ETag", `"`+ledger.Hash(string(content))+`"`)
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
		"stored":   func(image string) bool { return strings.HasPrefix(image, "db:") },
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

// T returns one of the console's own messages.
func (v *visit) T(key string, args ...any) string { return v.Lang.Say("ui."+key, args...) }

// Code returns the words for a code of some kind, or the code itself if it has none.
func (v *visit) Code(kind string, code any) string {
	if key := fmt.Sprint(kind, ".", code); v.Lang.Has(key) {
		return v.Lang.Say(key)
	}
	return fmt.Sprint(code)
}

// Can reports whether the caller has a role's rights.
func (v *visit) Can(role access.Role) bool { return v.Caller.Role.Includes(role) }

// Here returns the page's own address.
func (v *visit) Here() string {
	if v.r.Method != http.MethodGet {
		return "/"
	}
	return v.r.URL.RequestURI()
}

// Link returns the page's address with one parameter changed, and back on its first page.
func (v *visit) Link(name string, value any) string {
	query := v.r.URL.Query()
	query.Del("after")
	query.Set(name, fmt.Sprint(value))
	return v.r.URL.Path + "?" + query.Encode()
}

// Name returns what the reader calls an axis's value.
func (v *visit) Name(axis catalog.Axis, id string) string {
	var c catalog.Cell
	*c.At(axis) = id
	return tool.Label(v.Taxonomy, v.Lang, c, axis)
}

// Names returns the names of a cell's values on some axes, or on all, leaving out the blank ones.
func (v *visit) Names(c catalog.Cell, axes ...catalog.Axis) string {
	if len(axes) == 0 {
		axes = catalog.Axes
	}
	var names []string
	for _, axis := range axes {
		if id := *c.At(axis); id != "" {
			names = append(names, v.Name(axis, id))
		}
	}
	return strings.Join(names, " · ")
}

// N writes a number with its thousands marked.
func (v *visit) N(n any) string { return v.T("value", n) }

// Day writes a date briefly, with its year only if that is another.
func (v *visit) Day(d date.Date) string {
	if d.IsZero() {
		return "–"
	}
	year, month, day := d.Time().Date()
	text := fmt.Sprintf("%d\u00a0%s", day, strings.Fields(v.T("months"))[month-1])
	if year != v.client.Config.Now().Year() {
		text += fmt.Sprint("\u00a0", year)
	}
	return text
}

// Clock writes a time in the configured zone.
func (v *visit) Clock(t time.Time) string {
	if t.IsZero() {
		return "–"
	}
	t = t.In(v.client.Config.Zone)
	return v.Day(date.Of(t)) + t.Format(",\u00a015:04")
}

// Today returns the date in the configured zone.
func (v *visit) Today() date.Date { return v.client.Config.Today() }

// Temporal returns the address of a page of Temporal's Web UI, or "" if that is not known.
func (v *visit) Temporal(kind, id string) string {
	base := strings.TrimSuffix(v.client.Config.TemporalUIURL, "/")
	if base == "" {
		return ""
	}
	return strings.TrimSuffix(fmt.Sprintf("%s/namespaces/%s/%s/%s", base, url.PathEscape(v.client.Temporal.Namespace), kind, url.PathEscape(id)), "/")
}

func duration(d time.Duration) string {
	switch {
	case d < time.Second:
		return fmt.Sprintf("%d ms", d.Milliseconds())
	case d < time.Minute:
		return fmt.Sprintf("%.1f s", d.Seconds())
	case d < 2*time.Hour:
		return fmt.Sprintf("%.0f min", d.Minutes())
	}
	return fmt.Sprintf("%.0f h", d.Hours())
}

func indented(document json.RawMessage) string {
	var out bytes.Buffer
	_ = json.Indent(&out, document, "", "  ")
	return cmp.Or(out.String(), string(document))
}

// span is a bar of a chart, as percentages of its length. It goes into SVG attributes,
// since the content security policy allows no inline style.
type span struct{ From, Length float64 }

// spanOf places from..to on a scale of 0..whole, cut to the scale and never too thin to see.
func spanOf(from, to, whole float64) span {
	const thinnest = 0.8
	at := func(x float64) float64 { return min(max(100*x/max(whole, 1e-9), 0), 100) }
	length := max(at(to)-at(from), thinnest)
	return span{min(at(from), 100-length), length}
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
