package train

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/understudy-games/understudy/pkg/arena"
	"github.com/understudy-games/understudy/pkg/bot"
	"github.com/understudy-games/understudy/pkg/game"
)

// A Race is how a trained bot did on one side, with another bot on all the others.
type Race struct {
	Games int `json:"games"`
	// Share is its share of the points, and Par the share of an equal.
	Share arena.Estimate `json:"share"`
	Par   float64        `json:"par"`
	// Effort is the part of the top level's work that both bots had.
	Effort float64 `json:"effort"`

	// deals, sum and squares tally the share in each deal. The games of one deal
	// count as one measurement, in which its luck cancels out.
	deals, sum, squares float64
}

// Won reports whether the trained bot is surely the better one.
func (r Race) Won() bool { return r.Share.Low > r.Par }

// beats reports whether r's share is above another's, by the margins of both.
func (r Race) beats(other Race) bool {
	return r.Share.Value-other.Share.Value > math.Hypot(r.Share.Value-r.Share.Low, other.Share.High-other.Share.Value)
}

func (r *Race) add(share float64, games int) {
	r.Games += games
	r.deals, r.sum, r.squares = r.deals+1, r.sum+share, r.squares+share*share
	// Two made-up deals, one lost and one won, keep a few real ones from claiming a
	// certainty that they lack.
	n, sum, squares := r.deals+2, r.sum+2*r.Par, r.squares+4*r.Par*r.Par
	margin := 1.96 * math.Sqrt(max(0, squares-sum*sum/n)/(n-1)/n)
	mean := r.sum / r.deals
	r.Share = arena.Estimate{Value: mean, Low: max(0, min(mean, sum/n-margin)), High: min(1, max(mean, sum/n+margin))}
}

// A contest is two bots that are to be raced.
type contest struct {
	trained, other bot.Bot
	Race
}

func (t *trainer) sides() int { return arena.Arena{Variant: t.Variant}.Sides() }

// playDeal adds one deal to a contest, with the trained bot on each side in turn.
func (t *trainer) playDeal(ctx context.Context, c *contest, seed game.Seed) error {
	sides, share := t.sides(), 0.0
	c.Par = 1 / float64(max(2, sides))
	// Where all seats are one side, each bot plays the deal by itself.
	for side := range max(2, sides) {
		outcome, err := t.playGame(ctx, seed, func(seat int) bot.Bot {
			if t.Variant.Side(seat) == side {
				return c.trained
			}
			return c.other
		})
		if err != nil {
			return err
		}
		share += c.Par * t.points(outcome, side)
	}
	c.add(share, max(2, sides))
	return nil
}

// points is a side's part of a game's one point, as in the arena.
func (t *trainer) points(outcome *game.Outcome, side int) float64 {
	var winners []int
	if outcome != nil {
		for _, seat := range outcome.Winners {
			winners = append(winners, t.Variant.Side(seat))
		}
	}
	winners = slices.Compact(slices.Sorted(slices.Values(winners)))
	switch {
	case t.sides() == 1 && (len(winners) > 0) == (side == 0):
		return 1
	case t.sides() == 1:
		return 0
	case len(winners) == 0:
		return 1 / float64(t.sides())
	case slices.Contains(winners, side):
		return 1 / float64(len(winners))
	}
	return 0
}

// openingMoves are made at random in an open game, or its games would be much alike.
const openingMoves = 2

func (t *trainer) playGame(ctx context.Context, seed game.Seed, botAt func(seat int) bot.Bot) (*game.Outcome, error) {
	n := uint64(0)
	// A net that has learned little may never end a game, as by never banking its points.
	mostMoves := min(longestGame, 4*t.study.longest+50)
	end, err := playOut(t.rules, t.Variant.ID, mostMoves, seed.Rand(), seed.Derive("dice", 0).Rand(), func(state game.State, seat int, legal game.Moves) (string, error) {
		if n++; len(legal.List) == 1 {
			return legal.List[0], nil
		}
		mover := botAt(seat)
		if t.open && n <= openingMoves {
			mover = bot.Random{}
		}
		decision, err := mover.Move(ctx, t.request(state, seat, seed.Derive("move", n)))
		return decision.Move, cmp.Or(ctx.Err(), err)
	})
	if err != nil {
		return nil, err
	}
	return end.Outcome(), nil
}

func (t *trainer) request(state game.State, seat int, seed game.Seed) bot.Request {
	req := bot.Request{Situation: bot.SituationOf(t.Variant.ID, state, seat), Style: bot.Style{Level: bot.MaxLevel, Personality: bot.Balanced}, Seed: seed}
	req.Options = t.Options
	return req
}
