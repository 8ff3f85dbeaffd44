package ingest_test

import (
	"context"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/ingest"
	"github.com/sutradhar/sutradhar/internal/table"
)

// After any sequence of files, each with some of the columns, the catalog is what a
// map of the latest values says, and every cell whose contents changed is marked.
func TestImportsAgreeWithAPlainModel(t *testing.T) {
	f := newFixture(t)
	random := rand.New(rand.NewPCG(1, 2))
	columns := []string{"occasion", "locale", "status"}
	values := [][]string{{"holi", "onam", "Other", ""}, {"hi", "ta", ""}, {"published", "draft"}}
	model := map[string][3]string{}
	for range 25 {
		present := slices.DeleteFunc(random.Perm(3), func(int) bool { return random.IntN(3) == 0 })
		file := "id,title"
		for _, c := range present {
			file += "," + columns[c]
		}
		var want [4]int
		dirty := map[string]bool{}
		for _, n := range random.Perm(12)[:1+random.IntN(8)] {
			id := fmt.Sprint("a", n)
			before, exists := model[id]
			after := before
			if file += "\n" + id + ",Card"; !exists {
				after[2] = "published"
			}
			for _, c := range present {
				after[c] = values[c][random.IntN(len(values[c]))]
				file += "," + after[c]
			}
			switch model[id] = after; {
			case !exists:
				want[0]++
			case before != after:
				want[1]++
				dirty[before[0]+"|"+before[1]] = true
			default:
				want[2]++
				continue
			}
			dirty[after[0]+"|"+after[1]] = true
		}
		f.exec(`DELETE FROM dirty_cells`)
		require.Equal(t, want, counts(f.load(ingest.Options{Kind: ingest.Assets, DryRun: true}, file)), file)
		require.Equal(t, want, counts(f.load(assets, file)), file)

		var rows []string
		for id, row := range model {
			rows = append(rows, id+"|"+strings.Join(row[:], "|"))
		}
		require.ElementsMatch(t, rows, f.rows(`id, occasion, locale, status`, `assets`))
		require.ElementsMatch(t, slices.Collect(maps.Keys(dirty)), slices.Compact(f.rows(`occasion, locale`, `dirty_cells`)))
	}
}

func manyCards(n int) string {
	var file strings.Builder
	file.WriteString("id,title,occasion,locale,deity\n")
	for i := range n {
		fmt.Fprintf(&file, "%d,Card,holi,hi,krishna\n", i)
	}
	return file.String()
}

func TestNothingStaysOfAnImportThatStopsLate(t *testing.T) {
	f := newFixture(t)
	file := manyCards(16_000)
	f.refused(assets, file+"0,Another,holi,hi,krishna\n", "line 16002", "line 2,")

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	f.Progress = func(rows int) {
		if rows > 15_000 {
			cancel()
		}
	}
	_, err := f.ImportReader(ctx, "file", strings.NewReader(file), assets)
	require.ErrorIs(t, err, context.Canceled)
	assert.Empty(t, f.rows(`id`, `assets`))
	assert.Empty(t, f.rows(`occasion`, `dirty_cells`))
}

func TestARepeatedJobReturnsItsFirstResult(t *testing.T) {
	f := newFixture(t)
	src := table.Source{Name: "file", Open: func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(manyCards(3))), nil }}
	for range 2 {
		result, err := f.Import(t.Context(), src, assets, ingest.Origin{JobID: "job"})
		require.NoError(t, err)
		assert.Equal(t, 3, result.Added)
	}
}
