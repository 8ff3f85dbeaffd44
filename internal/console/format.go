package console

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/sutradhar/sutradhar/internal/access"
	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/tool"
)

// T returns one of the console's own messages.
func (v *visit) T(key string, args ...any) string { return v.Lang.Say("ui."+key, args...) }

// Code words a code of any string type, which is how templates hold them.
func (v *visit) Code(kind string, code any) string { return v.Lang.Code(kind, fmt.Sprint(code)) }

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
