package general

import (
	"context"
	"math/rand/v2"
	"slices"

	"google.golang.org/protobuf/proto"

	"github.com/understudy-games/understudy/internal/general/portable"
	"github.com/understudy-games/understudy/pkg/bot"
	"github.com/understudy-games/understudy/pkg/game"
)

const (
	// mostCompared is how many moves stand for all of a decision's.
	mostCompared = 5
	// steadiness keeps a decision that hardly matters from counting as much as one that does.
	steadiness = 0.1
	// sureness is the log of the odds that a move gives one level over the next, if
	// it is as far from their midpoint as the best move is from a random one.
	sureness = 1.8
)

// Judge asks how good a move is, rather than whether a level would make that very
// move, so that it also fits people, who think like none of the levels.
//
// It values the move, and what each level's move is worth on average. A level
// gains on the one below by how far the move is above the midpoint of the two.
// Summed over many moves, the likeliest level is then the one whose moves are
// worth as much as the player's, however noisy each value is.
func (b Bot) Judge(ctx context.Context, s bot.Situation, move string) (map[bot.Style]float64, error) {
	seed := seedOf(s, move)
	rng := seed.Rand()
	t, err := b.think(ctx, s, bot.Balanced, rng)
	if err != nil || len(s.Legal.List) == 1 || !slices.Contains(s.Legal.List, move) {
		return nil, err
	}
	careful, err := b.carefulMoves(ctx, t, seed)
	if err != nil {
		return nil, err
	}
	drawn := draw(s.Legal.List, mostCompared, rng)
	moves := slices.Compact(slices.Sorted(slices.Values(slices.Concat(drawn, careful[:], []string{move}))))
	values, err := t.Compare(ctx, moves, t.work(glance))
	if err != nil {
		return nil, err
	}
	worth := map[string]float32{}
	top := float32(0)
	for i, m := range moves {
		worth[m] = decisive(values[i][s.Seat])
		top = max(top, worth[m])
	}
	// The mean of one move drawn at random, and of the better of two.
	var careless [3]float32
	for _, m := range drawn {
		careless[1] += worth[m] / float32(len(drawn))
	}
	careless[2] = careless[1] + float32((worth[careful[bot.MaxLevel-1]]-careless[1])*0.55)

	var expected, fit [bot.MaxLevel]float32
	for i, l := range t.levels {
		expected[i] = worth[careful[i]]
		if b.own == nil || !b.own.habit().hasLevels {
			expected[i] += float32(l.insight * (top - expected[i]))
			expected[i] += (careless[l.noticesOf(len(s.Legal.List))] - expected[i]) * float32(l.careless) / 100
		}
		if i > 0 {
			fit[i] = fit[i-1] + sureness*(worth[move]-float32((expected[i]+expected[i-1])/2))/(steadiness+top-careless[1])
		}
	}
	best := slices.Max(fit[:])
	judged := map[bot.Style]float64{}
	for _, personality := range b.Personalities() {
		for i := range fit {
			judged[bot.Style{Level: i + 1, Personality: personality}] = float64(fit[i] - best - portable.Log(float32(len(s.Legal.List))))
		}
	}
	return judged, nil
}

// decisive keeps a value near a sure win or loss, and draws any other towards even.
// Between ordinary players a small edge is soon lost again, and the search's own
// taste would count against every player who does not share it.
func decisive(value float32) float32 {
	const least = 0.1
	sure := min(1, 2.4*portable.Abs(value-0.5))
	sure *= sure * sure
	return 0.5 + float32((value-0.5)*(least+float32((1-least)*sure*sure)))
}

// carefulMoves returns, for each level, a move like those that it makes when it takes care.
func (b Bot) carefulMoves(ctx context.Context, t thought, seed game.Seed) (moves [bot.MaxLevel]string, err error) {
	hasLevels := b.own != nil && b.own.habit().hasLevels
	for i, l := range t.levels {
		switch {
		case !hasLevels && i > 0 && (l.effort == 0) == (t.levels[i-1].effort == 0):
			moves[i] = moves[i-1]
		case hasLevels || l.effort == 0:
			var decision bot.Decision
			decision, err = b.own.Move(ctx, bot.Request{Situation: t.Situation, Style: bot.Style{Level: i + 1, Personality: bot.Balanced}, Seed: seed})
			moves[i] = decision.Move
		default:
			moves[i], err = t.Best(ctx, t.Legal.List, t.work(glance))
		}
		if err != nil {
			return moves, err
		}
	}
	return moves, nil
}

// draw returns up to n different moves at random.
func draw(moves []string, n int, rng *rand.Rand) (drawn []string) {
	for _, i := range rng.Perm(len(moves))[:min(n, len(moves))] {
		drawn = append(drawn, moves[i])
	}
	return drawn
}

// seedOf gives each turn luck of its own, so that errors average out over a game.
func seedOf(s bot.Situation, move string) game.Seed {
	h := portable.Mix(portable.Hash(move), uint64(s.Seat))
	for _, legal := range s.Legal.List {
		h = portable.Mix(h, portable.Hash(legal))
	}
	view, _ := proto.MarshalOptions{Deterministic: true}.Marshal(s.View) // A wrong view is refused by the search.
	return game.SeedOf(portable.Mix(h, portable.Hash(view)))
}
