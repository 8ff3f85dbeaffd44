// Package words turns codes and figures into sentences in the reader's language.
package words

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/sutradhar/sutradhar/internal/date"
)

// Each file is TOPIC.LANGUAGE.yaml and maps keys to messages. In a message, {0} is
// the first argument, and {0|card|cards} is the word that agrees with it.
//
//go:embed messages/*.yaml
var files embed.FS

// Language is a locale that has messages.
type Language string

// The languages.
const (
	English Language = "en"
	Hindi   Language = "hi"
)

// Languages lists every language.
var Languages = []Language{English, Hindi}

// For returns the language of a locale id, or English when it has no messages.
func For(locale string) Language {
	if slices.Contains(Languages, Language(locale)) {
		return Language(locale)
	}
	return English
}

var messages = map[Language]func() map[string]string{English: lazy(English), Hindi: lazy(Hindi)}

func lazy(l Language) func() map[string]string {
	return sync.OnceValue(func() map[string]string {
		all := map[string]string{}
		names, _ := fs.Glob(files, "messages/*."+string(l)+".yaml")
		for _, name := range names {
			source, _ := files.ReadFile(name)
			if err := yaml.Unmarshal(source, &all); err != nil {
				panic(name + ": " + err.Error())
			}
		}
		return all
	})
}

// Keys lists the language's message keys.
func (l Language) Keys() []string { return slices.Sorted(maps.Keys(messages[l]())) }

// Has reports whether the language has a message.
func (l Language) Has(key string) bool { return messages[l]()[key] != "" }

var placeholder = regexp.MustCompile(`\{(\d)(?:\|([^|}]*)\|([^}]*))?\}`)

// Say returns a message with its arguments filled in, or the key if there is none.
func (l Language) Say(key string, args ...any) string {
	message, ok := messages[l]()[key]
	if !ok {
		return key
	}
	return placeholder.ReplaceAllStringFunc(message, func(match string) string {
		parts := placeholder.FindStringSubmatch(match)
		i, _ := strconv.Atoi(parts[1])
		if i >= len(args) {
			return match
		}
		value := l.format(args[i])
		switch {
		case !strings.Contains(match, "|"):
			return value
		case value == "1":
			return parts[2]
		}
		return parts[3]
	})
}

func (l Language) format(arg any) string {
	switch v := arg.(type) {
	case int:
		return Number(int64(v))
	case int64:
		return Number(v)
	case float64:
		return decimal(v)
	case date.Date:
		year, month, day := v.Time().Date()
		return fmt.Sprintf("%d %s %d", day, l.Say("month."+strconv.Itoa(int(month))), year)
	}
	return fmt.Sprint(arg)
}

// Code returns the words for a code of some kind, or the code itself if it has none.
func (l Language) Code(kind, code string) string {
	if key := kind + "." + code; l.Has(key) {
		return l.Say(key)
	}
	return code
}

// Stop words the reason for which a run or an agent stopped, or a verdict, for the middle of a sentence.
func (l Language) Stop(code string) string { return strings.ToLower(l.Code("ui.stop", code)) }

// List joins items as "a, b and c".
func (l Language) List(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return l.Say("list.and", strings.Join(items[:len(items)-1], ", "), items[len(items)-1])
}

// Percent writes a rate as "4.2%".
func Percent(rate float64) string { return strconv.FormatFloat(100*rate, 'f', 1, 64) + "%" }
