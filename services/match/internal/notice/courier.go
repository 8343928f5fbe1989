package notice

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/understudy-games/understudy/pkg/serve"
	"github.com/understudy-games/understudy/services/match/internal/metrics"
	"github.com/understudy-games/understudy/services/match/internal/storepb"
)

const (
	collectEvery = 500 * time.Millisecond
	// atOnce is how many deliveries a replica has under way on one channel.
	atOnce = 64
	// sendTime bounds a delivery, and claimTime is how long other replicas leave it alone.
	sendTime  = 10 * time.Second
	claimTime = sendTime + 2*time.Second
	// A failed notice waits for half of its age, within bounds, until it is too old.
	firstPause, longestPause = time.Second, 10 * time.Minute
	oldest                   = 24 * time.Hour
	// longestAsked bounds the wait that a receiver can ask for.
	longestAsked = time.Hour

	// An outbox of more than outboxSize notices loses its oldest, so that a dead
	// receiver cannot fill Redis. Finding them means reading them all, so it is cut
	// well below its size each time.
	outboxSize, trimmedSize = 10_000, 9_000
)

// A Sender delivers a notice. After an error it is given the notice again.
type Sender func(context.Context, *storepb.Notice) error

// retryLater is a sender's error with the least time before the next try.
type retryLater struct {
	error
	wait time.Duration
}

// These errors of a sender count as neither a delivery nor a failure.
var (
	errNothingSent = errors.New("the notice has nowhere to go")
	errNotItsTurn  = errors.New("another notice to the same player is being sent")
)

// A Channel is one way in which notices leave.
type Channel struct {
	Name string
	Send Sender
	// KeepsAll says that no notice is dropped, however old it is or full its outbox.
	KeepsAll bool
	// Failures may be nil.
	Failures *Failures
}

// An Outbox is where a channel's notices wait. [redisstore.Outbox] documents the methods.
type Outbox interface {
	Now() time.Time
	Collect(ctx context.Context, most int, claim time.Duration) (due []string, size int, err error)
	All(ctx context.Context) ([]string, error)
	Postpone(ctx context.Context, notice string, until time.Time)
	Remove(ctx context.Context, notices ...string) int
}

type courier struct {
	Channel
	busy chan struct{}
}

// Deliver sends the notices in a channel's outboxes until ctx ends.
func Deliver[O Outbox](ctx context.Context, channel Channel, outboxes []O) {
	c := &courier{Channel: channel, busy: make(chan struct{}, atOnce)}
	for tick := time.Tick(collectEvery); ; {
		more := false
		for _, outbox := range outboxes {
			more = c.collect(ctx, outbox) || more
		}
		if more && ctx.Err() == nil {
			continue
		}
		select {
		case <-tick:
		case <-ctx.Done():
			return
		}
	}
}

// collect starts as many of an outbox's deliveries as there is room for, and reports
// whether more may be due.
func (c *courier) collect(ctx context.Context, outbox Outbox) bool {
	select { // Only this goroutine takes room, so what is free now stays free.
	case c.busy <- struct{}{}:
		<-c.busy
	case <-ctx.Done():
		return false
	}
	room := atOnce - len(c.busy)
	due, size, _ := outbox.Collect(ctx, room, claimTime) // The sweep reports an outage.
	for _, notice := range due {
		c.busy <- struct{}{}
		go func() {
			defer func() { <-c.busy }()
			defer serve.Recover(ctx, nil)
			if pause, again := c.try(ctx, notice, outbox.Now()); again {
				outbox.Postpone(ctx, notice, outbox.Now().Add(pause))
			} else {
				outbox.Remove(ctx, notice)
			}
		}()
	}
	if size > outboxSize && !c.KeepsAll {
		c.dropOldest(ctx, outbox)
	}
	return len(due) == room
}

func (c *courier) dropOldest(ctx context.Context, outbox Outbox) {
	all, _ := outbox.All(ctx)   // The next collection tries again.
	if len(all) <= outboxSize { // Another replica was quicker.
		return
	}
	times := make(map[string]int64, len(all))
	for _, notice := range all {
		var n storepb.Notice
		_ = proto.Unmarshal([]byte(notice), &n) // One that cannot be read goes first.
		times[notice] = n.GetTime()
	}
	slices.SortStableFunc(all, func(a, b string) int { return cmp.Compare(times[a], times[b]) })
	if dropped := outbox.Remove(ctx, all[:len(all)-trimmedSize]...); dropped > 0 {
		metrics.Notices.AddFor(ctx, int64(dropped), "dropped")
		slog.WarnContext(ctx, "an outbox is full, so its oldest notices were dropped", "channel", c.Name, "dropped", dropped)
		c.Failures.note(ctx, c.Name, errors.New("too many notices were waiting"), true, all[:len(all)-trimmedSize]...)
	}
}

// try sends a notice, and says whether and after how long to try it again.
func (c *courier) try(ctx context.Context, notice string, now time.Time) (pause time.Duration, again bool) {
	var n storepb.Notice
	if proto.Unmarshal([]byte(notice), &n) != nil || n.GetType() == "" {
		metrics.Notices.IncFor(ctx, "dropped")
		return 0, false
	}
	limit, cancel := context.WithTimeout(ctx, sendTime)
	defer cancel()
	err := errors.New("a newer version of the server wrote it")
	if n.GetFormat() == format || n.GetFormat() == matchlessFormat {
		err = c.Send(limit, &n)
	}
	age := now.Sub(time.UnixMilli(n.GetTime()))
	givenUp := age > oldest && !c.KeepsAll
	if err == nil || errors.Is(err, errNothingSent) {
		c.Failures.forget(ctx, notice, age)
	} else if !errors.Is(err, errNotItsTurn) {
		c.Failures.note(ctx, c.Name, err, givenUp, notice)
	}
	if errors.Is(err, errNothingSent) || errors.Is(err, errNotItsTurn) {
		return collectEvery / 2, errors.Is(err, errNotItsTurn)
	}
	if err != nil {
		slog.WarnContext(ctx, "notices are not being delivered, and will be tried again", "channel", c.Name, "error", err)
	}
	switch {
	case err == nil:
		metrics.Notices.IncFor(ctx, "delivered")
		return 0, false
	case givenUp:
		metrics.Notices.IncFor(ctx, "dropped")
		return 0, false
	}
	metrics.Notices.IncFor(ctx, "failed")
	asked, _ := errors.AsType[retryLater](err)
	pause = max(firstPause, min(age/2, longestPause), min(asked.wait, longestAsked))
	// Notices that failed together should not all come back together.
	return pause + rand.N(pause/4), true
}
