// Package search finds a good move in any game by simulating its future.
//
// Each simulation starts from a state that [game.Game.Sample] draws from the
// seat's own view, so a search never knows more than its seat does. Effort is
// counted in work, where one move of the rules is 1, and never in time.
package search

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/understudy-games/understudy/pkg/bot"
	"github.com/understudy-games/understudy/pkg/game"
)

// A Search is the thinking about one decision. It is not safe for concurrent use.
type Search struct {
	game game.Game
	goal Goal
	plan Plan
	// expert is the plan's guide, if that is one.
	expert Expert
	// batcher is set if the game is to do the playouts, and overhead is what each call to it costs.
	batcher  Remote
	overhead int
	bot.Situation

	rng *rand.Rand
	// The streams of one simulation. Moves are compared on the same ones.
	deals, dice, choices stream
	// known says that the view hides nothing.
	known bool
	// work is what is left of the budget.
	work int

	habits habits
	// believed is the deal that was last taken to go with the others' moves.
	believed belief
	// saved is the last sampled state, and savedFor its deal, under [Method.Reload].
	saved    []byte
	savedFor uint64
}

// New prepares a search. It fails if no state has the situation's view.
func New(g game.Game, goal Goal, plan Plan, situation bot.Situation, rng *rand.Rand) (*Search, error) {
	s := &Search{game: g, goal: goal, plan: plan, Situation: situation, rng: rng}
	s.expert, _ = plan.Guide.(Expert)
	if remote, ok := g.(Remote); ok {
		if s.overhead = callWork; remote.CanPlayOut() && plan.Guide == nil {
			s.batcher = remote
		}
	}
	first, err := s.sample(rng.Uint64())
	if err != nil {
		return nil, err
	}
	if s.known = !s.deals.used; !s.known && len(s.Legal.List) > 1 && s.batcher == nil {
		if s.known, err = s.alwaysSamples(first.Save()); err != nil {
			return nil, err
		}
	}
	if s.known && len(s.Legal.List) > 1 && s.batcher == nil {
		probe := simulation{Search: s, state: first, seat: s.Seat}
		s.reseed(0)
		if err := probe.advance(s.Legal.List[0], nil); err != nil {
			return nil, err
		}
		// A secret move, such as a sealed bid, hides something at once. And playouts are too
		// noisy for a graph with dice, so moves are better compared on the same ones.
		s.plan.Flat = plan.Flat || probe.secret || s.dice.used && !plan.Judged
	}
	return s, nil
}

// alwaysSamples finds the views that leave only one state, as late in a card game.
func (s *Search) alwaysSamples(saved []byte) (bool, error) {
	for range 12 {
		state, err := s.sample(s.rng.Uint64())
		if err != nil || !slices.Equal(state.Save(), saved) {
			return false, err
		}
	}
	return true, nil
}

// sampleWork is what drawing or loading a state counts as.
const sampleWork = 4

// sample returns the state of a deal, which is a seed.
func (s *Search) sample(deal uint64) (state game.State, err error) {
	if s.saved != nil && s.savedFor == deal {
		return s.load(s.saved)
	}
	s.work -= sampleWork + s.overhead
	s.deals.restart(deal, 0)
	if state, err = s.game.Sample(s.Variant, s.Seat, s.View, s.deals.Rand); err != nil {
		return nil, fmt.Errorf("sample a state: %w", err)
	}
	if s.plan.Reload && !s.known {
		s.saved, s.savedFor = state.Save(), deal
	}
	return state, nil
}

func (s *Search) load(saved []byte) (game.State, error) {
	s.work -= sampleWork + s.overhead
	state, err := s.game.Load(s.Variant, saved)
	if err != nil {
		return nil, fmt.Errorf("load a saved state: %w", err)
	}
	return state, nil
}

func (s *Search) spent(ctx context.Context) bool { return s.work <= 0 || ctx.Err() != nil }

// An option is a move at the root, with the guide's chance for it.
type option struct {
	move  string
	prior float32
}

// options returns some legal moves, the guide's favourites first. Others are in
// random order, so that ties do not all go to the first move.
func (s *Search) options(moves []string) ([]option, error) {
	priors := map[string]float32{}
	if s.plan.Guide != nil {
		state, err := s.sample(s.rng.Uint64())
		if err != nil {
			return nil, err
		}
		s.plan.Guide.Look(state, s.Seat, s.Legal, s.rng)
		for i, chance := range s.plan.Guide.Chances() {
			priors[s.Legal.List[i]] = max(chance, 1e-6)
		}
	}
	options := make([]option, len(moves))
	for i, j := range s.rng.Perm(len(moves)) {
		options[i] = option{moves[j], priors[moves[j]]}
	}
	slices.SortStableFunc(options, func(a, b option) int { return cmp.Compare(b.prior, a.prior) })
	return options, nil
}

// growsGraph excludes greed, which takes values beyond those of a win and a loss.
func (s *Search) growsGraph() bool {
	return s.known && s.batcher == nil && !s.plan.Flat && s.plan.Greed == 0
}

// Best returns the best of some legal moves. When the context ends, it returns
// the best so far.
func (s *Search) Best(ctx context.Context, moves []string, work int) (string, error) {
	if len(moves) == 1 {
		return moves[0], nil
	}
	s.work = work
	options, err := s.options(moves)
	switch {
	case err != nil:
		return "", err
	case s.plan.Shortlist == 1:
		return options[0].move, nil
	case s.growsGraph():
		return s.deepen(ctx, options)
	}
	return s.halve(ctx, options)
}

// Compare returns the values after each of some legal moves, from the same effort
// for each. It draws fresh deals and dice, so a move that [Search.Best]
// chose by luck gets no credit for it.
func (s *Search) Compare(ctx context.Context, moves []string, work int) ([]Values, error) {
	// A guide's value is steadier than the few games that it could play to their end.
	defer func(plan Plan) { s.plan = plan }(s.plan)
	s.plan.Reach, s.plan.Greed, s.work = min(s.plan.Reach, 0.5), 0, work
	options := make([]option, len(moves))
	for i, move := range moves {
		options[i].move = move
	}
	if s.growsGraph() {
		return s.compareInGraph(ctx, options)
	}
	t := s.newTrial(options)
	if err := cmp.Or(t.share(ctx, t.entrants, work, true), ctx.Err()); err != nil {
		return nil, err
	}
	values := make([]Values, len(moves))
	for i, e := range t.entrants {
		values[i].add(e.sum, 1/e.visits)
	}
	return values, nil
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
