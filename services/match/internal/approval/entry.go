package approval

import (
	"context"
	"time"

	"github.com/understudy-games/understudy/services/match/internal/sqlstore"
)

// An Entry is what has come of a player's joining a tournament.
type Entry struct {
	// In says that they have not withdrawn, or were among its players at the start.
	In            bool
	Started, Over bool
	// Place is 0 unless it was played to its end.
	Place int
}

// Entries returns a player's entry in a tournament as it is stored now.
type Entries func(ctx context.Context, tournament, player string) (Entry, error)

// decideEntry is decide for an approval that names a tournament in place of a match. A
// withdrawal and the tournament's end wake it.
func (s *Settler) decideEntry(ctx context.Context, a *sqlstore.Approval) (verdict, time.Duration) {
	switch e, err := s.entries(ctx, a.Match, a.Player); {
	case err != nil:
		return verdict{}, longestWhileWaiting
	case !e.In:
		return release("not_seated"), 0
	case !e.Over:
		return verdict{}, longestPause
	case !e.Started:
		return release("not_started"), 0
	case e.Place == 0:
		return release("void"), 0
	default:
		return verdict{result: played, details: details{Place: e.Place}}, 0
	}
}
