package search

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/understudy-games/understudy/internal/general/portable"
)

// A trial tries some moves on the same deals and dice, so that luck cancels out.
type trial struct {
	*Search
	entrants []*entrant
	tree
}

// An entrant is the record of one move in a trial.
type entrant struct {
	option
	visits float32
	sum    Values
	// first is the value of its first simulation, and repeats counts those that had it.
	first, repeats float32
}

func (s *Search) newTrial(options []option) *trial {
	t := &trial{Search: s, tree: tree{nodes: map[uint64]*node{}}}
	for _, o := range options {
		t.entrants = append(t.entrants, &entrant{option: o})
	}
	return t
}

func (t *trial) credit(e *entrant, values Values) {
	e.sum.add(values, 1)
	if e.visits++; e.visits == 1 || values[t.Seat] == e.first {
		e.first, e.repeats = values[t.Seat], e.repeats+1
	}
}

// halve is sequential halving: a trial that drops the worse half in each round.
func (s *Search) halve(ctx context.Context, options []option) (string, error) {
	if s.plan.Shortlist > 0 {
		options = options[:min(len(options), s.plan.Shortlist)]
		for s.plan.Judged && len(options) > 2 && options[len(options)-1].prior < options[0].prior/1000 {
			options = options[:len(options)-1]
		}
	}
	t := s.newTrial(options)
	left := t.entrants
	for len(left) > 1 && !s.spent(ctx) {
		rounds := bits.Len(uint(len(left) - 1))
		if err := t.share(ctx, left, s.work/rounds, false); err != nil {
			return "", err
		}
		slices.SortStableFunc(left, func(a, b *entrant) int { return cmp.Compare(t.merit(b), t.merit(a)) })
		if t.settled(left) {
			return t.draw(left), nil
		}
		left = left[:(len(left)+1)/2]
	}
	return left[0].move, nil
}

// sureVisits is how often a move must come to the same value, for luck to play no part in it.
const sureVisits = 24

// settled reports whether more simulations of some moves would show nothing new.
// It is only asked of scores at a horizon, since a rare win is worth a long search.
func (t *trial) settled(entrants []*entrant) bool {
	return t.plan.Horizon > 0 && !slices.ContainsFunc(entrants, func(a *entrant) bool { return a.repeats < sureVisits || a.repeats < a.visits })
}

// draw chooses by lot among the moves that are worth as much as the first. A guide
// learned to play by lot, and its favourites alone may go round in a circle.
func (t *trial) draw(entrants []*entrant) string {
	var moves []string
	var chances []float32
	var total float32
	for _, a := range entrants {
		if chance := max(a.prior, 1e-6); a.first == entrants[0].first {
			moves, chances, total = append(moves, a.move), append(chances, chance), total+chance
		}
	}
	return moves[portable.Pick(chances, float32(total*t.rng.Float32()))]
}

// merit is a move's mean value, less the guide's doubt, which counts for more
// while there are few simulations.
func (t *trial) merit(a *entrant) float32 {
	if a.visits == 0 {
		return -100
	}
	if t.plan.Guide == nil {
		return a.sum[t.Seat] / a.visits
	}
	trust := t.plan.Trust
	if !t.plan.Bold {
		trust *= 1 + 150/a.visits
	}
	return a.sum[t.Seat]/a.visits + float32(trust*portable.Log(a.prior))
}

// share spends some work evenly on moves. With all set, each gets a value whatever that costs.
func (t *trial) share(ctx context.Context, entrants []*entrant, work int, all bool) error {
	if t.batcher != nil {
		return t.shareInBatches(ctx, entrants, work)
	}
	for until := t.work - work; ; {
		deal, err := t.nextDeal()
		if err != nil {
			return err
		}
		luck := t.rng.Uint64()
		for _, e := range entrants {
			// A pass is finished, to be fair to all, unless it is a first one that has used up the whole budget.
			if ctx.Err() != nil || t.work <= 0 && e.visits == 0 && !all {
				return nil //nolint:nilerr // At the deadline, the best so far is the answer.
			}
			values, err := t.simulate(ctx, deal, luck, e)
			if err != nil {
				return err
			}
			t.credit(e, values)
		}
		if t.work <= until || t.settled(entrants) {
			return nil
		}
	}
}

// simulate plays one game that starts with an entrant's move.
func (t *trial) simulate(ctx context.Context, deal, luck uint64, e *entrant) (values Values, err error) {
	sim := simulation{Search: t.Search, seat: t.Seat}
	if sim.state, err = t.sample(deal); err != nil {
		return values, err
	}
	t.reseed(luck)
	// A model's chances hold for one hand only, so they cannot be kept in a tree.
	// Nor is there one before a horizon, where the first scores matter most.
	if t.path = t.path[:0]; e.visits == 0 || t.plan.Judged || t.plan.Horizon > 0 {
		err = sim.advance(e.move, nil)
	} else {
		err = t.descend(&sim, e.move)
	}
	if err != nil {
		return values, err
	}
	values, err = sim.finish(ctx)
	t.learn(values)
	return values, err
}
