package model

import (
	"context"
	"encoding/base64"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/sashabaranov/go-openai"

	"github.com/sutradhar/sutradhar/internal/spend"
)

const maxImageBody = 24 << 20

// Image makes one picture, and returns it with its media type. It counts as one call
// at the model's image price. Only a picture inside the reply is taken: an address
// that a server names is never fetched.
func (c *Client) Image(ctx context.Context, s Settings, bill Bill, prompt string) (data []byte, mediaType string, err error) {
	req := openai.ImageRequest{Model: s.Name, Prompt: prompt, N: 1}
	if !strings.HasPrefix(s.Name, "gpt-image") { // those always send the picture, and refuse this field
		req.ResponseFormat = openai.CreateImageResponseFormatB64JSON
	}
	err = c.buy(ctx, s, bill, spend.Amount{Cost: price(s.ImagePrice)}, maxImageBody, func(ctx context.Context, api *openai.Client) (receipt, error) {
		resp, err := api.CreateImage(ctx, req)
		if err == nil && len(resp.Data) > 0 {
			if data, err = base64.StdEncoding.DecodeString(resp.Data[0].B64JSON); err != nil {
				data = nil
			}
			return receipt{}, nil
		}
		if isTooLarge(err) {
			err = nil // asking again would buy another
		}
		return receipt{}, err
	})
	if err != nil {
		return nil, "", err
	}
	mediaType = http.DetectContentType(data)
	if !slices.Contains([]string{"image/png", "image/jpeg", "image/webp"}, mediaType) {
		return nil, "", &Error{Permanent: true, Message: fmt.Sprintf(
			"model %s at %s did not return a PNG, JPEG or WebP of under %d MiB as b64_json; check that it is an image model", s.Name, s.URL(), maxImageBody>>20)}
	}
	return data, mediaType, nil
}
