package train

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/understudy-games/understudy/internal/general"
	"github.com/understudy-games/understudy/internal/general/model"
	"github.com/understudy-games/understudy/internal/general/search"
	"github.com/understudy-games/understudy/pkg/bot"
	"github.com/understudy-games/understudy/pkg/game"
)

// methods returns the ways of searching that may suit the game, the likeliest first.
func (t *trainer) methods() []search.Method {
	deep := search.Method{Judged: true, Shortlist: 12, Trust: 0.005}
	if _, remote := t.rules.(search.Remote); remote {
		return []search.Method{deep, {Judged: true, Shortlist: 1}}
	}
	if t.open {
		return []search.Method{deep}
	}
	played := deep
	played.Reach, played.Flat = 0.7, !t.study.hides
	played.Believes, played.Reload = t.model.Insight > leastInsight, t.study.hides && t.loadIsQuicker()
	if t.study.brief {
		played.Reach = 0.9
	}
	if t.study.long {
		played.Shortlist = 4
	}
	switch {
	case t.study.long && t.study.keepsScore:
		// Far from the end, the scores differ more between moves than the chances to win do.
		played.Greed = min(1, 2*t.model.Foresight)
		if t.study.scoresOften && t.study.hides {
			// The next scores alone are quick to try and need little trust, since luck is all their error.
			return []search.Method{{Horizon: 1, Trust: 0.00003, Reload: played.Reload}, played}
		}
	case !t.study.hides:
		return []search.Method{played, deep}
	}
	// Where moves give much away, a search finds bluffs that only its own net falls for.
	wary := played
	if wary.Trust = 0.03; t.model.Insight > bluffInsight {
		return []search.Method{wary, played}
	}
	return []search.Method{played, wary}
}

// bluffInsight is the insight above which a game is taken for one of bluff.
const bluffInsight = 0.05

// loadIsQuicker reports whether a state takes much less time to load than to sample.
func (t *trainer) loadIsQuicker() bool {
	const tries = 100
	var state game.State
	var err error
	began := t.Clock()
	for i := 0; i < tries && err == nil; i++ {
		state, err = t.rules.Sample(t.Variant.ID, t.study.midgame.Seat, t.study.midgame.Before, t.rng)
	}
	sampled := t.Clock()
	for i := 0; i < tries && err == nil; i++ {
		_, err = t.rules.Load(t.Variant.ID, state.Save())
	}
	return err == nil && 2*(t.Clock()-sampled) < sampled-began
}

const (
	// moveTime is what the top level should take for a decision.
	moveTime = 50 * time.Millisecond
	// probeBudget is the work with which a method is timed.
	probeBudget = 5000
	// mostBudget keeps a game of quick, early proofs from getting an endless budget.
	mostBudget = 200_000
	// leastDeals is how many deals a race aims for at least. Its bots think less to fit them in.
	leastDeals = 80
)

// raceEffort returns the part of their work that a race's bots get, if it has time
// for so many deals at the top level. More time buys effort and deals alike, so that
// a longer training can show a smaller gain.
func raceEffort(fullDeals float64) float64 {
	return min(1, fullDeals/max(leastDeals, 60*math.Sqrt(fullDeals)))
}

func (t *trainer) botWith(r *model.Recipe) (general.Bot, error) {
	m := *t.model
	m.Recipe = r
	return general.New(t.Game).With(&m)
}

// timed counts a bot's decisions and the time that they take.
type timed struct {
	bot.Bot
	clock func() time.Duration
	moves int
	total time.Duration
}

func (b *timed) Move(ctx context.Context, req bot.Request) (bot.Decision, error) {
	began := b.clock()
	decision, err := b.Bot.Move(ctx, req)
	b.moves, b.total = b.moves+1, b.total+b.clock()-began
	return decision, err
}

// measure has a bot play itself for a moment, and returns its mean time for a
// decision and for a game.
func (t *trainer) measure(ctx context.Context, b bot.Bot) (perMove, perGame time.Duration, err error) {
	watch, games := &timed{Bot: b, clock: t.Clock}, 0
	for ; games == 0 || watch.moves < 60 && games < 10; games++ {
		if _, err := t.playGame(ctx, t.Seed.Derive("timing", uint64(games)), func(int) bot.Bot { return watch }); err != nil {
			return 0, 0, err
		}
	}
	return max(1, watch.total/time.Duration(max(1, watch.moves))), watch.total / time.Duration(games), nil
}

// judge chooses how to search with the net, and then races that against the bots
// that it would replace, on deals that played no part in the choice.
func (t *trainer) judge(ctx context.Context) (Result, error) {
	var recipes []*model.Recipe
	var gameTime time.Duration
	for _, method := range t.methods() {
		t.report("timing", "")
		r := &model.Recipe{Method: method, Budget: probeBudget}
		b, err := t.botWith(r)
		if err != nil {
			return Result{}, err
		}
		perMove, perGame, err := t.measure(ctx, b)
		if err != nil {
			return Result{}, err
		}
		r.Budget = int(min(max(probeBudget*moveTime/perMove, probeBudget/25), mostBudget))
		recipes, gameTime = append(recipes, r), max(gameTime, perGame*moveTime/perMove)
	}
	// A training that is resumed late still gets whole races.
	left := max(t.Time-t.spent(), t.at(1-practised)/2)
	choosing := time.Duration(float64(left) * (chosen - practised) / (1 - practised))
	until := t.spent() + left
	best, err := t.choose(ctx, recipes, gameTime, choosing)
	if err != nil {
		return Result{}, err
	}
	return t.prove(ctx, best, gameTime, max(until-t.spent(), left/2))
}

// choose races each recipe against the untrained bot, on the same deals. Against
// each other, the one that searches more would know just what its opponent does.
func (t *trainer) choose(ctx context.Context, recipes []*model.Recipe, gameTime, allowed time.Duration) (*model.Recipe, error) {
	if len(recipes) == 1 {
		return recipes[0], nil
	}
	var best *model.Recipe
	var toBeat Race
	for _, recipe := range recipes {
		bold := *recipe
		bold.Bold = bold.Judged && !t.study.long
		race, err := t.race(ctx, "choosing a search", &bold, general.New(t.Game), gameTime, allowed/time.Duration(len(recipes)))
		if err != nil {
			return nil, err
		}
		// The likelier method stays unless its rival is surely the better.
		if best == nil || race.beats(toBeat) {
			best, toBeat = recipe, race
		}
	}
	return best, nil
}

// prove gives the model its recipe if that wins the races.
func (t *trainer) prove(ctx context.Context, r *model.Recipe, gameTime, allowed time.Duration) (result Result, err error) {
	result.Model = t.model
	if t.Own != nil {
		allowed /= 2
		around, _ := general.Around(t.Game, t.Own)
		race, err := t.race(ctx, "racing the game's own bot", r, around, gameTime, allowed)
		if err != nil {
			return result, err
		}
		result.Own = &race
	}
	if result.Untrained, err = t.race(ctx, "racing the untrained bot", r, general.New(t.Game), gameTime, allowed); err != nil {
		return result, err
	}
	if result.Untrained.Won() {
		t.model.Recipe, t.model.BeatsOwn = r, result.Own != nil && result.Own.Won()
	}
	return result, nil
}

// race plays a recipe against a bot for some time. A game at the top level takes gameTime.
func (t *trainer) race(ctx context.Context, stage string, r *model.Recipe, other general.Bot, gameTime, allowed time.Duration) (Race, error) {
	trained, err := t.botWith(r)
	if err != nil {
		return Race{}, err
	}
	effort := raceEffort(float64(allowed) / float64(max(1, gameTime*time.Duration(max(2, t.sides())))))
	c := &contest{trained: trained.AtEffort(effort), other: other.AtEffort(effort), Race: Race{Effort: effort}}
	seed := t.Seed.Derive(stage, uint64(t.model.Games))
	for until := t.spent() + allowed; c.Games == 0 || t.spent() < until; {
		if err := t.playDeal(ctx, c, seed.Derive("deal", uint64(c.Games))); err != nil {
			return Race{}, err
		}
		t.report(stage, fmt.Sprintf("%.0f%% in %d games", 100*c.Share.Value, c.Games))
	}
	return c.Race, nil
}
