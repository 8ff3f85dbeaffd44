// Package sample makes a synthetic catalog with signals, for the demo, tests and
// benchmarks. Its cards are labels, not greetings, and its shares are invented.
package sample

import (
	"encoding/csv"
	"fmt"
	"hash/fnv"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
)

// Catalog describes a sample. The same description gives the same rows.
type Catalog struct {
	Seed           uint64
	Assets         int
	SignalsPerCard int
	Today          date.Date // every date is relative to it
}

// slot is an occasion in a locale.
type slot struct {
	occasion catalog.Occasion
	locale   string
	last     date.Date // when it was last kept
	upTo     float64   // the running total of the slots' weights
}

// slots stocks what is kept widely more than the rest, unevenly, and leaves some empty.
func (c Catalog) slots(ref *catalog.Reference, rng *rand.Rand) (slots []slot) {
	total := 0.0
	for _, o := range ref.Taxonomy.Occasions {
		last := c.Today.Add(-30)
		if event, ok := ref.Calendar.Previous(o, nil, c.Today); ok && c.Today.Sub(event.Date) < 400 {
			last = event.Date
		} else if !o.Undated {
			last = c.Today.Add(-365)
		}
		for _, locale := range o.Locales {
			if rng.Float64() > 0.1 {
				total += float64(o.Target) * math.Exp(0.7*rng.NormFloat64())
				slots = append(slots, slot{o, locale, last, total})
			}
		}
	}
	return slots
}

// Write writes the assets and their signals as CSV.
func (c Catalog) Write(assets, signals io.Writer) error {
	ref, rng := catalog.Builtin(), rand.New(rand.NewPCG(c.Seed, 1))
	t, slots := ref.Taxonomy, c.slots(ref, rng)
	assetRows, signalRows := csv.NewWriter(assets), csv.NewWriter(signals)
	// A csv.Writer keeps its first error for Error.
	_ = assetRows.Write([]string{"id", "title", "description", "occasion", "locale", "deity", "theme", "judge_score", "created_at", "expires_at"})
	_ = signalRows.Write([]string{"asset_id", "date", "impressions", "shares"})

	for n := range c.Assets {
		i, _ := slices.BinarySearchFunc(slots, rng.Float64()*slots[len(slots)-1].upTo, func(s slot, at float64) int { return int(math.Copysign(1, s.upTo-at)) })
		s := slots[min(i, len(slots)-1)]
		cell := catalog.Cell{Occasion: s.occasion.ID, Locale: s.locale, Deity: pick(rng, append(slices.Clone(s.occasion.Deities), "")), Theme: pick(rng, s.occasion.Themes)}
		if _, forbidden := t.Forbids(cell); forbidden {
			cell.Deity = ""
		}
		id, made := fmt.Sprintf("sample-%07d", n+1), s.last.Add(-3-rng.IntN(25))
		if rng.Float64() < 0.2 { // made since, for the coming season
			made = c.Today.Add(-1 - rng.IntN(max(min(c.Today.Sub(s.last)-40, 45), 1)))
		}
		score, expires := "", ""
		if rng.Float64() < 0.8 {
			score = strconv.FormatFloat(min(max(0.76+0.12*rng.NormFloat64(), 0), 1), 'f', 2, 64)
		}
		if rng.Float64() < 0.05 {
			expires = made.Add(60).String()
		}
		title := fmt.Sprintf("%s · %s", t.Name(catalog.AxisOccasion, cell.Occasion, cell.Locale), t.Name(catalog.AxisTheme, cell.Theme, cell.Locale))
		if cell.Deity != "" {
			title += " · " + t.Name(catalog.AxisDeity, cell.Deity, cell.Locale)
		}
		description := fmt.Sprintf("Synthetic sample: %s, in %s.", pick(rng, s.occasion.Motifs), pick(rng, styles))
		_ = assetRows.Write([]string{id, title + " " + strconv.Itoa(n+1), description, cell.Occasion, cell.Locale, cell.Deity, cell.Theme, score, made.String(), expires})

		rate := 0.04 * math.Exp(c.taste(cell.Theme)+c.taste(cell.Locale)/2+0.3*rng.NormFloat64())
		for k, day := 0, made; k < c.SignalsPerCard; k++ {
			if day = day.Add(1 + rng.IntN(6)); day > c.Today {
				break
			}
			impressions := 50 + rng.IntN(900)
			shares := float64(impressions) * rate * math.Exp(-float64(day.Sub(made))/60+0.2*rng.NormFloat64())
			_ = signalRows.Write([]string{id, day.String(), strconv.Itoa(impressions), strconv.Itoa(min(int(shares), impressions))})
		}
	}
	assetRows.Flush()
	signalRows.Flush()
	if err := assetRows.Error(); err != nil {
		return err
	}
	return signalRows.Error()
}

var styles = []string{"watercolour", "gold foil", "flat colour", "folk art", "a photograph", "line drawing", "paper cut"}

// pick favours the first choices, as a real catalog does.
func pick(rng *rand.Rand, choices []string) string {
	if len(choices) == 0 {
		return ""
	}
	return choices[min(rng.IntN(len(choices)), rng.IntN(len(choices)))]
}

// taste is how much more or less than usual a value's cards are shared, on a log scale.
func (c Catalog) taste(value string) float64 {
	h := fnv.New64a()
	fmt.Fprint(h, value)
	return 0.25 * rand.New(rand.NewPCG(c.Seed, h.Sum64())).NormFloat64()
}
