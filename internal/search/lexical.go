package search

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/script"
)

const (
	lexicalDimensions = 384
	// A name weighs as much as a few words: it is what a card is about, and all
	// that two languages share.
	nameWeight = 2.5
	// spread is how many dimensions a word or a name is hashed onto, so that one
	// collision cannot make two of them the same.
	spread = 4
)

type lexical struct{ taxonomy *catalog.Taxonomy }

// Lexical returns the built-in Embedder. It knows no meanings: texts are near when
// their words sound alike, in any script, or name the same taxonomy values.
func Lexical(t *catalog.Taxonomy) Embedder { return lexical{t} }

func (lexical) Space() string { return "lexical-1" }

func (l lexical) Embed(_ context.Context, texts []string) ([][]float32, error) {
	vectors := make([][]float32, len(texts))
	for i, text := range texts {
		vectors[i] = l.embed(text)
	}
	return vectors, nil
}

func (l lexical) embed(text string) []float32 {
	v := make([]float32, lexicalDimensions)
	add := func(feature string, weight float64, onto int) {
		for seed := range uint64(onto) {
			hash := xxh3.HashStringSeed(feature, seed)
			sign := float64(hash>>63)*2 - 1
			v[hash%lexicalDimensions] += float32(sign * weight / math.Sqrt(float64(onto)))
		}
	}
	for _, m := range l.taxonomy.Mentions(text) {
		add(label(m.Axis, m.ID), nameWeight, spread)
	}
	for _, sound := range sounds(text) {
		// Short words are mostly grammar, and there are no frequencies here to say so.
		weight := min(float64(len(sound))/5, 1)
		add(sound, 0.7*weight, spread)
		skeleton := "^" + script.Skeleton(sound) + "$"
		for i, n := 0, len(skeleton)-2; i < n; i++ {
			add(skeleton[i:i+3], 0.7*weight/math.Sqrt(float64(n)), 1)
		}
	}
	normalise(v)
	return v
}

// sounds returns the distinct sounds of a text's words.
func sounds(text string) []string {
	words := script.Words(text)
	for i, word := range words {
		words[i] = soundOf(word)
	}
	slices.Sort(words)
	return slices.Compact(words)
}

// soundOf is script.Sound with an English plural removed.
func soundOf(word string) string {
	if len(word) > 3 && !strings.HasSuffix(word, "ss") {
		word = strings.TrimSuffix(word, "s")
	}
	return script.Sound(word)
}

// label is how a taxonomy value is written in the index, and in assets.also_under.
func label(axis catalog.Axis, id string) string { return string(axis) + ":" + id }
