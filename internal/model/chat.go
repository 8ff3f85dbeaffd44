package model

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"math"
	"net/http"

	"github.com/sashabaranov/go-openai"

	"github.com/sutradhar/sutradhar/internal/spend"
)

const (
	maxChatBody        = 1 << 20
	defaultTemperature = 0.2
	// framingTokens covers what a server wraps around the messages.
	framingTokens = 64
	// imageTokens covers one image at low detail on the dearest models.
	imageTokens = 4000
)

// Chat is a request for one JSON reply.
type Chat struct {
	System    string // put what never changes here, so that providers can cache it
	User      string
	Images    [][]byte
	Schema    json.RawMessage // in strict form; it is sent under the agent's id
	MaxOutput int
}

// Reply is what a chat model said.
type Reply struct {
	Text     string `json:"text"`
	Revision string `json:"revision"` // the model as the server names it
	// Defect says why Text cannot be an answer: it was refused, cut off or too large.
	Defect       string `json:"defect,omitempty"`
	InputTokens  int64  `json:"input_tokens"`
	OutputTokens int64  `json:"output_tokens"`
}

// Chat sends one request, or returns the reply already saved under the bill's key.
func (c *Client) Chat(ctx context.Context, s Settings, bill Bill, chat Chat) (Reply, error) {
	var reply Reply
	if saved, err := spend.SavedReply(ctx, c.db, bill.Key); err != nil {
		return reply, err
	} else if saved != nil {
		return reply, json.Unmarshal(saved, &reply)
	}

	// No tokenizer makes more than a token of a byte.
	input := len(chat.System) + len(chat.User) + len(chat.Schema) + len(chat.Images)*imageTokens + framingTokens
	bound := s.amount(input, chat.MaxOutput)
	err := c.buy(ctx, s, bill, bound, maxChatBody, func(ctx context.Context, api *openai.Client) (receipt, error) {
		resp, err := api.CreateChatCompletion(ctx, chat.request(s, bill.Agent))
		switch {
		case isTooLarge(err):
			reply = Reply{Revision: s.Name, Defect: "the reply was larger than 1 MiB"}
		case err != nil:
			return receipt{}, err
		default:
			reply = s.read(resp)
		}
		save, err := json.Marshal(reply)
		return receipt{used: s.amount(resp.Usage.PromptTokens, resp.Usage.CompletionTokens), save: save}, err
	})
	return reply, err
}

func (s Settings) amount(input, output int) spend.Amount {
	in, out := int64(max(input, 0)), int64(max(output, 0))
	return spend.Amount{Input: in, Output: out, Cost: s.cost(in, out)}
}

func (chat Chat) request(s Settings, agent string) openai.ChatCompletionRequest {
	user := openai.ChatCompletionMessage{Role: openai.ChatMessageRoleUser, Content: chat.User}
	if len(chat.Images) > 0 {
		user.Content, user.MultiContent = "", []openai.ChatMessagePart{{Type: openai.ChatMessagePartTypeText, Text: chat.User}}
	}
	for _, image := range chat.Images {
		user.MultiContent = append(user.MultiContent, openai.ChatMessagePart{
			Type: openai.ChatMessagePartTypeImageURL,
			ImageURL: &openai.ChatMessageImageURL{
				URL:    "data:" + http.DetectContentType(image) + ";base64," + base64.StdEncoding.EncodeToString(image),
				Detail: openai.ImageURLDetailLow,
			},
		})
	}
	temperature := defaultTemperature
	if s.Temperature != nil {
		temperature = *s.Temperature
	}
	req := openai.ChatCompletionRequest{
		Model:       s.Name,
		Messages:    []openai.ChatCompletionMessage{{Role: openai.ChatMessageRoleSystem, Content: chat.System}, user},
		MaxTokens:   chat.MaxOutput,                                         // the only cap that Ollama reads
		Temperature: max(float32(temperature), math.SmallestNonzeroFloat32), // the SDK leaves out a zero
		ResponseFormat: &openai.ChatCompletionResponseFormat{
			Type:       openai.ChatCompletionResponseFormatTypeJSONSchema,
			JSONSchema: &openai.ChatCompletionResponseFormatJSONSchema{Name: agent, Schema: chat.Schema, Strict: true},
		},
	}
	if s.Reasoning || openai.NewReasoningValidator().Validate(req) != nil {
		req.MaxTokens, req.MaxCompletionTokens, req.Temperature = 0, chat.MaxOutput, 0 //nolint:staticcheck // deprecated only at OpenAI
	}
	return req
}

func (s Settings) read(resp openai.ChatCompletionResponse) Reply {
	reply := Reply{
		Revision:    s.scrub(cmp.Or(resp.Model, s.Name)),
		InputTokens: int64(resp.Usage.PromptTokens), OutputTokens: int64(resp.Usage.CompletionTokens),
	}
	if len(resp.Choices) == 0 {
		reply.Defect = "the reply was empty"
		return reply
	}
	choice := resp.Choices[0]
	reply.Text = s.scrub(choice.Message.Content)
	switch {
	case choice.Message.Refusal != "" || choice.FinishReason == openai.FinishReasonContentFilter:
		reply.Defect = "the model refused to answer"
	case choice.FinishReason == openai.FinishReasonLength:
		reply.Defect = "the reply was cut off at the output limit; be shorter"
	}
	return reply
}
