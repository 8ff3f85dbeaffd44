// Package search keeps one index of the assets, by vector and by keyword, and
// answers queries from it.
package search

import (
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/sutradhar/sutradhar/internal/fault"
)

// Embedder turns texts into vectors of length 1, or 0 where a text has nothing
// to go on. Compare them by inner product, which unlike cosine is never NaN.
type Embedder interface {
	// Space names the model. Vectors of two spaces must never be compared.
	Space() string
	// Embed returns one vector for each text, in order and all of one size.
	Embed(ctx context.Context, texts []string) ([][]float32, error)
}

const (
	// maxTextBytes keeps a text within the 512 tokens of small embedding models:
	// about 330 Indic letters, or 170 English words.
	maxTextBytes = 1000
	// maxDimensions is the most that pgvector stores.
	maxDimensions = 16000
)

type remote struct {
	name       string
	dimensions int
	call       func(context.Context, []string) ([][]float32, error)
}

// NewRemote returns an Embedder over a model's embeddings call. With dimensions 0
// the model chooses. The call never gets an empty or an over-long text.
func NewRemote(name string, dimensions int, call func(context.Context, []string) ([][]float32, error)) Embedder {
	return remote{name, dimensions, call}
}

func (r remote) Space() string {
	if r.dimensions == 0 {
		return r.name
	}
	return fmt.Sprintf("%s/%d", r.name, r.dimensions)
}

func (r remote) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	if len(texts) == 0 {
		return nil, nil
	}
	inputs := make([]string, len(texts))
	for i, text := range texts {
		if inputs[i] = cut(strings.TrimSpace(text), maxTextBytes); inputs[i] == "" {
			inputs[i] = "-"
		}
	}
	vectors, err := r.call(ctx, inputs)
	if err != nil {
		return nil, fmt.Errorf("embed with %s: %w", r.name, err)
	}
	if len(vectors) != len(texts) {
		return nil, r.faulty("gave %d vectors for %d texts", len(vectors), len(texts))
	}
	for _, vector := range vectors {
		switch size := len(vector); {
		case size == 0 || size > maxDimensions || size != len(vectors[0]):
			return nil, r.faulty("gave a vector of %d dimensions", size)
		case r.dimensions != 0 && size != r.dimensions:
			return nil, r.faulty("gave %d dimensions and not the %d configured", size, r.dimensions)
		case !normalise(vector):
			return nil, r.faulty("gave a vector that holds NaN or infinity")
		}
	}
	return vectors, nil
}

func (r remote) faulty(format string, args ...any) error {
	return fault.New(fault.Invalid, "the embedding model %s %s; check the embedding settings", r.name, fmt.Sprintf(format, args...))
}

// cut returns at most limit bytes of text, ending on a whole character.
func cut(text string, limit int) string {
	return strings.ToValidUTF8(text[:min(len(text), limit)], "")
}

// normalise scales v to length 1 unless it is zero, and reports whether it is finite.
func normalise(v []float32) bool {
	length := math.Sqrt(Similarity(v, v))
	if length > 0 {
		for i := range v {
			v[i] = float32(float64(v[i]) / length)
		}
	}
	return !math.IsNaN(length) && !math.IsInf(length, 0)
}

// Similarity is the cosine of two vectors from one Embedder: 1 for the same text.
func Similarity(a, b []float32) (product float64) {
	for i := range min(len(a), len(b)) {
		product += float64(a[i]) * float64(b[i])
	}
	return product
}
