package export_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/export"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/internal/tool"
)

func TestAScriptsColumnNamesStayTextInAReport(t *testing.T) {
	t.Parallel()
	figures := &tool.Table{Columns: []string{"share rate", "=1+1", "भाषा|x", "", "\a"}, Rows: [][]string{{"1", "2", "3", "4", "5"}}}
	written := func(format export.Format) string {
		var out strings.Builder
		require.NoError(t, export.Report(catalog.Builtin().Taxonomy, run.Run{Table: figures}, nil).Write(&out, format))
		return out.String()
	}
	assert.Contains(t, written(export.CSV), "share rate,'=1+1,भाषा|x,,\a\n1,2,3,4,5\n")
	assert.Contains(t, written(export.Markdown), `| Share rate | =1+1 | भाषा\|x |  |`)
	assert.Contains(t, written(export.HTML), ">भाषा|x</th>")

	var report struct{ Figures []map[string]string }
	require.NoError(t, json.Unmarshal([]byte(written(export.JSON)), &report))
	assert.Equal(t, []map[string]string{{"share rate": "1", "=1+1": "2", "भाषा|x": "3", "": "4", "\a": "5"}}, report.Figures)
}
