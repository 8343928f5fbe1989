package notice

import (
	"context"
	"errors"
	"log"
	"log/slog"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/understudy-games/understudy/internal/logrepeats"
	"github.com/understudy-games/understudy/services/match/internal/storepb"
)

// memoryOutbox holds the time at which each notice is due.
type memoryOutbox struct {
	mu  sync.Mutex
	due map[string]time.Time
}

func (*memoryOutbox) Now() time.Time { return time.Now() }

func (o *memoryOutbox) Collect(_ context.Context, most int, claim time.Duration) (due []string, size int, _ error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for notice, at := range o.due {
		if len(due) < most && !at.After(time.Now()) {
			due, o.due[notice] = append(due, notice), time.Now().Add(claim)
		}
	}
	return due, len(o.due), nil
}

func (o *memoryOutbox) All(context.Context) ([]string, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return slices.Collect(maps.Keys(o.due)), nil
}

func (o *memoryOutbox) Postpone(_ context.Context, notice string, until time.Time) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.due[notice] = until
}

func (o *memoryOutbox) Remove(_ context.Context, notices ...string) int {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, notice := range notices {
		delete(o.due, notice)
	}
	return len(notices)
}

func aged(age time.Duration) string {
	data, _ := proto.Marshal(&storepb.Notice{Format: format, Type: started, Time: time.Now().Add(-age).UnixMilli()})
	return string(data)
}

// deliverFor runs a courier for a time, and returns the notices that are left.
func deliverFor(t *testing.T, span time.Duration, channel Channel, due map[string]time.Time) map[string]time.Time {
	ctx, cancel := context.WithTimeout(t.Context(), span)
	defer cancel()
	Deliver(ctx, channel, []*memoryOutbox{{due: due}})
	synctest.Wait()
	return due
}

func down(context.Context, *storepb.Notice) error { return errors.New("down") }

func TestAFullOutboxDropsItsOldest(t *testing.T) {
	for keepsAll, want := range map[bool]int{false: trimmedSize, true: outboxSize + 1} {
		synctest.Test(t, func(t *testing.T) {
			var newestFirst []string
			due := map[string]time.Time{}
			for i := range outboxSize + 1 {
				newestFirst = append(newestFirst, aged(time.Duration(i)*time.Second))
				due[newestFirst[i]] = time.Now().Add(time.Duration(1+i*7919%600) * time.Minute) // The next try says nothing of the age.
			}
			left := deliverFor(t, time.Second, Channel{Send: down, KeepsAll: keepsAll}, due)
			for i, notice := range newestFirst {
				if _, kept := left[notice]; kept != (i < want) {
					t.Fatalf("with KeepsAll %t, notice %d from the newest is kept: %t", keepsAll, i, kept)
				}
			}
		})
	}
}

func TestOnlyAChannelThatKeepsAllTriesForOverADay(t *testing.T) {
	for keepsAll, want := range map[bool]int{false: 0, true: 1} {
		synctest.Test(t, func(t *testing.T) {
			if left := deliverFor(t, time.Hour, Channel{Send: down, KeepsAll: keepsAll}, map[string]time.Time{aged(oldest - time.Minute): {}}); len(left) != want {
				t.Errorf("with KeepsAll %t, %d notices are left", keepsAll, len(left))
			}
		})
	}
}

func TestRetryAfterIsHonouredWithJitter(t *testing.T) {
	for header, least := range map[string]time.Duration{
		"": firstPause, "soon": firstPause, "-5": firstPause, "90": 90 * time.Second,
		"Sat, 01 Jan 2000 00:05:00 GMT": 5 * time.Minute, "99999999999999": longestAsked,
	} {
		synctest.Test(t, func(t *testing.T) {
			send := func(context.Context, *storepb.Notice) error {
				return failedAnswer("the receiver", &http.Response{StatusCode: http.StatusTooManyRequests, Header: http.Header{"Retry-After": {header}}}, 0)
			}
			due, began := map[string]time.Time{}, time.Now()
			for i := range 20 {
				due[aged(time.Duration(i)*time.Millisecond)] = began
			}
			retries := slices.SortedFunc(maps.Values(deliverFor(t, time.Millisecond, Channel{Send: send}, due)), time.Time.Compare)
			if first, last := retries[0].Sub(began), retries[19].Sub(began); first < least || last > least*5/4 || first == last {
				t.Errorf("with Retry-After %q the next tries come after %v to %v", header, first, last)
			}
		})
	}
}

func TestALastingFailureIsLoggedOnceAMinute(t *testing.T) {
	defer slog.SetDefault(slog.Default())
	defer log.SetOutput(log.Writer()) // A new default logger takes this over.
	var written strings.Builder
	synctest.Test(t, func(t *testing.T) {
		slog.SetDefault(slog.New(logrepeats.Collapse(slog.NewTextHandler(&written, nil))))
		deliverFor(t, 50*time.Second, Channel{Send: down}, map[string]time.Time{aged(0): time.Now()})
		time.Sleep(3 * time.Minute)
	})
	if lines := written.String(); strings.Count(lines, "not being delivered") != 2 || !strings.Contains(lines, "repeats=") {
		t.Errorf("the log is %s", lines)
	}
}
