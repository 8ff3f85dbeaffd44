package export

import (
	"bufio"
	"encoding/base64"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"html/template"
	"net/http"
	"net/url"
	"strings"
	"time"

	ics "github.com/arran4/golang-ical"

	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/table"
)

// csv writes the tables one after another, with an empty line between them.
func (d Document) csv(out *bufio.Writer) error {
	w := csv.NewWriter(out)
	for i, t := range d.Tables {
		if i > 0 {
			_ = w.Write(nil)
		}
		header := make([]string, len(t.Columns))
		for i, column := range t.Columns {
			header[i] = table.Quote(column)
		}
		_ = w.Write(header)
		for row, err := range t.Rows {
			if err != nil {
				return err
			}
			cells := make([]string, len(row))
			for i, cell := range row {
				switch cell.(type) {
				case int, int64, float64:
					cells[i] = text(cell)
				default:
					cells[i] = table.Quote(text(cell))
				}
			}
			if err := w.Write(cells); err != nil {
				return err
			}
		}
	}
	w.Flush()
	return w.Error()
}

func (d Document) json(out *bufio.Writer) (err error) {
	member := func(before, key string, value any) {
		name, _ := json.Marshal(key) // a string always encodes
		encoded, encodeErr := json.Marshal(value)
		if encodeErr != nil {
			err = encodeErr
		}
		_, _ = fmt.Fprintf(out, "%s%s: %s", before, name, encoded)
	}
	member("{\n  ", "title", d.Title)
	member(",\n  ", "note", d.Note)
	for _, t := range d.Tables {
		_, _ = fmt.Fprintf(out, ",\n  %q: [", t.Name)
		opening := "\n    {"
		for row, err := range t.Rows {
			if err != nil {
				return err
			}
			for i, cell := range row {
				member(opening, t.Columns[i], cell)
				opening = ", "
			}
			if _, err := out.WriteString("}"); err != nil {
				return err
			}
			opening = ",\n    {"
		}
		_, _ = out.WriteString("\n  ]")
	}
	_, _ = out.WriteString("\n}\n")
	return err
}

var markdownText = strings.NewReplacer(
	`\`, `\\`, "|", `\|`, "`", "\\`", "*", `\*`, "_", `\_`, "~", `\~`, "[", `\[`, "]", `\]`,
	"&", "&amp;", "<", "&lt;", "\r\n", "<br>", "\n", "<br>", "\r", "<br>")

func (d Document) markdown(out *bufio.Writer) error {
	_, _ = fmt.Fprintf(out, "# %s\n\n%s\n", markdownText.Replace(d.Title), markdownText.Replace(d.Note))
	for _, t := range d.Tables {
		if len(d.Tables) > 1 {
			_, _ = fmt.Fprintf(out, "\n## %s\n", label(t.Name))
		}
		_, _ = out.WriteString("\n|")
		for _, column := range t.Columns {
			_, _ = fmt.Fprintf(out, " %s |", markdownText.Replace(label(column)))
		}
		_, _ = fmt.Fprintf(out, "\n|%s\n", strings.Repeat(" --- |", len(t.Columns)))
		for row, err := range t.Rows {
			if err != nil {
				return err
			}
			for _, cell := range row {
				if image, ok := cell.(Image); ok && image.Bytes != nil && image.Ref != "" {
					_, _ = fmt.Fprintf(out, "| ![](<%s>) ", &url.URL{Path: image.Ref})
				} else {
					_, _ = fmt.Fprintf(out, "| %s ", markdownText.Replace(text(cell)))
				}
			}
			if _, err := out.WriteString("|\n"); err != nil {
				return err
			}
		}
	}
	return nil
}

// page stands alone: it loads nothing and runs nothing.
var page = template.Must(template.New("page").Funcs(template.FuncMap{"label": label, "text": text, "picture": picture}).Parse(`
{{- define "head"}}<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{{.Title}}</title>
<style>
body { font: 15px/1.5 system-ui, sans-serif; margin: 2rem; color-scheme: light dark }
table { border-collapse: collapse }
th, td { border-bottom: 1px solid #8884; padding: .4rem .7rem; text-align: left; vertical-align: top; white-space: pre-line }
img { max-width: 12rem }
</style>
<h1>{{.Title}}</h1>
<p>{{.Note}}</p>
{{end}}
{{- define "table"}}<h2>{{label .Name}}</h2>
<table>
<tr>{{range .Columns}}<th scope="col">{{label .}}</th>{{end}}</tr>
{{end}}
{{- define "row"}}<tr>{{range .}}<td>{{with picture .}}<img alt="The card" src="{{.}}">{{else}}{{text .}}{{end}}</td>{{end}}</tr>
{{end}}`))

func picture(cell any) template.URL {
	image, _ := cell.(Image)
	mediaType := http.DetectContentType(image.Bytes)
	if !strings.HasPrefix(mediaType, "image/") {
		return ""
	}
	return template.URL("data:" + mediaType + ";base64," + base64.StdEncoding.EncodeToString(image.Bytes))
}

func (d Document) html(out *bufio.Writer) error {
	if err := page.ExecuteTemplate(out, "head", d); err != nil {
		return err
	}
	for _, t := range d.Tables {
		if err := page.ExecuteTemplate(out, "table", t); err != nil {
			return err
		}
		for row, err := range t.Rows {
			if err == nil {
				err = page.ExecuteTemplate(out, "row", row)
			}
			if err != nil {
				return err
			}
		}
		_, _ = out.WriteString("</table>\n")
	}
	_, _ = out.WriteString("</html>\n")
	return nil
}

// Event is a day in a calendar. Its ID stays the same from one export to the next,
// so that importing again updates the event and adds no twin.
type Event struct {
	ID      string
	Date    date.Date
	Summary string
	Details string
}

func (d Document) calendar(out *bufio.Writer) error {
	calendar := ics.NewCalendarFor("Sutradhar")
	calendar.SetXWRCalName(d.Title)
	lineEnds := strings.NewReplacer("\r\n", "\n", "\r", "\n") // the library escapes only \n
	for _, e := range d.Events {
		event := calendar.AddEvent(e.ID + "@sutradhar")
		event.SetDtStampTime(time.Now())
		event.SetAllDayStartAt(e.Date.Time())
		event.SetAllDayEndAt(e.Date.Add(1).Time())
		event.SetSummary(lineEnds.Replace(e.Summary))
		event.SetDescription(lineEnds.Replace(e.Details))
		event.SetTimeTransparency(ics.TransparencyTransparent)
	}
	return calendar.SerializeTo(out, ics.WithNewLineWindows)
}
