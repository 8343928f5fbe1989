package train

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/understudy-games/understudy/pkg/bot"
	"github.com/understudy-games/understudy/pkg/game"
)

// stray is the part of a shown move's chance that goes to the others, so that
// self-play can still find better ones.
const stray = 0.1

// imitate adds a lesson for each turn of a game that had a choice.
func (l *learner) imitate(turns []bot.Turn, outcome *game.Outcome) {
	for _, turn := range turns {
		taken, moves := slices.Index(turn.Legal.List, turn.Move), len(turn.Legal.List)
		if taken < 0 || moves == 1 {
			continue
		}
		l.guide.Read(turn.View, turn.Seat, turn.Legal)
		at, _ := l.note()
		at.expected = l.model.Net.Forecast(&at.Decision)
		if at.target = at.expected; outcome != nil {
			// One result says little of each position, and a net could learn a few games by heart.
			for seat, result := range l.goal.Values(outcome) {
				at.target.Values[seat] += (result - at.target.Values[seat]) / 2
			}
		}
		at.wanted = slices.Repeat([]float32{stray / float32(moves)}, moves)
		at.wanted[taken] += 1 - stray
	}
}

// mostReadings is how often each record is learned from, if there is time.
const mostReadings = 4

// learnRecords starts a net off with the moves of recorded games.
func (t *trainer) learnRecords(ctx context.Context, until time.Duration) error {
	for range mostReadings {
		for _, i := range t.rng.Perm(len(t.Records)) {
			if t.imitate(t.Records[i].Turns, t.Records[i].Outcome); t.full() {
				t.update()
			}
			if t.report("records", ""); t.spent() >= until || ctx.Err() != nil {
				break
			}
		}
		if t.update(); t.spent() >= until {
			break
		}
	}
	return ctx.Err()
}

// learnOwn starts a net off with the moves of the studio's bot. Some of the moves
// that are made are random, so that it also learns to recover.
func (t *trainer) learnOwn(ctx context.Context, until time.Duration) error {
	for t.spent() < until {
		var turns []bot.Turn
		end, err := playOut(t.rules, t.Variant.ID, longestGame, t.rng, t.rng, func(state game.State, seat int, legal game.Moves) (string, error) {
			req := t.request(state, seat, game.SeedOf(t.rng.Uint64()))
			req.Legal.List = slices.Clone(legal.List)
			decision, err := t.Own.Move(ctx, req)
			if turns = append(turns, bot.Turn{Situation: req.Situation, Move: decision.Move}); t.rng.Float32() < stray {
				decision.Move = legal.List[t.rng.IntN(len(legal.List))]
			}
			return decision.Move, cmp.Or(ctx.Err(), err)
		})
		if err != nil {
			t.update() // A checkpoint keeps what was shown so far.
			return err
		}
		if t.imitate(turns, end.Outcome()); t.full() {
			t.update()
		}
		t.report("imitating", "")
	}
	t.update()
	return nil
}
