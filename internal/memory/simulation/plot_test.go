package simulation_test

import (
	"fmt"

	"gonum.org/v1/gonum/stat"
)

type panel struct {
	title  string
	curves []curve
}

// plot draws each panel's regret by week, as a mean of the last four weeks.
func plot(panels []panel) []byte {
	const left, top, width, height, gap, maxRegret = 50, 40, 360, 240, 60, 0.7
	colours := []string{"#777777", "#e69f00", "#cc79a7", "#009e73", "#56b4e9", "#d55e00", "#000000"}
	x := func(week int) float64 { return float64(week) * width / weeks }
	y := func(regret float64) float64 { return height * (1 - regret/maxRegret) }

	svg := fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d 390" font-family="sans-serif" font-size="12">
<title>Regret for each brief, by week</title><rect width="100%%" height="100%%" fill="white"/>
<text transform="translate(14 %d) rotate(-90)" text-anchor="middle">regret for each brief (log share rate)</text>
`, left+len(panels)*(width+gap), top+height/2)
	for i, p := range panels {
		svg = fmt.Appendf(svg, "<g transform=\"translate(%d %d)\"><text y=\"-16\" font-weight=\"bold\">%s</text>\n", left+i*(width+gap), top, p.title)
		for _, tick := range []float64{0, 0.2, 0.4, 0.6} {
			svg = fmt.Appendf(svg, `<path d="M0 %.0[1]fh%[2]d" stroke="#ddd"/><text x="-6" y="%.0[1]f" dy="4" text-anchor="end">%.1[3]f</text>`, y(tick), width, tick)
		}
		for week := 13; week <= weeks; week += 13 {
			svg = fmt.Appendf(svg, `<text x="%.0f" y="%d" text-anchor="middle">week %d</text>`, x(week), height+18, week)
		}
		for j, c := range p.curves {
			svg = fmt.Appendf(svg, "\n<polyline fill=\"none\" stroke-width=\"2\" stroke=%q points=\"", colours[j])
			for week := 1; week <= weeks; week++ {
				svg = fmt.Appendf(svg, "%.0f,%.1f ", x(week), y(stat.Mean(c.regret[max(week-4, 0):week], nil)))
			}
			svg = append(svg, `"/>`...)
		}
		svg = append(svg, "</g>\n"...)
	}
	for j, c := range panels[0].curves {
		svg = fmt.Appendf(svg, "<g transform=\"translate(%d %d)\"><path d=\"M0-4h20\" stroke-width=\"3\" stroke=%q/><text x=\"26\">%s</text></g>\n",
			left+j/3*260, 330+j%3*20, colours[j], c.name)
	}
	return append(svg, "</svg>\n"...)
}
