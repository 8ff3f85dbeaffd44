package script

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"
)

func TestKeyIgnoresWhatWritersDisagreeOn(t *testing.T) {
	t.Parallel()
	for a, b := range map[string]string{
		"Maha Shivarātri": "mahashivaratri", "New Year’s": "new-years", "फ़ितर": "फितर", "माँ": "मां",
		"ಕಾರ್ಡ್\u200cಗಳು": "ಕಾರ್ಡ್ಗಳು", "അവൻ": "അവന്\u200d", "१५": "15", "होली।": "होली", "ＨＯＬＩ": "holi",
	} {
		assert.Equal(t, Key(b), Key(a), a)
	}
	assert.NotEqual(t, Key("कल"), Key("काल"))
}

func TestSpellingsOfOneWordFoldTogether(t *testing.T) {
	t.Parallel()
	for _, word := range []string{"deepavali", "dipawali", "दीपावली", "దీపావళి", "ದೀಪಾವಳಿ"} {
		assert.Equal(t, "dipavali", Sound(word), word)
	}
	for _, word := range []string{"தீபாவளி", "দীপাবলি", "deepavli"} {
		assert.Equal(t, Skeleton("dipavali"), Skeleton(Sound(word)), word)
	}
}

func TestTypos(t *testing.T) {
	t.Parallel()
	for word, want := range map[string]int{"diwali": 0, "diwlai": 1, "diwal": 1, "ddiwali": 1, "dewalli": 2, "pongal": 3, "": 3} {
		assert.Equal(t, want, Typos(word, "diwali", 2), word)
	}
}

func TestMatcherRefusesToChooseBetweenEquals(t *testing.T) {
	t.Parallel()
	var m Matcher[int]
	m.Add("kannada", 1)
	m.Add("kannan", 2)
	m.Add("rising", 3)
	for word, want := range map[string]Match{"kannada": Exact, "कन्नड": BySound, "kanndaa": BySkeleton, "risnig": ByTypo, "riding": NoMatch, "kanna": NoMatch} {
		_, how := m.Find(word)
		assert.Equal(t, want >= ByTypo, how >= ByTypo, word)
	}
}

func TestNormalisingIsConsistent(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		block := rapid.Int32Range(0, 8).Draw(t, "block")
		var b strings.Builder
		for _, offset := range rapid.SliceOfN(rapid.Int32Range(0, 127), 1, 6).Draw(t, "offsets") {
			b.WriteRune(firstIndic + 128*block + offset)
		}
		word := b.String()
		assert.Equal(t, fold(word), normalise(word), "the quick way differs")
		assert.Equal(t, fold(word), normalise(norm.NFD.String(word)), "decomposed text differs")
	})
}
