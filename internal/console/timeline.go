package console

import (
	"encoding/json"
	"strings"
	"time"

	"github.com/sutradhar/sutradhar/internal/ledger"
)

// timeline is a job's steps as a tree, on one scale of time.
type timeline struct {
	Steps     []*step
	Omitted   int
	Worked    time.Duration // not counting waits for a person
	LastEvent int64
	Produced  bool // it made cards, on a budget of their own
}

// step is a pair of events.
type step struct {
	ledger.Event // its first
	Depth        int
	Open         bool
	Took         time.Duration
	Bar          span
	Facts        facts

	from, to time.Duration // of work since the job began
	children []*step
}

// facts are the parts of events' data that the timeline shows.
type facts struct {
	Action  string   `json:"action"`
	Calls   []string `json:"calls"`
	Stop    string   `json:"stop"`
	Verdict string   `json:"verdict"`
	Error   string   `json:"error"`
	Failed  bool     `json:"failed"`
	Invalid bool     `json:"invalid"`
}

const mostSteps = 400

// timelineOf pairs events and nests each step under the open step whose path its id extends.
// The clock stands still at a gate, or a wait of days would flatten all the work.
func timelineOf(events []ledger.Event, now time.Time) (t timeline) {
	root, byID, waiting := &step{}, map[string]*step{}, false
	for i, e := range events {
		if i > 0 && !waiting {
			t.Worked += max(e.At.Sub(events[i-1].At), 0)
		}
		if t.LastEvent = e.ID; e.Step == ledger.StepGate {
			waiting = !e.Complete
		}
		t.Produced = t.Produced || e.Step == ledger.StepProduce
		s := byID[e.StepID]
		if s == nil {
			s = &step{Event: e, from: t.Worked}
			if parent := parentOf(byID, e.StepID, root); e.Step != ledger.StepRun {
				parent.children = append(parent.children, s)
			}
			byID[e.StepID] = s
		}
		s.Open, s.to, s.Took = !e.Complete, t.Worked, e.At.Sub(s.At)
		_ = json.Unmarshal(e.Data, &s.Facts) // a field of another type is only left out
	}
	recorded := t.Worked
	for _, s := range byID {
		if !s.Open {
			continue
		}
		if !waiting {
			t.Worked = recorded + max(now.Sub(events[len(events)-1].At), 0)
		}
		s.Took, s.to = now.Sub(s.At), t.Worked
	}
	t.list(root.children, 0)
	return t
}

func parentOf(byID map[string]*step, id string, root *step) *step {
	for cut := strings.LastIndex(id, "/"); cut > 0; cut = strings.LastIndex(id[:cut], "/") {
		if parent := byID[id[:cut]]; parent != nil && parent.Open {
			return parent
		}
	}
	return root
}

func (t *timeline) list(steps []*step, depth int) {
	for _, s := range steps {
		if len(t.Steps) < mostSteps {
			s.Depth, s.Bar = depth, spanOf(s.from.Seconds(), s.to.Seconds(), t.Worked.Seconds())
			t.Steps = append(t.Steps, s)
		} else {
			t.Omitted++
		}
		t.list(s.children, depth+1)
	}
}
