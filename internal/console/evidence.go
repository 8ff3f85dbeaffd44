package console

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/sutradhar/sutradhar/internal/memory"
	"github.com/sutradhar/sutradhar/internal/tool"
	"github.com/sutradhar/sutradhar/internal/view"
)

// exhibit is evidence as a page shows it: what a tool returned at the time. At most
// one pointer is set; evidence of any other kind is shown by its text.
type exhibit struct {
	tool.Evidence
	Kind   string
	Gap    *view.Gap
	Row    *view.Row
	Event  *view.Upcoming
	Asset  *tool.Card
	Lesson *memory.Lesson
	Script *script
}

type script struct {
	Source string          `json:"source"`
	Result json.RawMessage `json:"result"`
}

// exhibits looks up cited ids among those that a run issued.
func exhibits(issued []tool.Evidence, cited []string) (found []exhibit) {
	for _, id := range cited {
		i := slices.IndexFunc(issued, func(e tool.Evidence) bool { return e.ID == id })
		if i < 0 {
			continue
		}
		e := exhibit{Evidence: issued[i]}
		switch e.Kind, _, _ = strings.Cut(id, ":"); e.Kind {
		case "gap":
			e.Gap = decoded[view.Gap](e.Data)
		case "cell":
			e.Row = decoded[view.Row](e.Data)
		case "date":
			e.Event = decoded[view.Upcoming](e.Data)
		case "asset":
			e.Asset = decoded[tool.Card](e.Data)
		case "lesson":
			e.Lesson = decoded[memory.Lesson](e.Data)
		case "script":
			e.Script = decoded[script](e.Data)
		}
		found = append(found, e)
	}
	return found
}

func decoded[T any](data json.RawMessage) (value *T) {
	if json.Unmarshal(data, &value) != nil {
		return nil
	}
	return value
}
