package train

import (
	"fmt"

	"google.golang.org/protobuf/proto"

	"github.com/understudy-games/understudy/internal/general/model"
	"github.com/understudy-games/understudy/internal/general/portable"
	"github.com/understudy-games/understudy/pkg/game"
)

// A reckoner learns what the seats' moves give away of their secrets, by telling a
// seat's true view from the one that it has in a sampled state.
type reckoner struct {
	truth, guess model.Belief
	reckons      bool
	tries        int
}

const (
	// reckoned is the share of decisions that beliefs are learned from.
	reckoned = 0.2
	// leastInsight is the insight at which beliefs are worth their cost in a search.
	leastInsight = 0.005
	// trialOfBeliefs is the number of tries after which they must show some.
	trialOfBeliefs = 40_000
	// recentTries is how many of them the insight is a mean of.
	recentTries = 10_000
)

// reckon learns from one other seat at a decision.
func (l *learner) reckon(state game.State, seat int) error {
	other := (seat + 1 + l.rng.IntN(l.variant.Seats-1)) % l.variant.Seats
	sampled, err := l.rules.Sample(l.variant.ID, seat, state.View(seat), l.rng)
	if err != nil {
		return fmt.Errorf("sample a state: %w", err)
	}
	truth, guess := state.View(other), sampled.View(other)
	miss := float32(0.5)
	if !proto.Equal(truth, guess) {
		miss = portable.Logistic(l.ahead.Weigh(guess, other, &l.guess) - l.ahead.Weigh(truth, other, &l.truth))
		l.model.Net.LearnBelief(&l.truth, miss, l.pace)
		l.model.Net.LearnBelief(&l.guess, -miss, l.pace)
	}
	l.tries++
	l.model.Insight += (0.25 - miss*miss - l.model.Insight) / float32(min(l.tries, recentTries))
	return nil
}
