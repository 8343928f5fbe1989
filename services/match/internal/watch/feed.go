package watch

import (
	"context"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	understudyv1 "github.com/understudy-games/understudy/pkg/pb/understudy/v1"
	"github.com/understudy-games/understudy/services/match/internal/commit"
	"github.com/understudy-games/understudy/services/match/internal/core"
	"github.com/understudy-games/understudy/services/match/internal/redisstore"
	"github.com/understudy-games/understudy/services/match/internal/render"
	"github.com/understudy-games/understudy/services/match/internal/saved"
)

// A feed follows all the matches that concern one player, and counts as presence in none.
type feed struct {
	hub    *Hub
	player string
	opened time.Time
	signal *signal
	// stale says that the player's list may have grown.
	stale    atomic.Bool
	followed map[string]*followed
	// done holds the listed matches that have been sent as finished.
	done map[string]bool
}

type followed struct {
	follower *commit.Follower
	shown    *saved.Match
}

// ServeList sends a player's live matches, and then each change to them, until the
// stream ends. Abort makes a send that is blocked fail.
func (h *Hub) ServeList(ctx context.Context, player string, send func(*understudyv1.WatchMatchesResponse) error, abort func()) error {
	interval, f := h.interval(), h.openFeed(player)
	defer f.close()
	res := &understudyv1.WatchMatchesResponse{HeartbeatInterval: durationpb.New(interval)}
	for beat, beats := true, time.Tick(interval); ; res = (&understudyv1.WatchMatchesResponse{}) {
		if why := f.signal.ended.Load(); why != nil {
			return why
		}
		if f.stale.Swap(false) || beat {
			if err := f.refresh(ctx); err != nil {
				return err
			}
		}
		if f.addChanges(res); beat || len(res.Matches)+len(res.Removed) > 0 {
			blocked := time.AfterFunc(missedBeats*interval, abort)
			err := send(res)
			if blocked.Stop(); err != nil {
				return err
			}
		}
		select {
		case <-f.signal.raised:
			beat = false
		case <-beats:
			beat = true
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// ListChanged tells a player's feeds that the player may have a new match.
func (h *Hub) ListChanged(player string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, f := range h.feeds[player] {
		f.stale.Store(true)
		f.signal.raise()
	}
}

func (h *Hub) openFeed(player string) *feed {
	f := &feed{hub: h, player: player, opened: time.Now(), signal: newSignal(), followed: map[string]*followed{}, done: map[string]bool{}}
	h.noteStream(player, "", true)
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.feeds[player] = append(h.feeds[player], f); len(h.feeds[player]) == 1 {
		h.store.Subscribe(redisstore.RosterTopic(player), true)
	}
	if h.Draining() {
		f.signal.end(errDraining)
	}
	return f
}

// addChanges adds the matches that have changed, and the ids of those that no longer
// concern the player.
func (f *feed) addChanges(res *understudyv1.WatchMatchesResponse) {
	for id, one := range f.followed {
		switch m := one.follower.Match(); {
		case m == nil || !m.Concerns(f.player):
			res.Removed = append(res.Removed, id)
			f.drop(id)
		case one.shown == nil || one.shown.Log.CommitOf(one.shown.Sequence) != m.Log.CommitOf(m.Sequence) || !sameNames(one.shown, m):
			res.Matches, one.shown = append(res.Matches, render.MatchFor(m, core.Caller{Player: f.player}, core.NoSeat, f.hub.store.Now(id))), m
			if m.Status == core.Finished {
				f.done[id] = true
				f.drop(id)
			}
		}
	}
}

// refresh confirms with Redis which matches the player has, and how each stands.
func (f *feed) refresh(ctx context.Context) error {
	h := f.hub
	listed, err := h.lists.Entries(ctx, f.player)
	if err != nil {
		return err
	}
	maps.DeleteFunc(f.done, func(id string, _ bool) bool { return listed[id].IsZero() })
	h.matches.Confirm(ctx, slices.Collect(maps.Keys(f.followed)))
	for id, added := range listed {
		if f.followed[id] != nil || f.done[id] {
			continue
		}
		f.followed[id] = &followed{follower: h.matches.Follow(id, f.signal.raise)}
		m, err := h.lists.Read(ctx, f.player, id, added)
		if m == nil {
			f.drop(id)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (f *feed) drop(id string) {
	f.followed[id].follower.Stop()
	delete(f.followed, id)
}

func (f *feed) close() {
	for id := range f.followed {
		f.drop(id)
	}
	h := f.hub
	h.noteStream(f.player, "", false)
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.feeds[f.player] = slices.DeleteFunc(h.feeds[f.player], func(other *feed) bool { return other == f }); len(h.feeds[f.player]) == 0 {
		delete(h.feeds, f.player)
		h.store.Subscribe(redisstore.RosterTopic(f.player), false)
	}
}
