package main

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"time"

	"github.com/sutradhar/sutradhar/internal/run"
)

// gates leaves a thousand runs waiting, and looks at the worker that holds them.
func (b *bench) gates() {
	p := b.small
	p.configure("")
	defer p.open()()
	r := p.up()
	defer r.stop()
	measure(1000, 4, func(int) { r.cli("ask", "Commission 2 Holi cards in Hindi") })
	time.Sleep(5 * time.Second)

	const watch = 10 * time.Second
	pid := must(run.Standing(p.ctx, p.DB))[0]
	usage := func() (megabytes int, cpu time.Duration) {
		// Linux's own figures: resident pages, and ticks of a hundredth of a second.
		stat := bytes.Fields(must(os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))))
		field := func(n int) int { return must(strconv.Atoi(string(stat[n-1]))) }
		return field(24) * os.Getpagesize() >> 20, time.Duration(field(14)+field(15)) * 10 * time.Millisecond
	}
	_, before := usage()
	time.Sleep(watch)
	megabytes, after := usage()
	heading("1,000 runs waiting at gates", "Memory of `up`", "Its CPU", "`inbox`", "GET /api/inbox", "The console's inbox")
	row(fmt.Sprint(megabytes, " MB"), fmt.Sprintf("%.1f%% of a core", 100*float64(after-before)/float64(watch)),
		measure(7, 1, func(int) { r.cli("inbox") }), measure(7, 1, func(int) { r.get("/api/inbox") }), measure(7, 1, func(int) { r.get("/") }))
}
