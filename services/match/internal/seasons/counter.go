package seasons

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/understudy-games/understudy/services/match/internal/background"
	"github.com/understudy-games/understudy/services/match/internal/notice"
	"github.com/understudy-games/understudy/services/match/internal/saved"
	"github.com/understudy-games/understudy/services/match/internal/sqlstore"
)

const (
	countEvery = time.Second
	// matchesAtOnce are counted in one transaction, which SQLite's other writers wait for.
	matchesAtOnce = 64
	// batchesInTurn bounds what one season counts in a round, so that none holds up another.
	batchesInTurn = 16
	// commitTime is allowed between the moment at which a match finishes and its commit.
	commitTime = 3 * time.Second
	// patience is how long an ended season waits, while the database answers, for a match
	// that does not reach it or cannot be read. The next season gets that match.
	patience = 10 * time.Minute
)

// A Counter starts seasons, counts matches in them and makes them final. Every replica runs
// one. Each step is a transaction that checks what is left to do, so any may die at any point.
type Counter struct {
	*Seasons
	archivedUpTo func() time.Time
	tell         bool
	// endedSince holds when this replica first found each game's oldest open season ended.
	endedSince map[seasonID]time.Time
}

type seasonID struct {
	game   string
	number int32
}

// NewCounter returns a counter. Every match that finished before the time that archivedUpTo
// gives must be in the database. Tell says that there is a backend to send standings to.
func NewCounter(seasons *Seasons, archivedUpTo func() time.Time, tell bool) *Counter {
	return &Counter{Seasons: seasons, archivedUpTo: archivedUpTo, tell: tell}
}

// Run works until ctx ends.
func (c *Counter) Run(ctx context.Context) {
	background.Every(ctx, countEvery, func(ctx context.Context) {
		more, err := c.round(ctx)
		for more && err == nil {
			more, err = c.round(ctx)
		}
		if err != nil && ctx.Err() == nil {
			slog.WarnContext(ctx, "seasons are not being counted, and will be tried again", "error", err)
		}
	})
}

// round works on every season that needs it, and reports whether it has left some of that undone.
func (c *Counter) round(ctx context.Context) (more bool, failures error) {
	waited := c.endedSince
	c.endedSince = map[seasonID]time.Time{} // An outage of the database begins the wait anew.
	now := c.now()
	games, err := c.sql.GamesWithNoNextSeason(ctx, now.UnixMilli())
	if err != nil {
		return false, nil //nolint:nilerr // Others report an outage, and a server with no seasons has lost nothing.
	}
	for _, game := range games {
		_, err := c.replan(ctx, game, func(*plan) error { return nil })
		failures = errors.Join(failures, err)
	}
	seasons, err := c.sql.UnfinishedSeasons(ctx, now.UnixMilli())
	failures = errors.Join(failures, err)
	open := map[string]bool{}
	for _, season := range seasons {
		var left bool
		switch id := (seasonID{season.Game, season.Number}); {
		case season.Stage == sqlstore.SeasonRanking:
			left, err = c.sql.RankSeason(ctx, season, notice.PartSize, c.finalStandings)
		case open[season.Game]:
			left, _, err = c.count(ctx, season, season.Starts)
		default:
			open[season.Game] = true
			since, known := waited[id]
			if !known {
				since = now
			}
			if left, err = c.countOldest(ctx, season, now.Sub(since) >= patience); err == nil && season.Ends <= now.UnixMilli() {
				c.endedSince[id] = since
			}
		}
		more, failures = more || left, errors.Join(failures, err)
	}
	return more, failures
}

// countOldest works on a game's oldest open season. That also takes the matches which came
// too late for those before it, and is closed once it has all of its own.
func (c *Counter) countOldest(ctx context.Context, season sqlstore.Season, overdue bool) (more bool, err error) {
	// This is asked first, so that the count finds all that it vouches for.
	archived := c.archivedUpTo().Add(-commitTime).UnixMilli() >= season.Ends
	more, whole, err := c.count(ctx, season, season.RunStarts)
	if more || err != nil || !overdue && (!archived || !whole) {
		return more, err
	}
	closed, err := c.sql.CloseSeason(ctx, season, c.now().UnixMilli())
	if closed && (!archived || !whole) {
		slog.WarnContext(ctx, "a season has stopped waiting for its last matches, which will count in the next", "game", season.Game, "season", season.Number)
	}
	return closed, err
}

// count counts in a season the matches that no season has, from a time to its end. It reports
// whether it stopped for others' sake, and whether it has left no such match.
func (c *Counter) count(ctx context.Context, season sqlstore.Season, from int64) (more, whole bool, _ error) {
	whole, after := true, sqlstore.Mark{Time: from}
	for batches := 0; batches < batchesInTurn; {
		found, err := c.sql.Uncounted(ctx, season.Game, after, season.Ends, matchesAtOnce)
		if len(found) == 0 {
			return false, whole && err == nil, err
		}
		var matches []*saved.Match
		for _, f := range found {
			if m, err := f.Match(); err == nil { // Else a newer replica may read it.
				matches = append(matches, m)
			}
		}
		whole, after = whole && len(matches) == len(found), found[len(found)-1].Mark
		if len(matches) == 0 {
			continue
		}
		if counted, err := c.sql.CountInSeason(ctx, season, matches); counted < len(matches) {
			return false, false, err // Another replica is at work.
		}
		batches++
	}
	return true, false, nil
}
