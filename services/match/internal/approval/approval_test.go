package approval

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/understudy-games/understudy/services/match/internal/core"
	"github.com/understudy-games/understudy/services/match/internal/fault"
	"github.com/understudy-games/understudy/services/match/internal/saved"
	"github.com/understudy-games/understudy/services/match/internal/sqlstore"
	"github.com/understudy-games/understudy/services/match/internal/storepb"
)

// A world is a real database, with matches, a backend and a clock that a test controls.
// After stepsLeft more steps its process is dead, and each step fails.
type world struct {
	*sqlstore.Store
	t         *testing.T
	time      time.Time
	stepsLeft int
	// afterRead, if set, runs once between a look at a match and what follows from it.
	afterRead func()

	mu      sync.Mutex
	down    bool
	matches map[string]*saved.Match
	asked   []string
	// told holds the distinct notices of each approval.
	told map[string][]string
}

func newWorld(t *testing.T) *world {
	store, err := sqlstore.Open(t.Context(), "sqlite:"+filepath.Join(t.TempDir(), "db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(store.Close)
	return &world{Store: store, t: t, time: time.Now(), stepsLeft: -1, matches: map[string]*saved.Match{}, told: map[string][]string{}}
}

var errDead = errors.New("the process has died")

func (w *world) dead() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.stepsLeft == 0 {
		return true
	}
	w.stepsLeft--
	return false
}

func (w *world) now() time.Time { return w.time }

func step[T any](w *world, do func() (T, error)) (none T, _ error) {
	if w.dead() {
		return none, errDead
	}
	return do()
}

func (w *world) HoldApproval(ctx context.Context, a sqlstore.Approval) (sqlstore.Approval, error) {
	return step(w, func() (sqlstore.Approval, error) { return w.Store.HoldApproval(ctx, a) })
}

func (w *world) AnswerApproval(ctx context.Context, id, answer string) (bool, error) {
	return step(w, func() (bool, error) { return w.Store.AnswerApproval(ctx, id, answer) })
}

func (w *world) SettleApproval(ctx context.Context, a sqlstore.Approval) (bool, error) {
	return step(w, func() (bool, error) { return w.Store.SettleApproval(ctx, a) })
}

func (w *world) LetGoOfApproval(ctx context.Context, id string, now time.Time) error {
	if w.dead() {
		return errDead
	}
	return w.Store.LetGoOfApproval(ctx, id, now)
}

func (w *world) NoteApprovalDelivered(ctx context.Context, id string, until time.Time) error {
	if w.dead() {
		return errDead
	}
	return w.Store.NoteApprovalDelivered(ctx, id, until)
}

func (w *world) Post(_ context.Context, id string, body []byte) (int, []byte, error) {
	var message struct {
		Type string
		Data struct{ ApprovalID string }
	}
	if err := json.Unmarshal(body, &message); err != nil || w.dead() || w.down {
		return 0, nil, errDead
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if told := w.told[message.Data.ApprovalID]; message.Type == "approval.requested" {
		w.asked = append(w.asked, id)
	} else if !slices.Contains(told, message.Type) {
		w.told[message.Data.ApprovalID] = append(told, message.Type)
	}
	return http.StatusOK, nil, nil
}

func (w *world) Read(_ context.Context, id string) (*saved.Match, error) {
	w.mu.Lock()
	m, after := w.matches[id], w.afterRead
	w.afterRead = nil
	w.mu.Unlock()
	if after != nil {
		after()
	}
	if m == nil {
		return nil, fault.NoMatch.Errorf("there is no such match")
	}
	return m, nil
}

func (w *world) Update(context.Context, ...string) error {
	if w.dead() {
		return errDead
	}
	return nil
}

// seated stores a match in which Ann sits. With a reason, it is over.
func (w *world) seated(id, reason, next string) {
	m := &saved.Match{ID: id, Match: core.Match{Status: core.Playing, Next: next, Seats: []core.Seat{{Owner: core.Player{ID: "ann"}}}}}
	if m.Seats[0].History.Started = next == ""; reason != "" {
		m.Status, m.Outcome = core.Finished, &core.Outcome{Reason: reason}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.matches[id] = m
}

func (w *world) sit(id string, rated bool) error {
	_, err := NewApprover(w, w, w.now).Seat(w.t.Context(), func(_ context.Context, check Check) (*saved.Match, error) {
		if w.matches[id] != nil {
			return w.matches[id], nil
		}
		if err := check(Request{Way: Join, Player: "ann", Match: id, Seats: 1, Origin: &storepb.Origin{Rated: rated}}); err != nil {
			return nil, err
		}
		return step(w, func() (*saved.Match, error) { w.seated(id, "", ""); return w.matches[id], nil })
	})
	return err
}

func (w *world) wait(d time.Duration) {
	w.time = w.time.Add(d)
	NewSettler(w, w, nil, w, w, w.now).round(w.t.Context())
}

// results lists what each approval that was asked for has been told.
func (w *world) results() string {
	var all []string
	for _, id := range slices.Compact(slices.Clone(w.asked)) {
		all = append(all, fmt.Sprint(w.told[id]))
	}
	return fmt.Sprint(all)
}

func TestADeathBetweenAnyTwoStepsLeavesOneTrueNotice(t *testing.T) {
	w := newWorld(t)
	for steps := range 10 {
		for _, retryAfter := range []time.Duration{0, time.Second, time.Minute} {
			id := fmt.Sprint(steps, "-", retryAfter)
			finish := func() {
				if w.matches[id] != nil {
					w.seated(id, "resigned", "")
				}
			}
			w.stepsLeft, w.asked = steps, nil
			_ = w.sit(id, false)
			finish()
			w.wait(time.Second)
			if w.stepsLeft = -1; retryAfter > 0 {
				w.wait(retryAfter - time.Second)
				if err := w.sit(id, false); err != nil {
					t.Fatal(err)
				}
				finish()
			}
			w.wait(time.Hour)

			want := []string{"[]", "[[approval.released]]"}
			if w.matches[id] != nil {
				if want = []string{"[[approval.played]]"}; retryAfter > holdTime {
					want = append(want, "[[approval.released] [approval.played]]")
				}
			}
			if !slices.Contains(want, w.results()) {
				t.Errorf("dead after %d steps, with a retry after %v: %s, want one of %v", steps, retryAfter, w.results(), want)
			}
		}
	}
}

func TestANoticeIsNeverTooOld(t *testing.T) {
	w := newWorld(t)
	_ = w.sit("match", false)
	w.seated("match", "cancelled", "")
	w.down = true
	for range 40 {
		w.wait(24 * time.Hour)
	}
	w.down = false
	if w.wait(longestPause); w.results() != "[[approval.released]]" {
		t.Errorf("after 40 days the backend was told %s", w.results())
	}
	w.wait(keepDelivered)
	if left, err := w.ClaimApprovals(t.Context(), w.time.AddDate(1, 0, 0), w.time, 1); len(left) > 0 || err != nil {
		t.Errorf("a day after its delivery, %v is still kept: %v", left, err)
	}
}

func TestASeatTakenWhileItsApprovalIsLookedAtIsNotFree(t *testing.T) {
	w := newWorld(t)
	_ = w.sit("match", false)
	delete(w.matches, "match") // She leaves, and comes back just after the settler has seen that.
	w.afterRead = func() { _ = w.sit("match", false) }
	w.wait(time.Second)
	w.seated("match", "resigned", "")
	if w.wait(time.Hour); w.results() != "[[approval.played]]" {
		t.Errorf("the backend was told %s", w.results())
	}
}

func TestAnApprovalIsNotUsedForOtherTerms(t *testing.T) {
	w := newWorld(t)
	_ = w.sit("match", false)
	delete(w.matches, "match")
	if err := w.sit("match", true); !errors.Is(err, errChanged) {
		t.Errorf("got %v", err)
	}
}

func TestTwoSearchesThatEndAtOneTableArePlayedOnce(t *testing.T) {
	w := newWorld(t)
	for _, search := range []string{"first", "second"} {
		_ = w.sit(search, true)
		w.seated(search, "merged", "between")
	}
	w.seated("between", "merged", "last")
	w.seated("last", "resigned", "")
	w.wait(time.Second)
	w.wait(time.Minute)
	if got := w.results(); got != "[[approval.played] [approval.released]]" && got != "[[approval.released] [approval.played]]" {
		t.Errorf("the backend was told %s", got)
	}
}
