package train

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/understudy-games/understudy/internal/general/portable"
	"github.com/understudy-games/understudy/internal/general/search"
	"github.com/understudy-games/understudy/pkg/game"
)

const (
	// mostTried is how many moves of a decision are looked at.
	mostTried = 8
	// wander is the share of random moves, which show the net the bad positions
	// that a search will ask it about.
	wander = 0.08
	// temperature is the loss of value that makes a move e times less likely.
	temperature = 0.03
	// openLambda is lower than a [regime]'s, since a look ahead is a better forecast.
	openLambda = 0.55
)

// lookAhead chooses a move in an open game by the values after it. That teaches
// far more in each game than the result alone, but with chance or secrets it
// would see the future.
func (l *learner) lookAhead(at *lesson, state game.State, moves []string, chances []float32) error {
	// An exponential race draws moves by their chances, without replacement.
	order, arrival := make([]int, len(moves)), make([]float32, len(moves))
	for i := range order {
		order[i], arrival[i] = i, float32(l.rng.ExpFloat64())/(chances[i]+0.1/float32(len(moves)))
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(arrival[a], arrival[b]) })
	order = order[:min(len(order), mostTried)]

	var values [mostTried]search.Values
	var liking, share [mostTried]float32
	saved, best, mass := state.Save(), 0, float32(0)
	for k, i := range order {
		var err error
		if values[k], err = l.valuesAfter(saved, at.Seat, moves[i]); err != nil {
			return err
		}
		if values[k][at.Seat] > values[best][at.Seat] {
			best = k
		}
		liking[k], share[k], mass = values[k][at.Seat]/(temperature/2), values[k][at.Seat]/temperature, mass+chances[i]
	}
	portable.Softmax(liking[:len(order)])
	portable.Softmax(share[:len(order)])
	at.wanted = slices.Clone(chances)
	for k, i := range order {
		at.wanted[i] = mass * share[k]
	}
	taken := portable.Pick(liking[:len(order)], l.rng.Float32())
	if l.rng.Float32() < wander {
		taken = l.rng.IntN(len(order))
	}
	at.taken, at.best, at.chosen = order[taken], values[best], values[taken]
	return nil
}

// valuesAfter makes a move and any forced ones after it, and values what is left.
func (l *learner) valuesAfter(saved []byte, seat int, move string) (search.Values, error) {
	state, err := l.rules.Load(l.variant.ID, saved)
	if err != nil {
		return search.Values{}, fmt.Errorf("load a saved state: %w", err)
	}
	for range longestGame {
		if _, err := state.Apply(seat, move, l.rng); err != nil {
			return search.Values{}, fmt.Errorf("the game refuses the move %s: %w", game.Quote(move), err)
		}
		toMove := state.ToMove()
		if len(toMove) == 0 {
			break
		}
		seat = toMove[0]
		legal := state.Legal(seat)
		if len(legal.List) != 1 {
			l.ahead.Look(state, seat, legal, nil)
			return l.ahead.Values(), nil
		}
		move = legal.List[0]
	}
	return l.goal.Values(state.Outcome()), nil
}

// settleOpen gives a game's lessons their targets: the value of the best move,
// corrected by how the move that was taken turned out.
func settleOpen(lessons []lesson, after search.Values) {
	for i := range slices.Backward(lessons) {
		at := &lessons[i]
		for seat := range after {
			after[seat] = min(max(at.best[seat]+openLambda*(after[seat]-at.chosen[seat]), 0), 1)
		}
		at.target.Values = after
	}
}
