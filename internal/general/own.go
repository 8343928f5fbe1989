package general

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/understudy-games/understudy/pkg/bot"
	"github.com/understudy-games/understudy/pkg/game"
)

// Around returns a studio's bot with what it lacks: a likeness and reviews, and
// eight levels if it has none. A bot that can judge moves or be tuned is taken to
// be whole, and then the result is false.
func Around(g game.Game, own bot.Bot) (Bot, bool) {
	switch own.(type) {
	case bot.Judge, bot.Tunable:
		return Bot{}, false
	}
	b := New(g)
	b.own = &ownBot{Bot: own, habit: sync.OnceValue(func() habit { return probe(g, own) })}
	return b, true
}

// BuildsOnOwn reports whether the bot searches on top of a studio's bot.
func (b Bot) BuildsOnOwn() bool { return b.own != nil && b.own.habit().quick }

type ownBot struct {
	bot.Bot
	habit func() habit
}

// A habit is what a trial shows of a studio's bot.
type habit struct {
	// hasLevels says that the bot heeds a request's level.
	hasLevels bool
	// quick says that it can be asked thousands of times for one decision.
	quick bool
}

const (
	probeMoves = 200
	// quickMove is far above what a rule of thumb takes and far below a search, so
	// that machines agree on which a bot is.
	quickMove = 500 * time.Microsecond
	// slowProbeMoves is when the trial of a slow bot ends.
	slowProbeMoves = 8
	// longestProbe ends the trial of a bot that thinks for as long as it is let.
	longestProbe = 3 * time.Second
)

// probe asks a bot for its lowest and highest levels' moves in some seeded games.
// A bot that fails is left to play as it is.
func probe(g game.Game, own bot.Bot) (found habit) {
	asItIs := habit{hasLevels: true}
	defer func() {
		if recover() != nil {
			found = asItIs
		}
	}()
	ctx, cancel := context.WithTimeout(context.Background(), longestProbe)
	defer cancel()
	rng, variant := game.SeedOf(0).Rand(), g.Info().Variants[0].ID
	_, options, err := game.Configure(g, nil)
	var state game.State
	quickMoves := 0
	for n := 0; err == nil && n < probeMoves && (n < slowProbeMoves || 2*quickMoves > n); n++ {
		if state == nil || len(state.ToMove()) == 0 {
			if state, _, err = g.Start(variant, "", rng); err != nil || len(state.ToMove()) == 0 {
				return asItIs
			}
		}
		req := bot.Request{Situation: bot.SituationOf(variant, state, state.ToMove()[0]), Seed: game.SeedOf(uint64(n))}
		req.Options, req.Style = options, bot.Style{Level: bot.MinLevel, Personality: bot.Balanced}
		began := time.Now()
		low, lowErr := own.Move(ctx, req)
		if time.Since(began) < quickMove {
			quickMoves++
		}
		req.Level = bot.MaxLevel
		if high, highErr := own.Move(ctx, req); lowErr != nil || highErr != nil || ctx.Err() != nil || low.Move != high.Move {
			return asItIs
		}
		_, err = state.Apply(req.Seat, low.Move, rng)
	}
	if err != nil {
		return asItIs
	}
	return habit{quick: 2*quickMoves > probeMoves}
}

const (
	// ownChance is how often a playout follows the studio's bot.
	ownChance = 0.9
	ownTrust  = 0.003
	// ownWork is what a view and a move of the studio's bot count as.
	ownWork = 1
)

// An ownGuide has the studio's bot play out a search's games.
type ownGuide struct {
	ctx         context.Context
	bot         bot.Bot
	asked       bot.Situation
	personality string

	chances []float32
	work    int
}

func (g *ownGuide) Look(state game.State, seat int, legal game.Moves, rng *rand.Rand) {
	req := bot.Request{Situation: g.asked, Style: bot.Style{Level: bot.MaxLevel, Personality: g.personality}, Hurry: true}
	req.Seat, req.View, req.Legal = seat, state.View(seat), legal
	for i, bits := 0, rng.Uint64(); i < 8; i++ {
		req.Seed[i] = byte(bits >> (8 * i))
	}
	g.work += ownWork
	even := 1 / float32(len(legal.List))
	// Where the bot fails or leaves the list, all moves are alike.
	decision, err := g.bot.Move(g.ctx, req)
	chosen := slices.Index(legal.List, decision.Move)
	if err == nil && chosen >= 0 {
		even *= 1 - ownChance
	}
	g.chances = g.chances[:0]
	for range legal.List {
		g.chances = append(g.chances, even)
	}
	if err == nil && chosen >= 0 {
		g.chances[chosen] = float32(even) + ownChance
	}
}

func (g *ownGuide) Chances() []float32 { return g.chances }

func (g *ownGuide) Spent() int {
	work := g.work
	g.work = 0
	return work
}
