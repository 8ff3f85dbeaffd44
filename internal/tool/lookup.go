package tool

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/digest"
	"github.com/sutradhar/sutradhar/internal/memory"
	"github.com/sutradhar/sutradhar/internal/model"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/scope"
	"github.com/sutradhar/sutradhar/internal/search"
	"github.com/sutradhar/sutradhar/internal/spend"
	"github.com/sutradhar/sutradhar/internal/view"
	"github.com/sutradhar/sutradhar/internal/words"
)

// SearchLimit is how many candidates the search tool returns.
const SearchLimit = 10

// Embedder returns the configured embedder, whose requests go on the bill.
func (b *Box) Embedder(t *catalog.Taxonomy, bill model.Bill) search.Embedder {
	s := b.Config.Embedding
	if !s.Configured() {
		return search.Lexical(t)
	}
	return search.NewRemote(s.Name, s.Dimensions, func(ctx context.Context, texts []string) ([][]float32, error) {
		return b.Models.Embed(ctx, s, bill, texts)
	})
}

// bill charges an embedding to the run.
func (r Request) bill() model.Bill {
	return model.Bill{Key: r.Key, JobID: r.Task.Setup.RunID, Agent: "embedding", Accounts: []spend.Account{r.Task.Setup.Budget}}
}

func (b *Box) recall(ctx context.Context, req Request, out *Output) error {
	query := memory.Query{Scope: req.scope, Text: cmp.Or(req.Call.Input, req.Task.Objective), AsOf: req.Task.Setup.AsOf}
	lessons, err := memory.Recall(ctx, b.Desk.DB, req.ref, b.Config.Learning, query)
	if err != nil {
		return err
	}
	if len(lessons) > 1 { // only then is there an order worth an embedding
		const patience = 3 * time.Second // and not worth waiting for, or losing the lessons over
		embedCtx, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		embedder := b.Embedder(req.ref.Taxonomy, req.bill())
		if vectors, err := embedder.Embed(embedCtx, []string{query.Text}); err == nil {
			query.Vector, query.Space = vectors[0], embedder.Space()
			if lessons, err = memory.Recall(ctx, b.Desk.DB, req.ref, b.Config.Learning, query); err != nil {
				return err
			}
		}
	}
	for _, lesson := range lessons {
		out.cite(brief.LessonEvidenceID(lesson), fmt.Sprintf("%s (confidence %.2f)", oneLine(lesson.Text, 80), lesson.Confidence), lesson)
	}
	if len(lessons) == 0 && req.Call.Input != "" {
		out.printf("No lesson applies.")
	}
	return nil
}

// AssetEvidenceID is how a card is cited.
func AssetEvidenceID(id string) string { return "asset:" + id }

// candidateSet returns the empty set for a search, under the key that it is kept by.
func (b *Box) candidateSet(req Request, q scope.Question) view.CandidateSet {
	set := view.CandidateSet{Words: cmp.Or(strings.Join(q.Words, " "), req.Task.Objective), Scope: q.Filter}
	if req.Call.Name == Search && req.Call.Input != "" {
		set.Words = req.Call.Input
	}
	terms := strings.Fields(strings.ToLower(set.Words))
	slices.Sort(terms)
	set.Key = digest.Of(strings.Join(terms, " "), agent.Call{Scope: q.Filter}.Signature(), agent.Call{Scope: q.Except}.Signature(),
		b.Embedder(req.ref.Taxonomy, model.Bill{}).Space())
	return set
}

// kept adds the candidates that the Steward holds for the question, if it holds any.
func (b *Box) kept(ctx context.Context, db postgres.Querier, req Request, q scope.Question, out *Output) error {
	if req.Task.Depth > 0 || out.Slice.Stamp.Pending {
		return nil
	}
	set, err := view.Kept(ctx, db, b.candidateSet(req, q).Key)
	if set != nil {
		out.candidates(req, set)
	}
	return err
}

func (b *Box) search(ctx context.Context, req Request, out *Output) error {
	q := req.question()
	if req.Call.Input != "" {
		q.Filter = req.scope // the input is words to look for, not a scope
	}
	set := b.candidateSet(req, q)
	stamp, err := view.ReadStamp(ctx, b.Desk.DB)
	if err != nil {
		return err
	}
	t, sel := req.ref.Taxonomy, view.Selection{Except: q.Except}
	query := search.Query{Text: set.Words, Filter: set.Scope, Limit: SearchLimit}
	if !q.Except.IsEmpty() {
		query.Limit *= 5
	}
	results, err := search.Search(ctx, b.Desk.DB, t, b.Embedder(t, req.bill()), query)
	if err != nil {
		return err
	}
	set.Version, set.Behind = stamp.Version, results.Behind
	for _, hit := range results.Hits {
		if hit.Status != "published" { // wherever the title goes, nobody takes the card for stock
			hit.Title = "(" + hit.Status + ") " + hit.Title
		}
		if sel.Matches(&hit.Cell) && len(set.Candidates) < SearchLimit {
			set.Candidates = append(set.Candidates, view.Candidate{ID: hit.ID, Title: oneLine(hit.Title, 40), Cell: hit.Cell, Matched: hit.Matched})
		}
	}
	out.candidates(req, &set)
	return nil
}

func (o *Output) candidates(req Request, set *view.CandidateSet) {
	o.Candidates, o.Covers = set, append(o.Covers, agent.Over(agent.NeedCards, set.Scope.Occasions)...)
	o.printf("the %d cards nearest to %q (* has the words):", len(set.Candidates), oneLine(set.Words, 40))
	if set.Behind > 0 {
		o.printf("%d or more cards are not indexed yet; say so.", set.Behind)
	}
	t, lang := req.ref.Taxonomy, words.For(req.Task.Setup.Question.Language)
	table := &Table{Columns: []string{"id", "title", "occasion", "locale", "match"}}
	for _, c := range set.Candidates {
		star, matched := "", ""
		if c.Matched {
			star, matched = "*", lang.Say("word.yes")
		}
		o.cite(AssetEvidenceID(c.ID), fmt.Sprintf("%s%q %s", star, c.Title, oneLine(c.Occasion+" "+c.Locale, 16)), c)
		table.Rows = append(table.Rows, []string{c.ID, c.Title, Label(t, lang, c.Cell, catalog.AxisOccasion), Label(t, lang, c.Cell, catalog.AxisLocale), matched})
	}
	if len(table.Rows) > 0 {
		o.Table = table
	}
}
