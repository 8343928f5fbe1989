// Package watch serves this replica's streams: those that follow a match, which
// count as presence, and those that follow a player's list of matches. The same
// code for each kind stands behind every transport.
package watch

import (
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/understudy-games/understudy/services/match/internal/background"
	"github.com/understudy-games/understudy/services/match/internal/commit"
	"github.com/understudy-games/understudy/services/match/internal/core"
	"github.com/understudy-games/understudy/services/match/internal/fault"
	"github.com/understudy-games/understudy/services/match/internal/redisstore"
	"github.com/understudy-games/understudy/services/match/internal/saved"
)

// Matches are followed and changed as [commit.Matches] documents.
type Matches interface {
	Follow(id string, changed func()) *commit.Follower
	Confirm(ctx context.Context, ids []string) map[string]bool
	Do(ctx context.Context, id string, command core.Command) (*saved.Match, error)
	Change(ctx context.Context, id string, receipt saved.Receipt, decide commit.Decision) (*saved.Match, error)
}

// A Store keeps the streams' leases. [redisstore.Store] documents the methods.
type Store interface {
	Now(id string) saved.Time
	Silent(id string) bool
	Renew(ctx context.Context, leases []redisstore.Lease) error
	Beat(ctx context.Context, l redisstore.Lease, within time.Duration) (bool, error)
	Subscribe(topic string, on bool)
}

// Lists know which matches concern a player. [lists.Lists] documents the methods.
type Lists interface {
	Entries(ctx context.Context, player string) (map[string]time.Time, error)
	Read(ctx context.Context, player, id string, added time.Time) (*saved.Match, error)
}

// departuresAtOnce bounds the commits for streams that have closed. When thousands
// of players drop at once, the others' moves then queue behind a few and not behind all.
const departuresAtOnce = 32

var errDraining = fault.Draining.Errorf("this server is stopping; connect again")

// A Hub is safe for concurrent use.
type Hub struct {
	// Connected is told when a player's stream opens or closes. The match is "" for one on
	// their list. Set it before the first opens.
	Connected func(player, match string, open bool)

	matches Matches
	store   Store
	lists   Lists
	// heartbeat is the shortest interval between heartbeats.
	heartbeat  time.Duration
	catchUps   *catchUps
	workers    *background.Workers
	departures chan struct{}
	open       atomic.Int64
	draining   atomic.Bool

	mu      sync.Mutex
	streams map[uint64]*Stream
	// feeds holds the feeds of each player.
	feeds map[string][]*feed
}

// NewHub returns a hub that works until ctx ends.
func NewHub(ctx context.Context, matches Matches, store Store, lists Lists, heartbeat time.Duration) *Hub {
	h := &Hub{
		Connected: func(string, string, bool) {}, matches: matches, store: store, lists: lists, heartbeat: heartbeat,
		catchUps: newCatchUps(), workers: background.NewWorkers(ctx),
		departures: make(chan struct{}, departuresAtOnce), streams: map[uint64]*Stream{}, feeds: map[string][]*feed{},
	}
	go background.Every(ctx, redisstore.RenewEvery, h.renewLeases)
	go background.Every(ctx, h.checkEvery(), h.checkHeartbeats)
	return h
}

// noteStream counts a stream of either kind that has opened or closed, and tells Connected.
func (h *Hub) noteStream(player, match string, open bool) {
	if open {
		h.open.Add(1)
	} else {
		h.open.Add(-1)
	}
	h.Connected(player, match, open)
}

// Count counts the open streams of both kinds.
func (h *Hub) Count() int64 { return h.open.Load() }

// Players lists those with a stream of either kind on this replica, some more than once.
func (h *Hub) Players() []string {
	h.mu.Lock()
	defer h.mu.Unlock()
	players := slices.Collect(maps.Keys(h.feeds))
	for _, s := range h.streams {
		if player := s.request.Caller.Player; player != "" {
			players = append(players, player)
		}
	}
	return players
}

// Serves reports whether a stream is on this replica.
func (h *Hub) Serves(stream uint64) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.streams[stream] != nil
}

func (h *Hub) allStreams() []*Stream {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.AppendSeq(make([]*Stream, 0, len(h.streams)), maps.Values(h.streams))
}

// Drain ends this replica's streams and refuses new ones. Their seats stay
// present for as long as it takes to reach another replica.
func (h *Hub) Drain() {
	h.draining.Store(true)
	h.Expel(func(string) *fault.Error { return errDraining })
}

// Draining reports whether [Hub.Drain] was called.
func (h *Hub) Draining() bool { return h.draining.Load() }

// Expel ends the streams of each player for whom there is a reason to.
func (h *Hub) Expel(reason func(player string) *fault.Error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, s := range h.streams {
		if why := reason(s.request.Caller.Player); why != nil {
			s.expel(why)
		}
	}
	for player, feeds := range h.feeds {
		if why := reason(player); why != nil {
			for _, f := range feeds {
				f.signal.end(why)
			}
		}
	}
}
