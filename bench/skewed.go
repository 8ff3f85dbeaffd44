package main

import (
	"encoding/csv"
	"fmt"
	"io"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/sutradhar/sutradhar/internal/catalog"
)

// skewed writes a catalog unlike the sample. A few cells hold most of its cards, and a few
// cards most of its signals. Texts run to thousands of Indic characters, ids are in no
// order, there are ten columns of its own, and one occasion in fifty is unknown.
func skewed(p *product, assets, signals io.Writer) error {
	rng, taxonomy, today := rand.New(rand.NewPCG(p.seed, 2)), catalog.Builtin().Taxonomy, p.Config.Today()
	zipf := func(steepness float64, choices []string) func() string {
		rng.Shuffle(len(choices), func(i, j int) { choices[i], choices[j] = choices[j], choices[i] })
		z := rand.NewZipf(rng, steepness, 1, uint64(len(choices)-1))
		return func() string { return choices[z.Uint64()] }
	}
	var axes []func() string
	header := []string{"id", "title", "text", "judge_score", "created_at"}
	for _, axis := range catalog.Axes {
		axes, header = append(axes, zipf(2, taxonomy.IDs(axis))), append(header, string(axis))
	}
	for i := range 10 {
		header = append(header, fmt.Sprint("note_", i))
	}
	word := zipf(1.1, append(inventedWords(rng, 30_000), "lamp", "lamps", "दिवाली"))
	prose := func(words int) string {
		parts := make([]string, words)
		for i := range parts {
			parts[i] = word()
		}
		return strings.Join(parts, " ")
	}

	assetRows, signalRows := csv.NewWriter(assets), csv.NewWriter(signals)
	check(assetRows.Write(header))
	check(signalRows.Write([]string{"asset_id", "date", "impressions", "shares"}))
	for range p.assets {
		id, age := fmt.Sprintf("%016x", rng.Uint64()), 1+rng.IntN(1000)
		cells := []string{id, prose(6), prose(20 + int(min(60*rng.ExpFloat64(), 600))), fmt.Sprintf("%.2f", rng.Float64()), today.Add(-age).String()}
		for _, value := range axes {
			cells = append(cells, value())
		}
		if rng.IntN(50) == 0 {
			cells[5] = fmt.Sprint("village fair ", rng.IntN(200))
		}
		for len(cells) < len(header) {
			cells = append(cells, word())
		}
		check(assetRows.Write(cells))

		days := rng.IntN(3)
		if rng.IntN(100) == 0 {
			days = age
		}
		for day := range min(days, age) {
			impressions := int(1 + 2000*rng.ExpFloat64())
			check(signalRows.Write([]string{id, today.Add(day - age).String(), strconv.Itoa(impressions), strconv.Itoa(rng.IntN(1 + impressions/10))}))
		}
	}
	assetRows.Flush()
	signalRows.Flush()
	check(assetRows.Error())
	return signalRows.Error()
}

// inventedWords returns words of two to four syllables, in Devanagari and Tamil by turns.
func inventedWords(rng *rand.Rand, n int) []string {
	scripts := [][2][]rune{{[]rune("कगचजतदनपबमयरलवशसह"), []rune("ािीुेो")}, {[]rune("கசடதநபமயரலவழளறன"), []rune("ாிீுேை")}}
	words := make([]string, n)
	for i := range words {
		consonants, vowels := scripts[i%2][0], scripts[i%2][1]
		for range 2 + rng.IntN(3) {
			words[i] += string(consonants[rng.IntN(len(consonants))]) + string(vowels[rng.IntN(len(vowels))])
		}
	}
	return words
}
