package watch

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	understudyv1 "github.com/understudy-games/understudy/pkg/pb/understudy/v1"
	"github.com/understudy-games/understudy/pkg/serve"
	"github.com/understudy-games/understudy/services/match/internal/commit"
	"github.com/understudy-games/understudy/services/match/internal/core"
	"github.com/understudy-games/understudy/services/match/internal/fault"
	"github.com/understudy-games/understudy/services/match/internal/ids"
	"github.com/understudy-games/understudy/services/match/internal/saved"
)

// A Request asks for a match's events.
type Request struct {
	Caller core.Caller
	// Seat may be NoSeat.
	Seat int
	// After and Commit name the last event that the client has.
	After  int
	Commit uint64
	// PageSize is the most events in a message, or 0 for no limit.
	PageSize int
}

// A Transport carries a stream to its client.
type Transport struct {
	Send func(*understudyv1.PlayResponse) error
	// Abort makes a send that is blocked fail.
	Abort func()
	// Interrupt, if it is set, is called when the stream ends.
	Interrupt func()
	// UpdatesOnly says that the client expects nothing else, so a heartbeat is an update
	// with no events.
	UpdatesOnly bool
}

// A Stream is one client's cursor in a match's log. It holds no queue, so a slow
// client costs nothing and holds nobody up. Nor has it a goroutine: one of the hub's
// workers sends when there may be something to send.
type Stream struct {
	hub       *Hub
	id        uint64
	matchID   string
	opened    time.Time
	transport Transport
	follower  *commit.Follower
	beats     heartbeats
	// ctx ends when the stream does, and its cause says why.
	ctx    context.Context
	cancel context.CancelCauseFunc
	// expelled is why the hub wants the stream ended, if it does.
	expelled atomic.Pointer[fault.Error]
	// present says that the match knows of the stream, moving that a move that came on
	// it is being stored, and woken that a worker is about to send.
	present, moving, woken atomic.Bool

	// sending is full while a worker sends, and guards the rest. Request has the cursor,
	// and shown is the match of the last whole update.
	sending chan struct{}
	request Request
	shown   *saved.Match
	begun   bool
}

// errFinished ends a stream that has shown its match finished.
var errFinished = errors.New("the match is over")

// Open counts a stream as presence, and starts to send its updates. The caller must
// then call [Stream.Wait].
func (h *Hub) Open(ctx context.Context, id string, req Request, t Transport) (*Stream, error) {
	s := &Stream{hub: h, id: ids.Random(), matchID: id, opened: time.Now(), transport: t, request: req, sending: make(chan struct{}, 1)}
	s.ctx, s.cancel = context.WithCancelCause(ctx)
	s.woken.Store(true) // Nothing is sent before the stream has arrived.
	s.follower = h.matches.Follow(id, func() {
		if !s.moving.Load() {
			s.wake()
		}
	})
	h.noteStream(req.Caller.Player, id, true)
	h.mu.Lock()
	h.streams[s.id] = s
	h.mu.Unlock()

	var err error = errDraining
	if !h.Draining() {
		err = s.arrive(ctx)
	}
	if err != nil {
		s.cancel(err)
		s.close(ctx)
		return nil, err
	}
	s.woken.Store(false)
	s.wake()
	return s, nil
}

// Wait returns once the stream has shown the match finished, or has ended in another
// way. It then closes the stream, and nothing more is sent.
func (s *Stream) Wait() error {
	<-s.ctx.Done()
	s.sending <- struct{}{}
	s.close(s.ctx)
	if why := context.Cause(s.ctx); !errors.Is(why, errFinished) {
		return why
	}
	return nil
}

// End ends the stream with an error, unless it has ended.
func (s *Stream) End(why error) {
	if s.cancel(why); s.transport.Interrupt != nil {
		s.transport.Interrupt()
	}
}

// Answer stores a move that came on the stream, and sends the answer. Updates wait
// meanwhile, so that the answer and the move's event share a message. Calls must not overlap.
func (s *Stream) Answer(store func(context.Context) *understudyv1.MoveAnswer) error {
	if s.beats.fromClient() {
		s.Beat()
	}
	s.moving.Store(true)
	answered := make(chan struct{})
	s.onWorker(func() {
		s.deliver(store(s.ctx))
		close(answered)
	})
	select {
	case <-answered:
	case <-s.ctx.Done():
	}
	return s.ctx.Err()
}

// wake has anything that is new sent. It never blocks.
func (s *Stream) wake() {
	if s.woken.CompareAndSwap(false, true) {
		s.onWorker(func() { s.deliver(nil) })
	}
}

// expel ends the stream once what it is sending has gone. It never blocks.
func (s *Stream) expel(why *fault.Error) {
	s.expelled.CompareAndSwap(nil, why)
	s.wake()
}

// deliver waits for any other worker, and sends.
func (s *Stream) deliver(answer *understudyv1.MoveAnswer) {
	select {
	case s.sending <- struct{}{}:
		defer func() { <-s.sending }()
	case <-s.ctx.Done():
	}
	if s.ctx.Err() != nil {
		return
	}
	if answer == nil {
		s.woken.Store(false)
	} else {
		s.moving.Store(false)
	}
	if err := s.send(s.ctx, answer); err != nil {
		s.End(err)
	} else if s.shown.Status == core.Finished && !s.moving.Load() {
		s.End(errFinished)
	}
}

// onWorker starts some work, in which a panic ends only the stream. The goroutine that
// waits for the client so keeps a small stack.
func (s *Stream) onWorker(work func()) {
	s.hub.workers.Go(func() {
		var panicked error
		defer func() {
			if panicked != nil {
				s.End(panicked)
			}
		}()
		defer serve.Recover(s.ctx, &panicked)
		work()
	})
}
