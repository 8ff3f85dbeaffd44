package api

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/sutradhar/sutradhar/internal/access"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/starter"
)

const (
	// keepAlive is how often an idle stream shows a proxy that it lives, and checks its token again.
	keepAlive    = 15 * time.Second
	frameTimeout = 30 * time.Second
)

// Stream sends a job's events as server-sent events, from after the request's
// Last-Event-ID or else its `after`, until the job ends. A client that has them all
// by then gets 204, which tells an EventSource not to come back. An error is
// returned only while nothing has been sent.
func (g *Guard) Stream(w http.ResponseWriter, r *http.Request, shown access.Credential, jobID string) error {
	from := cmp.Or(r.Header.Get("Last-Event-ID"), r.URL.Query().Get("after"), "0")
	after, err := strconv.ParseInt(from, 10, 64)
	if err != nil || after < 0 {
		return fault.New(fault.Invalid, "Last-Event-ID must be the id of an event, not %.40q", from)
	}
	ctx, cancel := untilStopping(r.Context())
	defer cancel()
	job, err := g.client.Job(ctx, jobID)
	if err != nil {
		return err
	}
	if job.Status.Ended() {
		if rest, err := g.client.Events(ctx, jobID, after); err != nil {
			return err
		} else if len(rest) == 0 {
			w.WriteHeader(http.StatusNoContent)
			return nil
		}
	}

	w.Header().Set("Content-Type", eventStream)
	w.Header().Set("X-Accel-Buffering", "no")
	control := http.NewResponseController(w)
	var writing sync.Mutex
	send := func(frame string) error {
		writing.Lock()
		defer writing.Unlock()
		_ = control.SetWriteDeadline(time.Now().Add(frameTimeout))
		fmt.Fprint(w, frame)
		return control.Flush()
	}
	_ = send("") // the headers

	var watching sync.WaitGroup
	watching.Go(func() {
		defer cancel()
		for ticks := time.Tick(keepAlive); ; {
			select {
			case <-ctx.Done():
				return
			case <-ticks:
			}
			if _, err := shown.Admit(ctx, g.client.DB, g.owner, access.Viewer); err != nil || send(": alive\n\n") != nil {
				return
			}
		}
	})
	// Whatever ends this early, the client resumes from its last id.
	_, _ = g.client.Follow(ctx, jobID, starter.Following{After: after, ToTheEnd: true, Each: func(e ledger.Event) error {
		data, err := json.Marshal(e)
		if err != nil {
			return err
		}
		return send(fmt.Sprintf("id: %d\ndata: %s\n\n", e.ID, data))
	}})
	cancel()
	watching.Wait()
	return nil
}
