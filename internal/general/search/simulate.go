package search

import (
	"context"
	"errors"
	"fmt"

	"github.com/understudy-games/understudy/internal/general/portable"
	"github.com/understudy-games/understudy/pkg/game"
)

// longestPlayout is the number of moves after which a simulation counts as a draw.
const longestPlayout = 2000

var errNoMove = errors.New("the game lists no move for a seat that is to move")

// A simulation is one imagined game.
type simulation struct {
	*Search
	state game.State
	// seat and legal are the decision at hand, unless the game is over.
	seat  int
	legal game.Moves
	over  bool
	// moves counts those that were made, and secret says that one of them kept something from a seat.
	moves  int
	secret bool
	// before is a hash of the last move that all could see.
	before uint64
}

func (sim *simulation) apply(move string) (game.Played, error) {
	played, err := sim.roll(move)
	if err != nil {
		return played, fmt.Errorf("the game refuses a move that it listed: %w", err)
	}
	if sim.moves++; !played.Secret {
		sim.before = portable.Hash(move)
	}
	sim.secret = sim.secret || played.Secret || len(played.Private) > 0
	sim.work -= 1 + sim.overhead + len(sim.legal.List)/128
	toMove := sim.state.ToMove()
	if sim.over = len(toMove) == 0; sim.over {
		return played, nil
	}
	sim.seat = toMove[0]
	if sim.legal = sim.state.Legal(sim.seat); len(sim.legal.List) == 0 {
		return played, errNoMove
	}
	return played, nil
}

// roll makes a move with the simulation's dice.
func (sim *simulation) roll(move string) (game.Played, error) {
	if sim.overhead == 0 {
		return sim.state.Apply(sim.seat, move, sim.dice.Rand)
	}
	// Rules in another process take a seed for every move, and say afterwards what they drew.
	dice := game.Dice{Seed: game.SeedOf(sim.dice.source.Uint64())}
	played, err := sim.state.Apply(sim.seat, move, &dice)
	sim.dice.used = sim.dice.used || len(dice.Drawn) > 0
	return played, err
}

// advance makes a move and any forced ones after it, and shows each to watch, if that is set.
func (sim *simulation) advance(move string, watch func(mover int, played game.Played) error) error {
	for ; ; move = sim.legal.List[0] {
		mover := sim.seat
		played, err := sim.apply(move)
		if err == nil && watch != nil {
			err = watch(mover, played)
		}
		if err != nil || sim.done() || len(sim.legal.List) > 1 {
			return err
		}
	}
}

func (sim *simulation) done() bool { return sim.over || sim.moves >= longestPlayout }

func (sim *simulation) stopped(ctx context.Context) bool {
	return sim.done() || sim.moves%16 == 0 && ctx.Err() != nil
}

func (sim *simulation) result() Values {
	outcome := sim.state.Outcome()
	if !sim.plan.Judged { // A guide's values are on the scale that it was trained with.
		sim.goal.Note(outcome)
	}
	return sim.goal.Values(outcome)
}

func (sim *simulation) advised() string {
	if len(sim.legal.List) == 1 {
		return sim.legal.List[0]
	}
	sim.plan.Guide.Look(sim.state, sim.seat, sim.legal, sim.choices.Rand)
	return sim.pick()
}

// pick draws a move by the guide's chances, once the guide has looked at the decision.
func (sim *simulation) pick() string {
	return sim.legal.List[portable.Pick(sim.plan.Guide.Chances(), sim.choices.Float32())]
}

// finish returns the values of the game, as far as the plan has it played on.
func (sim *simulation) finish(ctx context.Context) (values Values, err error) {
	if sim.plan.Judged {
		values, err = sim.judge(ctx)
	} else {
		values, err = sim.playOut(ctx)
	}
	if sim.plan.Guide != nil {
		sim.work -= sim.plan.Guide.Spent()
	}
	return values, err
}

// leastWeight is the share of a value that is no longer worth playing on for.
const leastWeight = 0.15

// judge plays on by the guide's chances, and blends its values along the way, as TD(λ) does.
// Where parts are hidden only our own decisions count, since only our view shows what our move kept in hand.
func (sim *simulation) judge(ctx context.Context) (values Values, err error) {
	weight := float32(1)
	for !sim.stopped(ctx) {
		move := sim.legal.List[0]
		if len(sim.legal.List) > 1 {
			sim.expert.Look(sim.state, sim.seat, sim.legal, sim.choices.Rand)
			if sim.seat == sim.Seat || sim.known && !sim.secret && sim.plan.Greed == 0 {
				later := float32(weight * sim.plan.Reach)
				if later < leastWeight {
					later = 0
				}
				forecast := sim.expert.Values()
				values.add(sim.withLead(forecast, sim.expert.Gain()), weight-later)
				if weight = later; weight == 0 {
					return values, nil
				}
			}
			move = sim.pick()
		}
		if _, err := sim.apply(move); err != nil {
			return values, err
		}
	}
	values.add(sim.withLead(sim.result(), 0), weight)
	return values, nil
}

func (sim *simulation) withLead(values Values, gain float32) Values {
	if sim.plan.Greed > 0 {
		values[sim.Seat] += float32(sim.plan.Greed * (sim.goal.Lead(game.StandingsOf(sim.state).Scores, sim.Seat) + gain))
	}
	return values
}

// playOut plays on to the end, or to the plan's horizon.
func (sim *simulation) playOut(ctx context.Context) (Values, error) {
	var early Values
	var glances float32
	for n := 1; !sim.stopped(ctx); n++ {
		// The early scores owe most to the move at the root, so they are read most often.
		if sim.plan.Horizon > 0 && n&(n-1) == 0 {
			scores := game.StandingsOf(sim.state).Scores
			for seat := range sim.goal.variant.Seats {
				early[seat] += sim.goal.Lead(scores, seat)
			}
			if glances++; n >= sim.plan.Horizon {
				for seat := range early {
					early[seat] = 0.1 + float32(0.8*leadValue(early[seat]/glances/2))
				}
				sim.habits.learn(early)
				return early, nil
			}
		}
		var move string
		if sim.plan.Guide != nil {
			move = sim.advised()
		} else {
			move = sim.habits.choose(sim.seat, sim.before, sim.legal, sim.choices.Rand)
		}
		if _, err := sim.apply(move); err != nil {
			return Values{}, err
		}
	}
	values := sim.result()
	sim.habits.learn(values)
	return values, nil
}
