package watch

import (
	"context"

	"github.com/understudy-games/understudy/services/match/internal/commit"
	"github.com/understudy-games/understudy/services/match/internal/core"
	"github.com/understudy-games/understudy/services/match/internal/fault"
	"github.com/understudy-games/understudy/services/match/internal/redisstore"
	"github.com/understudy-games/understudy/services/match/internal/saved"
)

var (
	errClosed = fault.StreamClosed.Errorf("the stream was given up for dead, or replaced by newer ones; watch again")
	errGone   = fault.NoMatch.Errorf("there is no such match")
)

func (s *Stream) inMatch() core.Stream { return core.Stream{ID: s.id, Caller: s.request.Caller} }

func (s *Stream) arrive(ctx context.Context) error {
	m, err := s.hub.matches.Change(ctx, s.matchID, saved.Receipt{}, func(_ context.Context, m *saved.Match) (commit.Edit, error) {
		_, err := m.Viewpoint(s.request.Caller, s.request.Seat)
		return commit.Edit{Command: core.Arrive{Stream: s.inMatch()}}, err
	})
	if err == nil {
		s.present.Store(m.HasStream(s.id))
	}
	return err
}

// current returns the match and the seat to see it from, if the stream may go on.
func (s *Stream) current(ctx context.Context) (*saved.Match, int, error) {
	if why := s.expelled.Load(); why != nil {
		return nil, 0, why
	}
	m := s.follower.Match()
	if m != nil && !s.present.Load() && m.Wants(s.inMatch()) {
		// A spectator has taken a seat, or is the last one watching.
		if err := s.arrive(ctx); err != nil {
			return nil, 0, err
		}
		m = s.follower.Match()
	}
	if m == nil {
		return nil, 0, errGone
	}
	seat, err := m.Viewpoint(s.request.Caller, s.request.Seat)
	if err == nil && s.present.Load() && m.Status != core.Finished && !m.HasStream(s.id) {
		err = errClosed
	}
	return m, seat, err
}

// close ends the stream's presence. If the match cannot be told, the stream's lease runs out.
func (s *Stream) close(ctx context.Context) {
	h := s.hub
	defer s.follower.Stop()
	h.noteStream(s.request.Caller.Player, s.matchID, false)
	h.mu.Lock()
	delete(h.streams, s.id)
	h.mu.Unlock()

	var command core.Command = core.Depart{Stream: s.id}
	switch m := s.follower.Match(); {
	case !s.present.Load() || m == nil || m.Status == core.Finished || s.expelled.Load() == errCutOff:
		return
	case h.Draining() || s.expelled.Load() == errReleased:
		command = core.Excuse{Caller: s.request.Caller, Hold: core.RetryTime}
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), redisstore.LeaseTime)
	defer cancel()
	select {
	case h.departures <- struct{}{}:
		defer func() { <-h.departures }()
		_, _ = h.matches.Do(ctx, s.matchID, command)
	case <-ctx.Done():
	}
}

func (h *Hub) renewLeases(ctx context.Context) {
	streams := h.allStreams()
	leases := make([]redisstore.Lease, 0, len(streams))
	for _, s := range streams {
		if s.present.Load() {
			leases = append(leases, redisstore.Lease{Match: s.matchID, Stream: s.id})
		}
	}
	_ = h.store.Renew(ctx, leases) // The sweep reports an outage, in which leases stand still.
}
