package model

import (
	"context"
	"fmt"
	"slices"

	"github.com/sashabaranov/go-openai"
)

const (
	maxEmbeddingBody = 64 << 20
	// embeddingBatch keeps a request well inside OpenAI's limits on inputs and tokens.
	embeddingBatch = 128
)

// Embed returns one vector for each text, in order. No text may be empty.
func (c *Client) Embed(ctx context.Context, s Settings, bill Bill, texts []string) ([][]float32, error) {
	bill.incidental = true
	vectors := make([][]float32, 0, len(texts))
	for batch := range slices.Chunk(texts, embeddingBatch) {
		size := 0
		for _, text := range batch {
			size += len(text) + 2 // a start and an end token
		}
		placed := make([][]float32, len(batch))
		err := c.buy(ctx, s, bill, s.amount(size, 0), maxEmbeddingBody, func(ctx context.Context, api *openai.Client) (receipt, error) {
			resp, err := api.CreateEmbeddings(ctx, openai.EmbeddingRequestStrings{
				Input: batch, Model: openai.EmbeddingModel(s.Name), Dimensions: s.Dimensions,
			})
			for _, item := range resp.Data {
				if item.Index >= 0 && item.Index < len(placed) {
					placed[item.Index] = item.Embedding
				}
			}
			return receipt{used: s.amount(resp.Usage.PromptTokens, 0)}, err
		})
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(placed, func(v []float32) bool { return len(v) == 0 }) {
			return nil, &Error{Permanent: true, Message: fmt.Sprintf(
				"model %s at %s did not return a vector for each text; check that it is an embedding model", s.Name, s.URL())}
		}
		vectors = append(vectors, placed...)
	}
	return vectors, nil
}
