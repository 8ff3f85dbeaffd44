package model

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"

	"github.com/sutradhar/sutradhar/internal/postgres"
)

// ExtractJSON returns the JSON object in a reply, past any think block, fence or
// preamble, with its strings made storable: no NUL and no half of a surrogate pair.
func ExtractJSON(text string) (json.RawMessage, error) {
	text = strings.TrimSpace(text)
	if !strings.HasPrefix(text, "{") {
		// Some templates open the think block themselves, so only its end is certain.
		for _, end := range []string{"</think>", "</thinking>"} {
			if _, after, found := strings.Cut(text, end); found {
				text = after
			}
		}
	}
	start := strings.IndexByte(text, '{')
	if start < 0 || strings.Contains(text[:start], "<think") {
		return nil, errors.New("the reply holds no JSON object")
	}
	decoder := json.NewDecoder(strings.NewReader(text[start:]))
	decoder.UseNumber()
	var value any
	if err := decoder.Decode(&value); err != nil {
		return nil, errors.New("the reply is not valid JSON: " + err.Error())
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(storable(value))
	return bytes.TrimSpace(out.Bytes()), err
}

func storable(value any) any {
	switch v := value.(type) {
	case string:
		return postgres.Text(v)
	case []any:
		for i := range v {
			v[i] = storable(v[i])
		}
	case map[string]any:
		clean := make(map[string]any, len(v))
		for key, item := range v {
			clean[postgres.Text(key)] = storable(item)
		}
		return clean
	}
	return value
}
