package model_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/model"
	"github.com/sutradhar/sutradhar/internal/model/modeltest"
	"github.com/sutradhar/sutradhar/internal/spend"
	"github.com/sutradhar/sutradhar/internal/testkit"
)

const key = "sk-test-0123456789abcdef"

var hello = model.Chat{System: "s", User: "u", Schema: json.RawMessage(`{"type":"object"}`), MaxOutput: 100}

func always(resp modeltest.Response) modeltest.Script {
	return func(context.Context, modeltest.Request) modeltest.Response { return resp }
}

func TestAReplyIsBoughtOnceAndUnreportedUsageCostsItsBound(t *testing.T) {
	t.Parallel()
	db, server := testkit.DB(t), modeltest.New(t, always(modeltest.Response{Content: "{}", NoUsage: true}))
	client := model.NewClient(db, spend.Cap{}, time.UTC)
	for range 2 {
		reply, err := client.Chat(t.Context(), server.Settings(), model.Bill{Key: "k", JobID: "j", Agent: "chief"}, hello)
		require.NoError(t, err)
		assert.Equal(t, model.Reply{Text: "{}", Revision: "scripted-r1"}, reply)
	}
	assert.Len(t, server.Requests("chief"), 1)
	usage, err := spend.ByJob(t.Context(), db, []string{"j"})
	require.NoError(t, err)
	assert.EqualValues(t, 100, usage[0].OutputTokens)
	assert.Greater(t, usage[0].InputTokens, int64(len(hello.Schema)))
}

func TestEachModelGetsTheOutputCapThatItReads(t *testing.T) {
	t.Parallel()
	server := modeltest.New(t, always(modeltest.Response{Content: "{}"}))
	client, zero := model.NewClient(testkit.DB(t), spend.Cap{}, time.UTC), 0.0
	for i, s := range []model.Settings{{Name: "llama", Temperature: &zero}, {Name: "gpt-5-mini"}, {Name: "deployment", Reasoning: true}} {
		s.BaseURL = server.URL
		_, err := client.Chat(t.Context(), s, model.Bill{Key: s.Name, Agent: "chief"}, hello)
		require.NoError(t, err)
		body := string(server.Requests()[i].Body)
		assert.Equal(t, i == 0, strings.Contains(body, `"max_tokens":100`), body)
		assert.Equal(t, i == 0, strings.Contains(body, `"temperature"`), body)
		assert.Equal(t, i > 0, strings.Contains(body, `"max_completion_tokens":100`), body)
	}
}

func TestFailuresSayWhatToChangeAndNeverHoldTheKey(t *testing.T) {
	t.Parallel()
	client := model.NewClient(testkit.DB(t), spend.Cap{}, time.UTC)
	body := func(kind string) string { return fmt.Sprintf(`{"error":{"message":"about %s","type":%q}}`, key, kind) }
	for _, c := range []struct {
		resp modeltest.Response
		want model.Error
	}{
		{modeltest.Response{Status: 401, Content: body("auth")}, model.Error{Message: "api_key", Permanent: true}},
		{modeltest.Response{Status: 404, Content: body("x")}, model.Error{Message: "check its name", Permanent: true}},
		{modeltest.Response{Status: 400, Content: key}, model.Error{Message: "status 400", Permanent: true}},
		{modeltest.Response{Status: 307, Header: http.Header{"Location": {"/elsewhere"}}}, model.Error{Message: "status 307", Permanent: true}},
		{modeltest.Response{Status: 429, Content: body("insufficient_quota")}, model.Error{Message: "no quota", Permanent: true}},
		{modeltest.Response{Status: 429, Content: body("x"), Header: http.Header{"Retry-After": {"7"}}}, model.Error{Message: "rate limited", RetryAfter: 7 * time.Second}},
		{modeltest.Response{Status: 502, Content: "<html>" + key}, model.Error{Message: "unavailable"}},
	} {
		s := modeltest.New(t, always(c.resp)).Settings()
		s.APIKey = key
		_, err := client.Chat(t.Context(), s, model.Bill{Key: "k", Agent: "chief"}, hello)
		var got *model.Error
		require.ErrorAs(t, err, &got)
		assert.Contains(t, got.Message, c.want.Message)
		assert.NotContains(t, got.Message+fmt.Sprintf("%v %+v %#v", s, s, s), key)
		assert.Equal(t, c.want.Permanent, got.Permanent, got.Message)
		assert.Equal(t, c.want.RetryAfter, got.RetryAfter)
	}
}

func TestEmbeddingsArePlacedByIndex(t *testing.T) {
	t.Parallel()
	server := modeltest.New(t, nil)
	server.Mux.HandleFunc("POST /v1/embeddings", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"data":[{"index":1,"embedding":[2]},{"index":0,"embedding":[1]}]}`)
	})
	client := model.NewClient(testkit.DB(t), spend.Cap{}, time.UTC)
	vectors, err := client.Embed(t.Context(), server.Settings(), model.Bill{}, []string{"a", "b"})
	require.NoError(t, err)
	assert.Equal(t, [][]float32{{1}, {2}}, vectors)
	_, err = client.Embed(t.Context(), server.Settings(), model.Bill{}, []string{"a", "b", "c"})
	assert.ErrorContains(t, err, "a vector for each text")
}

func TestExtractJSON(t *testing.T) {
	for text, want := range map[string]string{
		`{"a":1}`:                                 `{"a":1}`,
		"Sure!\n```json\n{\"a\":1}\n```\nDone.":   `{"a":1}`,
		`<think>maybe {"a":0}</think> {"a":1}`:    `{"a":1}`,
		`maybe {"a":0}</think>{"a":1}`:            `{"a":1}`,
		`{"a":"</think>"}`:                        `{"a":"</think>"}`,
		`{"a":["x\u0000y \ud83d"]}`:               `{"a":["xy �"]}`,
		`<think>never closed, so a draft {"a":0}`: "",
		`{"a":`: "",
		`[]`:    "",
	} {
		got, err := model.ExtractJSON(text)
		assert.Equal(t, want == "", err != nil, text)
		assert.Equal(t, want, string(got), text)
	}
}
