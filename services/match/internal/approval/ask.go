package approval

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/understudy-games/understudy/services/match/internal/fault"
	"github.com/understudy-games/understudy/services/match/internal/ids"
	"github.com/understudy-games/understudy/services/match/internal/notice"
	"github.com/understudy-games/understudy/services/match/internal/saved"
	"github.com/understudy-games/understudy/services/match/internal/sqlstore"
)

const (
	// answerTime is how long the backend has to answer. Clients give a call 5 s.
	answerTime = 4 * time.Second
	// A call decides on its seat within seatTime of storing an approval, and holds that
	// for holdTime. The difference leaves a commit that is on its way ample time to land.
	seatTime, holdTime = 10 * time.Second, 20 * time.Second
	// longestMessage is in characters.
	longestMessage = 500
)

var (
	errUnasked = errors.New("the backend has not been asked about this seat")
	errChanged = fault.Busy.Errorf("another request of yours for this match is not settled yet; try again").After(2 * time.Second)
	errLate    = fault.Busy.Errorf("the seat was not taken in time; try again")
)

// An Approver asks the backend about seats. A nil one allows them all.
type Approver struct {
	store   Store
	backend Backend
	now     func() time.Time
}

// NewApprover returns an approver. All replicas must agree on the time that now gives.
func NewApprover(store Store, backend Backend, now func() time.Time) *Approver {
	return &Approver{store, backend, now}
}

// Wake has the approvals of a match that has finished settled soon.
func (a *Approver) Wake(ctx context.Context, m *saved.Match) {
	_ = a.store.WakeApprovals(ctx, m.ID, a.now()) // Else they are looked at in their turn.
}

// A Check returns an error unless a request is approved. It does no I/O, so it may be
// called while a match is locked.
type Check func(Request) error

// Seat runs an attempt to seat a player. The attempt must call check last of all before
// it commits, and fail with its error. The backend is then asked, with nothing locked,
// and if it allows the seat the attempt is run again. So it is not asked about a table
// that is full, nor about a repeat of a request that has its seat.
func (a *Approver) Seat(ctx context.Context, attempt func(ctx context.Context, check Check) (*saved.Match, error)) (*saved.Match, error) {
	if a == nil {
		return attempt(ctx, func(Request) error { return nil })
	}
	var wanted Request
	m, err := attempt(ctx, func(r Request) error {
		wanted = r
		return errUnasked
	})
	if !errors.Is(err, errUnasked) {
		return m, err
	}

	limit, cancel := context.WithTimeout(ctx, seatTime)
	defer cancel()
	held, err := a.hold(limit, wanted)
	if err != nil {
		return nil, err
	}
	if err = a.ask(limit, held); err == nil {
		m, err = attempt(limit, func(r Request) error {
			if limit.Err() != nil || r.Match != held.Match || r.terms().hash() != held.Terms {
				return errLate
			}
			return nil
		})
	}
	switch code := status.Code(err); {
	case err != nil && limit.Err() != nil && ctx.Err() == nil:
		return nil, errLate
	case code != codes.Unavailable && code != codes.Unknown && code != codes.Internal:
		// After any other end a commit may be on its way, and a retry should find the same id.
		_ = a.store.LetGoOfApproval(context.WithoutCancel(ctx), held.ID, a.now()) // Else the hold runs out.
	}
	return m, err
}

// hold returns the stored approval for a request, which is new unless the player has an
// open one for the same match.
func (a *Approver) hold(ctx context.Context, r Request) (sqlstore.Approval, error) {
	now := a.now()
	accounts, err := a.store.StudioAccounts(ctx, r.Player)
	if err != nil {
		return sqlstore.Approval{}, err
	}
	q := question{ApprovalID: ids.New(), PlayerID: r.Player, Account: accounts[0], Way: r.Way, MatchID: r.Match, terms: r.terms()}
	if r.Way == Tournament {
		q.MatchID = ""
	}
	data, _ := json.Marshal(q) // It is plain texts and numbers.
	held, err := a.store.HoldApproval(ctx, sqlstore.Approval{
		ID: q.ApprovalID, Player: r.Player, Match: r.Match, Terms: q.hash(), Question: string(data),
		Created: now.UnixMilli(), HeldUntil: now.Add(holdTime).UnixMilli(),
	})
	if err == nil && held.ID == "" {
		err = errChanged
	}
	return held, err
}

// ask returns nil once it is stored that the backend allows a seat. An approval that was
// allowed before is asked about again, as the backend may have changed its mind.
func (a *Approver) ask(ctx context.Context, held sqlstore.Approval) error {
	limit, cancel := context.WithTimeout(ctx, answerTime)
	defer cancel()
	code, body, err := a.backend.Post(limit, held.ID, notice.Body("approval.requested", time.UnixMilli(held.Created), json.RawMessage(held.Question)))
	ctx = context.WithoutCancel(ctx) // An answer is kept even if the caller has gone.
	switch {
	case code == http.StatusForbidden:
		_, _ = a.store.AnswerApproval(ctx, held.ID, refused) // It only words the notice.
		return refusal(body)
	case err != nil:
		slog.WarnContext(ctx, "--approve-url neither allowed nor refused a seat", "approval", held.ID, "error", err)
		return fault.ApproverAway.Errorf("the seat could not be approved just now; try again").After(time.Second)
	}
	open, err := a.store.AnswerApproval(ctx, held.ID, allowed)
	if err == nil && !open {
		return errLate
	}
	return err
}

func refusal(body []byte) error {
	var answer struct{ Message string }
	_ = json.Unmarshal(body, &answer) // A refusal holds without its words.
	words := []rune(strings.TrimSpace(answer.Message))
	if len(words) == 0 {
		return fault.NotApproved.Errorf("you may not take this seat")
	}
	return fault.NotApproved.Errorf("%s", string(words[:min(len(words), longestMessage)]))
}
