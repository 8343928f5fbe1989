// Package lists finds a player's matches, live and finished, and lists the records of all.
package lists

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/understudy-games/understudy/services/match/internal/fault"
	"github.com/understudy-games/understudy/services/match/internal/saved"
	"github.com/understudy-games/understudy/services/match/internal/sqlstore"
)

// Rosters say which live matches may concern a player. [redisstore.Store] documents the methods.
type Rosters interface {
	Roster(ctx context.Context, player string) (map[string]time.Time, error)
	Delist(ctx context.Context, match string, players ...string) error
	Now(id string) saved.Time
}

// Matches are read as they are stored now.
type Matches interface {
	Read(ctx context.Context, id string) (*saved.Match, error)
}

// An Archive holds finished matches. [sqlstore.Store] documents the methods.
type Archive interface {
	History(ctx context.Context, player, game string, before sqlstore.Mark, most int) ([]sqlstore.Finished, error)
	Export(ctx context.Context, game string, after sqlstore.Mark, most int) ([]sqlstore.Finished, error)
}

// Games reads the game in a filter. [rulesclient.Client] documents the method.
type Games interface {
	OptionalGame(typed string) (string, error)
}

// Lists is safe for concurrent use.
type Lists struct {
	rosters Rosters
	matches Matches
	archive Archive
	games   Games
}

// New returns lists of the matches in Redis and in an archive.
func New(rosters Rosters, matches Matches, archive Archive, games Games) *Lists {
	return &Lists{rosters, matches, archive, games}
}

// Entries returns the ids of the matches that may concern a player, less those that
// SQL has, with when each was added.
func (l *Lists) Entries(ctx context.Context, player string) (map[string]time.Time, error) {
	return l.rosters.Roster(ctx, player)
}

// Read returns the match of one of a player's entries, or nil if it is none of theirs.
func (l *Lists) Read(ctx context.Context, player, id string, added time.Time) (*saved.Match, error) {
	m, err := l.matches.Read(ctx, id)
	switch {
	case err == nil && m.Concerns(player):
		return m, nil
	case fault.DatabaseAway.Is(err): // Redis lacks it, so it is not live.
		return nil, nil
	case err != nil && !fault.NoMatch.Is(err):
		return nil, err
	case l.rosters.Now(id).Wall.Sub(added) > time.Minute: // No commit is still on its way.
		return nil, l.rosters.Delist(ctx, id, player)
	}
	return nil, nil
}

// Live returns the matches that concern a player, less those that SQL has.
func (l *Lists) Live(ctx context.Context, player string) ([]*saved.Match, error) {
	listed, err := l.Entries(ctx, player)
	if err != nil {
		return nil, err
	}
	var (
		mu      sync.Mutex
		matches []*saved.Match
	)
	reads, ctx := errgroup.WithContext(ctx)
	reads.SetLimit(32)
	for id, added := range listed {
		reads.Go(func() error {
			m, err := l.Read(ctx, player, id, added)
			if m != nil {
				mu.Lock()
				defer mu.Unlock()
				matches = append(matches, m)
			}
			return err
		})
	}
	err = reads.Wait()
	return matches, err
}
