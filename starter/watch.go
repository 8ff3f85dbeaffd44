package starter

import (
	"context"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgxlisten"

	"github.com/sutradhar/sutradhar/internal/ledger"
)

// watcher wakes those who follow a job as soon as its status changes. They poll as
// well, so a notification that is lost costs only time.
type watcher struct {
	start func()
	close func()

	mu      sync.Mutex
	waiting map[chan struct{}]string // the job that each is waiting on
}

func newWatcher(db *pgxpool.Pool) *watcher {
	ctx, cancel := context.WithCancel(context.Background())
	w := &watcher{close: cancel, waiting: map[chan struct{}]string{}}
	listener := &pgxlisten.Listener{
		Connect:        func(ctx context.Context) (*pgx.Conn, error) { return pgx.ConnectConfig(ctx, db.Config().ConnConfig) },
		ReconnectDelay: time.Second,
	}
	listener.Handle(ledger.StatusChannel, w)
	w.start = sync.OnceFunc(func() { go func() { _ = listener.Listen(ctx) }() })
	return w
}

// watch returns a channel that is ready after each change of the job's status.
func (w *watcher) watch(jobID string) (changed <-chan struct{}, stop func()) {
	w.start()
	ch := make(chan struct{}, 1)
	w.mu.Lock()
	defer w.mu.Unlock()
	w.waiting[ch] = jobID
	return ch, func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		delete(w.waiting, ch)
	}
}

// HandleNotification implements pgxlisten.Handler.
func (w *watcher) HandleNotification(_ context.Context, n *pgconn.Notification, _ *pgx.Conn) error {
	w.wake(n.Payload)
	return nil
}

// HandleBacklog implements pgxlisten.BacklogHandler: anything may have changed
// before the listening began.
func (w *watcher) HandleBacklog(context.Context, string, *pgx.Conn) error {
	w.wake("")
	return nil
}

func (w *watcher) wake(jobID string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for ch, id := range w.waiting {
		if id == jobID || jobID == "" {
			select {
			case ch <- struct{}{}:
			default:
			}
		}
	}
}
