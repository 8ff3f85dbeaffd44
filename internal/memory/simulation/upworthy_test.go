package simulation_test

import (
	"encoding/csv"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/memory"
	"github.com/sutradhar/sutradhar/internal/memory/distil"
)

var upworthyPath = flag.String("upworthy", "", "a CSV of the Upworthy Research Archive with the columns id, question, impressions, clicks")

// headlineTests reads each test as an episode with two arms. The file has no dates, so all get the same one.
func headlineTests(b *testing.B, day date.Date) (episodes []memory.Episode) {
	if *upworthyPath == "" {
		b.Skip("its data is not in the repository; name the file with -args -upworthy")
	}
	file, err := os.Open(*upworthyPath)
	require.NoError(b, err)
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	require.NoError(b, err)
	for _, row := range rows[1:] {
		arm := memory.Arm{Attributes: map[string]string{"question": row[1]}, First: day, Last: day}
		arm.Impressions, err = strconv.ParseInt(row[2], 10, 64)
		require.NoError(b, err)
		arm.Shares, err = strconv.ParseInt(row[3], 10, 64)
		require.NoError(b, err)
		if len(episodes) == 0 || episodes[len(episodes)-1].ID != row[0] {
			episodes = append(episodes, memory.Episode{ID: row[0], Cell: catalog.Cell{Occasion: "upworthy", Locale: "en"}})
		}
		last := &episodes[len(episodes)-1]
		last.Arms = append(last.Arms, arm)
	}
	return episodes
}

// watch consolidates as the episodes arrive, at looks a fifth apart, and returns
// the lessons at the end and how many episodes it took for any to be active.
func watch(episodes []memory.Episode, day date.Date) (lessons []memory.Lesson, first int) {
	for n := 0; n < len(episodes); {
		n = min(n+max(10, n/5), len(episodes))
		lessons, _ = distil.Pass{Settings: memory.DefaultSettings(), Taxonomy: catalog.Builtin().Taxonomy, AsOf: day}.Run(episodes[:n], lessons)
		if first == 0 && slices.ContainsFunc(lessons, func(l memory.Lesson) bool { return l.State == memory.Active }) {
			first = n
		}
	}
	return lessons, first
}

func BenchmarkUpworthy(b *testing.B) {
	const shuffles = 20
	day := date.New(firstDayYear, 1, 1)
	episodes := headlineTests(b, day)
	lessons, first := watch(episodes, day)
	fmt.Printf("%d tests; a lesson was active after %d\n", len(episodes), first)
	for _, l := range lessons {
		fmt.Printf("  %s %s %s=%s: %+.1f%%, support %d\n", l.State, l.Stance, l.Attribute, l.Value, 100*math.Expm1(l.Effect), l.Support)
	}

	random, found := rand.New(rand.NewPCG(*firstSeed, 3)), 0
	for range shuffles {
		for _, e := range episodes {
			random.Shuffle(len(e.Arms), func(i, j int) {
				e.Arms[i].Attributes, e.Arms[j].Attributes = e.Arms[j].Attributes, e.Arms[i].Attributes
			})
		}
		if _, first := watch(episodes, day); first > 0 {
			found++
		}
	}
	fmt.Printf("with labels shuffled within tests, %d of %d shuffles ever had an active lesson\n", found, shuffles)
}
