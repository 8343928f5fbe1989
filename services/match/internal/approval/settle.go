package approval

import (
	"context"
	"encoding/json"
	"log/slog"
	"sync"
	"time"

	"github.com/understudy-games/understudy/pkg/serve"
	"github.com/understudy-games/understudy/services/match/internal/background"
	"github.com/understudy-games/understudy/services/match/internal/core"
	"github.com/understudy-games/understudy/services/match/internal/fault"
	"github.com/understudy-games/understudy/services/match/internal/metrics"
	"github.com/understudy-games/understudy/services/match/internal/notice"
	"github.com/understudy-games/understudy/services/match/internal/saved"
	"github.com/understudy-games/understudy/services/match/internal/sqlstore"
)

const (
	claimEvery = 500 * time.Millisecond
	atOnce     = 32
	// workTime bounds the work on one approval, and claimTime is how long other replicas leave it alone.
	workTime, claimTime = 12 * time.Second, 15 * time.Second
	// An approval is looked at, and its notice sent, less often as it grows older. A seat in a
	// match that waits can be left at any time, while the end of a match wakes its approvals.
	shortestPause, longestWhileWaiting, longestPause = time.Second, 30 * time.Second, 10 * time.Minute
	// keepDelivered is how long a played approval keeps a second from counting for its seat.
	keepDelivered = 24 * time.Hour
)

// A Settler decides what came of each approval, and tells the backend. Any replica's may
// work on any approval.
type Settler struct {
	store   Store
	matches Matches
	entries Entries
	copies  Copies
	backend Backend
	now     func() time.Time
}

// NewSettler returns a settler. All replicas must agree on the time that now gives.
func NewSettler(store Store, matches Matches, entries Entries, copies Copies, backend Backend, now func() time.Time) *Settler {
	return &Settler{store: store, matches: matches, entries: entries, copies: copies, backend: backend, now: now}
}

// Run works until ctx ends.
func (s *Settler) Run(ctx context.Context) {
	background.Every(ctx, claimEvery, func(ctx context.Context) {
		for more := true; more; {
			more = s.round(ctx) == atOnce
		}
	})
}

// round works on some of the approvals that are due, and says how many.
func (s *Settler) round(ctx context.Context) int {
	now := s.now()
	due, _ := s.store.ClaimApprovals(ctx, now, now.Add(claimTime), atOnce) // The next round tries again.
	var wg sync.WaitGroup
	for _, a := range due {
		wg.Go(func() {
			defer serve.Recover(ctx, nil)
			limit, cancel := context.WithTimeout(ctx, workTime)
			defer cancel()
			if next := s.work(limit, a); !next.IsZero() {
				_ = s.store.PostponeApproval(ctx, a, next) // Else the claim runs out.
			}
		})
	}
	wg.Wait()
	return len(due)
}

// work takes an approval as far as it can go, and returns when to go on. With the zero
// time, what is stored stands.
func (s *Settler) work(ctx context.Context, a sqlstore.Approval) time.Time {
	if a.Delivered {
		_ = s.store.DeleteApproval(ctx, a.ID) // Else the claim runs out.
		return time.Time{}
	}
	if a.Result == "" {
		if until := time.UnixMilli(a.HeldUntil); a.Holders > 0 && s.now().Before(until) {
			return until
		}
		var asked question
		if json.Unmarshal([]byte(a.Question), &asked) != nil {
			return s.after(a.Created, longestPause)
		}
		v, longest := s.decide(ctx, &a, asked.Way)
		if v.result == "" {
			return s.after(a.Created, longest)
		}
		s.conclude(&a, asked, v)
		if settled, _ := s.store.SettleApproval(ctx, a); !settled {
			return s.now().Add(shortestPause)
		}
	}
	return s.deliver(ctx, a)
}

// after returns the end of a pause that grows with the time since something began.
func (s *Settler) after(began int64, longest time.Duration) time.Time {
	now := s.now()
	return now.Add(min(max(now.Sub(time.UnixMilli(began))/4, shortestPause), longest))
}

// A verdict is what came of an approval. It has no result while that is not known.
type verdict struct {
	result, reason string
	details        details
}

func release(reason string) verdict { return verdict{result: released, reason: reason} }

// decide returns an approval's verdict if its match shows one. Otherwise it returns the
// longest that the next look may wait.
func (s *Settler) decide(ctx context.Context, a *sqlstore.Approval, way Way) (verdict, time.Duration) {
	switch {
	case a.Answer == refused:
		return release("refused"), 0
	case a.Answer == "":
		return release("unanswered"), 0
	case way == Tournament:
		return s.decideEntry(ctx, a)
	}
	return s.decideSeat(ctx, a)
}

// decideSeat is decide for an approval that was given for a seat in a match.
func (s *Settler) decideSeat(ctx context.Context, a *sqlstore.Approval) (verdict, time.Duration) {
	m, err := s.matches.Read(ctx, a.Match)
	seated := err == nil && m.Seated(core.Caller{Player: a.Player})
	switch {
	case fault.NoMatch.Is(err):
		return release("not_seated"), 0
	case err != nil, seated && m.Status == core.Waiting:
		return verdict{}, longestWhileWaiting
	case seated && m.Status != core.Finished:
		return verdict{}, longestPause
	}
	// What follows cannot be taken back, so no older copy may bring the seat back.
	switch err := s.copies.Update(ctx, m.ID); {
	case err != nil:
		return verdict{}, longestWhileWaiting
	case !seated:
		return release("not_seated"), 0
	case m.Next != "":
		return s.follow(ctx, a, m.NextFor(a.Player))
	case !m.Started():
		return release("not_started"), 0
	case m.Outcome.Void():
		return verdict{released, "void", detailsOf(m, a.Player)}, 0
	}
	return verdict{result: played, details: detailsOf(m, a.Player)}, 0
}

// follow takes an approval along to the match that its player's search has merged into.
func (s *Settler) follow(ctx context.Context, a *sqlstore.Approval, next string) (verdict, time.Duration) {
	switch covered, err := s.store.MoveApproval(ctx, *a, next); {
	case err != nil:
		return verdict{}, longestWhileWaiting
	case covered: // The player left that table, and a second search has led back to it.
		return release("not_seated"), 0
	}
	a.Match = next
	return s.decideSeat(ctx, a)
}

// details are what a notice says of a match that was started, or a tournament that was played.
type details struct {
	Seats   []int           `json:"seats,omitempty"`
	Outcome *notice.Outcome `json:"outcome,omitempty"`
	Place   int             `json:"place,omitempty"`
}

func detailsOf(m *saved.Match, player string) details {
	d := details{Outcome: notice.OutcomeOf(saved.EncodeOutcome(m.Outcome))}
	for i := range m.Seats {
		if m.Seats[i].Owner.ID == player {
			d.Seats = append(d.Seats, i)
		}
	}
	return d
}

// conclude gives an approval its result, and words its one notice.
func (s *Settler) conclude(a *sqlstore.Approval, asked question, v verdict) {
	if asked.Way != Tournament {
		asked.MatchID = a.Match
	}
	data := struct {
		question
		Reason string `json:"reason,omitempty"`
		details
	}{asked, v.reason, v.details}
	now := s.now()
	a.Result, a.Settled, a.Notice = v.result, now.UnixMilli(), string(notice.Body("approval."+v.result, now, data))
}

func (s *Settler) deliver(ctx context.Context, a sqlstore.Approval) time.Time {
	_, _, err := s.backend.Post(ctx, a.ID+"_"+a.Result, []byte(a.Notice))
	if err != nil {
		slog.WarnContext(ctx, "the results of approvals are not being delivered, and will be tried again", "error", err)
		metrics.Notices.IncFor(ctx, "failed")
		return s.after(a.Settled, longestPause)
	}
	metrics.Notices.IncFor(ctx, "delivered")
	_ = s.store.NoteApprovalDelivered(context.WithoutCancel(ctx), a.ID, s.now().Add(keepDelivered)) // Else it is sent again.
	return time.Time{}
}
