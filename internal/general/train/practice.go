package train

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/understudy-games/understudy/internal/general/feature"
	"github.com/understudy-games/understudy/internal/general/model"
	"github.com/understudy-games/understudy/internal/general/portable"
	"github.com/understudy-games/understudy/internal/general/search"
	"github.com/understudy-games/understudy/pkg/game"
)

// A learner plays a model against itself and improves it.
type learner struct {
	rules   game.Game
	variant game.Variant
	model   *model.Model
	goal    search.Goal
	// open says that the game has neither chance nor secrets.
	open bool
	regime
	reckoner
	// pace scales the steps. It falls from 1 towards 0 over a training.
	pace float32
	// readings is how often each lesson is learned. Batches are smaller by as much.
	readings int
	rng      *rand.Rand

	guide, ahead *model.Guide
	choice       model.Choice
	// lessons are the decisions since the last update, whose features lie in the store.
	lessons []lesson
	store   []feature.Feature
	// foretells sums up how well the lead halfway through a game goes with its result.
	foretells correlation
}

// A lesson is a decision, with what came of it.
type lesson struct {
	model.Decision
	// expected is the net's forecast at the time, and target a better one.
	expected, target model.Forecast
	// lead is the seat's lead in the scores so far.
	lead float32

	// taken is the move that was made, and chance how likely it was.
	taken  int
	chance float32
	// wanted, if set, holds the chances to learn. Otherwise they are learned from
	// how much better than expected the game went.
	wanted []float32
	// best and chosen are the values after the best move and the one taken, in an open game.
	best, chosen search.Values
}

// longestGame is the number of moves after which a game counts as a draw.
const longestGame = 3000

var errNoMove = errors.New("the game lists no move for a seat that is to move")

// playOut plays a new game with a function that chooses each move. It may be left unfinished.
func playOut(rules game.Game, variant string, mostMoves int, rng *rand.Rand, dice game.Chance, choose func(game.State, int, game.Moves) (string, error)) (game.State, error) {
	state, _, err := rules.Start(variant, "", rng)
	if err != nil {
		return nil, fmt.Errorf("start a game: %w", err)
	}
	for n, toMove := 0, state.ToMove(); len(toMove) > 0 && n < mostMoves; n, toMove = n+1, state.ToMove() {
		legal := state.Legal(toMove[0])
		if len(legal.List) == 0 {
			return nil, errNoMove
		}
		move, err := choose(state, toMove[0], legal)
		if err != nil {
			return nil, err
		}
		if _, err := state.Apply(toMove[0], move, dice); err != nil {
			return nil, fmt.Errorf("the game refuses the move %s: %w", game.Quote(move), err)
		}
	}
	return state, nil
}

// note starts a lesson from the decision that the guide has read.
func (l *learner) note() (*lesson, []float32) {
	chances := l.guide.Chances()
	keep := func(features []feature.Feature) []feature.Feature {
		l.store = append(l.store, features...)
		return l.store[len(l.store)-len(features):]
	}
	d := l.guide.Decision
	d.View, d.Moves, d.Ends = keep(d.View), keep(d.Moves), slices.Clone(d.Ends)
	l.lessons = append(l.lessons, lesson{Decision: d})
	return &l.lessons[len(l.lessons)-1], chances
}

// play adds the lessons of one game of self-play.
func (l *learner) play() error {
	first := len(l.lessons)
	state, err := playOut(l.rules, l.variant.ID, longestGame, l.rng, l.rng, func(state game.State, seat int, legal game.Moves) (string, error) {
		if len(legal.List) == 1 {
			return legal.List[0], nil
		}
		if l.reckons && l.rng.Float32() < reckoned {
			if err := l.reckon(state, seat); err != nil {
				return "", err
			}
		}
		l.guide.Look(state, seat, legal, nil)
		next, chances := l.note()
		if l.open {
			err := l.lookAhead(next, state, legal.List, chances)
			return legal.List[next.taken], err
		}
		next.expected, next.lead = l.model.Net.Forecast(&next.Decision), l.goal.Lead(game.StandingsOf(state).Scores, seat)
		next.taken = portable.Pick(chances, l.rng.Float32())
		next.chance = chances[next.taken]
		return legal.List[next.taken], nil
	})
	if err != nil {
		return err
	}
	l.model.Games++
	l.noteScores(state.Outcome())
	if l.open {
		settleOpen(l.lessons[first:], l.goal.Values(state.Outcome()))
	} else {
		l.settle(l.lessons[first:], state)
	}
	return nil
}

// noteScores follows the size of leads, which grow as play improves.
func (l *learner) noteScores(outcome *game.Outcome) {
	l.goal.Note(outcome)
	if s := &l.goal.Scoring; s.Leads >= 2000 {
		s.Lead, s.Leads = s.Lead/2, s.Leads/2
	}
	l.model.Scoring = l.goal.Scoring
}
