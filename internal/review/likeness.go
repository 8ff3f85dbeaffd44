package review

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/script"
)

// Texts are near duplicates from this Jaccard similarity of their words and word
// pairs. MinHash in 4 bands of 3 brings 94% of such pairs together, and 99% at 0.9.
const (
	nearDuplicate = 0.8
	bands         = 4
	bandSize      = 3
	stockPhrase   = 5 // words up to which a text, such as "Happy Diwali", is anyone's
)

// likeness is an asset, reduced to what it can have in common with another.
type likeness struct {
	ID       string
	Revision int64
	Retired  bool
	Title    string
	Text     string
	Image    string
	catalog.Cell
	Attributes map[string]string

	shingles []uint64 // sorted
	keys     []key
}

const likenessColumns = `id, revision, status = 'retired', title, text, image, occasion, locale, deity, theme, attributes`

// key is a bucket. Assets are compared only when they fall in the same one.
type key struct {
	hash     int64
	kind     Kind
	evidence string // of a translation
}

// sketch works out the asset's shingles and keys.
func (l *likeness) sketch(taxonomy *catalog.Taxonomy) {
	if l.Retired {
		return
	}
	add := func(kind Kind, evidence string, parts ...string) {
		l.keys = append(l.keys, key{int64(xxh3.HashString(evidence + "\x00" + strings.Join(parts, "\x00"))), kind, evidence})
	}
	title := script.Words(l.Title)
	words := script.Words(l.Text)
	if len(words) == 0 {
		words = title
	}
	for i, word := range words {
		l.shingles = append(l.shingles, xxh3.HashString(word))
		if i > 0 {
			l.shingles = append(l.shingles, xxh3.HashStringSeed(word, xxh3.HashString(words[i-1])))
		}
	}
	slices.Sort(l.shingles)
	l.shingles = slices.Compact(l.shingles)

	switch text := strings.Join(words, " "); {
	case len(words) == 0:
	case len(words) <= stockPhrase:
		add(Duplicate, "", l.Occasion, l.Locale, l.Deity, l.Theme, l.Image, text)
	default:
		add(Duplicate, "", l.Locale, text)
		for band := range uint64(bands) {
			l.keys = append(l.keys, key{hash: l.band(band), kind: Duplicate})
		}
	}

	if l.Locale == "" {
		return
	}
	if l.Image != "" {
		add(Translation, "the same image", l.Occasion, l.Image)
	}
	if stem, ok := l.idStem(taxonomy); ok {
		add(Translation, "ids that differ only in the locale", l.Occasion, l.Deity, l.Theme, stem)
	}
	if l.Text != "" && len(title) > stockPhrase {
		add(Translation, "the same title", l.Occasion, strings.Join(title, " "))
	}
	for name, text := range l.Attributes {
		if locale, ok := taxonomy.Lookup(catalog.AxisLocale, name); ok && locale != l.Locale {
			// The key under which an asset with that text is filed, seen from another locale.
			add(Translation, "", locale, strings.Join(script.Words(text), " "))
		}
	}
}

func (l *likeness) band(band uint64) int64 {
	hash := xxh3.HashStringSeed(l.Locale, band)
	for row := range uint64(bandSize) {
		least := uint64(math.MaxUint64)
		for _, shingle := range l.shingles {
			least = min(least, mix(shingle+(band*bandSize+row+1)*0x9e3779b97f4a7c15))
		}
		hash = mix(hash ^ least)
	}
	return int64(hash)
}

// mix is the finaliser of SplitMix64.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// idStem returns the id without a first or last part that names the asset's locale, as in "lamps-01-ta".
func (l *likeness) idStem(taxonomy *catalog.Taxonomy) (string, bool) {
	parts := script.Words(l.ID)
	for n := min(2, len(parts)-1); n > 0; n-- {
		for _, cut := range [][2][]string{{parts[len(parts)-n:], parts[:len(parts)-n]}, {parts[:n], parts[n:]}} {
			if tag := strings.Join(cut[0], "-"); !strings.ContainsAny(tag, "0123456789") {
				if locale, _ := taxonomy.Lookup(catalog.AxisLocale, tag); locale == l.Locale {
					return strings.Join(cut[1], "-"), true
				}
			}
		}
	}
	return "", false
}

// relate says how l stands to the asset that was first in one of its buckets, if at all.
func (l *likeness) relate(k key, first *likeness) (kind Kind, evidence string) {
	if l.Locale != first.Locale {
		if k.evidence == "" {
			return Translation, "the text of one in a column of the other"
		}
		return Translation, k.evidence
	}
	if k.kind != Duplicate {
		return "", ""
	}
	shared := 0
	for _, shingle := range l.shingles {
		if _, ok := slices.BinarySearch(first.shingles, shingle); ok {
			shared++
		}
	}
	switch similarity := float64(shared) / float64(len(l.shingles)+len(first.shingles)-shared); {
	case similarity < nearDuplicate:
		return "", ""
	case similarity == 1:
		evidence = "the same words"
	default:
		evidence = fmt.Sprintf("%.0f%% of words and word pairs in common", math.Floor(100*similarity))
	}
	if l.Image != first.Image {
		evidence += ", with another image"
	}
	if l.Cell != first.Cell {
		evidence += ", filed under " + cellName(l.Cell)
	}
	return Duplicate, evidence
}
