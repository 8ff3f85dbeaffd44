package main

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
)

// sample is the seconds that some repeats of one thing took.
type sample struct {
	Seconds []float64 `json:"seconds"`
	Elapsed float64   `json:"elapsed"` // for them all
}

// measure times n calls of fn, so many at once.
func measure(n, concurrency int, fn func(i int)) sample {
	s, began := sample{Seconds: make([]float64, n)}, time.Now()
	var group errgroup.Group
	group.SetLimit(concurrency)
	for i := range n {
		group.Go(func() (err error) {
			defer func() { // a panic is passed to the goroutine whose defers clean up
				if r := recover(); r != nil {
					err = fmt.Errorf("%v", r)
				}
			}()
			began := time.Now()
			fn(i)
			s.Seconds[i] = time.Since(began).Seconds()
			return nil
		})
	}
	check(group.Wait())
	s.Elapsed = time.Since(began).Seconds()
	return s
}

func (s sample) quantile(q float64) float64 {
	return slices.Sorted(slices.Values(s.Seconds))[int(q*float64(len(s.Seconds)-1)+0.5)]
}

func (s sample) median() float64    { return s.quantile(0.5) }
func (s sample) perSecond() float64 { return float64(len(s.Seconds)) / s.Elapsed }

// means returns the mean of each run of n repeats.
func (s sample) means(n int) (m sample) {
	for chunk := range slices.Chunk(s.Seconds, n) {
		total := 0.0
		for _, seconds := range chunk {
			total += seconds
		}
		m.Seconds = append(m.Seconds, total/float64(len(chunk)))
	}
	return m
}

// String gives the median, and the 5th to the 95th percentile.
func (s sample) String() string {
	decimals := 0
	if s.median() < 0.01 {
		decimals = 1
	}
	if len(s.Seconds) == 1 {
		return fmt.Sprintf("%.*f ms", decimals, 1000*s.median())
	}
	return fmt.Sprintf("%.[1]*[2]f ms (%.[1]*[3]f–%.[1]*[4]f)", decimals, 1000*s.median(), 1000*s.quantile(0.05), 1000*s.quantile(0.95))
}

func heading(title string, columns ...string) {
	fmt.Printf("\n### %s\n\n| %s |\n|%s\n", title, strings.Join(columns, " | "), strings.Repeat("---|", len(columns)))
}

func row(cells ...any) {
	for _, cell := range cells {
		if ratio, ok := cell.(float64); ok {
			cell = fmt.Sprintf("%.2f", ratio)
		}
		fmt.Printf("| %v ", cell)
	}
	fmt.Println("|")
}
