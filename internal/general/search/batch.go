package search

import (
	"context"
	"fmt"

	"github.com/understudy-games/understudy/pkg/bot"
	"github.com/understudy-games/understudy/pkg/game"
)

// A Remote is a game whose rules are in another process. Each call is slow, but it
// may be able to play out many games in one.
type Remote interface {
	// CanPlayOut reports whether PlayOut may be called.
	CanPlayOut() bool
	// PlayOut draws a state from the view for each seed, and from it plays each of
	// the first moves and then random ones. It returns the outcomes by seed and
	// then by move, nil for a game that did not end, and how many moves were made.
	PlayOut(ctx context.Context, from bot.Situation, first []string, seeds []uint64) (outcomes []*game.Outcome, moves int, err error)
}

// callWork is what a call to a [Remote] counts as.
const callWork = 150

// mostInBatch keeps one call short, since the rules also serve live matches.
const mostInBatch = 256

func (t *trial) shareInBatches(ctx context.Context, entrants []*entrant, work int) error {
	first := make([]string, len(entrants))
	for i, e := range entrants {
		first[i] = e.move
	}
	// The first batch is one pass, which shows how many more the work allows.
	for until, passes := t.work-work, 1; passes > 0; {
		seeds := make([]uint64, passes)
		for i := range seeds {
			seeds[i] = t.rng.Uint64()
		}
		outcomes, moves, err := t.batcher.PlayOut(ctx, t.Situation, first, seeds)
		if ctx.Err() != nil {
			return nil //nolint:nilerr // At the deadline, the best so far is the answer.
		}
		if err != nil {
			return fmt.Errorf("play out games: %w", err)
		}
		for i, outcome := range outcomes {
			t.goal.Note(outcome)
			t.credit(entrants[i%len(entrants)], t.goal.Values(outcome))
		}
		cost := callWork + moves + sampleWork*len(outcomes)
		t.work -= cost
		passes = min((t.work-until)*passes/cost, max(1, mostInBatch/len(entrants)))
	}
	return nil
}
