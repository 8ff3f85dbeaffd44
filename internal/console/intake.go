package console

import (
	"context"
	"errors"
	"io"
	"net/http"
	"strings"

	"github.com/sutradhar/sutradhar/internal/api"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/export"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/ingest"
	"github.com/sutradhar/sutradhar/internal/review"
	"github.com/sutradhar/sutradhar/internal/table"
	"github.com/sutradhar/sutradhar/starter"
)

func (v *visit) uploadForm(context.Context) error { return v.show("upload", "upload", nil) }

// upload streams the file to the import, so the form must put its options before it.
func (v *visit) upload(ctx context.Context) error {
	const mostOptions, longestOption = 20, 8 << 10
	v.r.Body = http.MaxBytesReader(v.w, v.r.Body, v.client.Config.Ingest.Limits.File+api.MaxBody)
	parts, err := v.r.MultipartReader()
	for n := 0; err == nil && n < mostOptions; n++ {
		part, partErr := parts.NextPart()
		if err = partErr; err != nil {
			break
		}
		if part.FileName() != "" {
			return v.importFile(ctx, part.FileName(), part)
		}
		var value []byte
		value, err = io.ReadAll(io.LimitReader(part, longestOption))
		v.r.Form.Set(part.FormName(), string(value))
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return err
	}
	return fault.New(fault.Invalid, "%s", v.T("error.no_file"))
}

func (v *visit) importFile(ctx context.Context, name string, file io.Reader) (err error) {
	options := ingest.Options{
		Kind: ingest.Kind(v.Field("kind")), DryRun: v.Field("dry_run") != "", SkipBadRows: v.Field("skip_bad_rows") != "",
		Sheet: v.Field("sheet"), DateOrder: table.Order(v.Field("date_order")),
	}
	if options.Kind == ingest.Signals {
		counts := v.Field("counts")
		options.Daily, options.Cumulative, options.Sum = counts == "daily", counts == "cumulative", v.Field("sum") != ""
		if day := v.Field("date"); day != "" {
			if options.Date, err = date.Parse(day); err != nil {
				return fault.New(fault.Invalid, "%w", err)
			}
		}
	}
	if options.Map, err = ingest.ParseMap(strings.FieldsFunc(v.Field("map"), func(r rune) bool { return r == '\n' })); err != nil {
		return err
	}
	done, err := v.client.Import(ctx, starter.ImportRequest{Name: name, File: file, Options: options})
	if err != nil {
		return err
	}
	return v.show("upload", "upload", done)
}

func (v *visit) export(ctx context.Context) error {
	return api.Download(ctx, v.w, v.client, starter.ExportRequest{What: v.Field("what"), Format: export.Format(v.Field("format")), RunID: v.Field("run")})
}

func (v *visit) review(ctx context.Context) error {
	items, err := v.client.ReviewItems(ctx, review.Query{Kind: review.Kind(v.Field("kind")), Status: review.Open, Limit: pageSize + 1})
	if err != nil {
		return err
	}
	return v.show("review", "review", struct {
		Items []review.Item
		More  bool
	}{items[:min(len(items), pageSize)], len(items) > pageSize})
}

func (v *visit) decideReview(ctx context.Context) error {
	decision := review.Decision{ID: v.id(), Accept: v.Field("decision") == "accept", By: v.Caller.Name}
	if decision.Accept {
		decision.As = v.Field("as")
	}
	if _, err := v.client.Review(ctx, decision); err != nil {
		return err
	}
	return v.seeOther("/review")
}
