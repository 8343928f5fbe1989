package train

import (
	"errors"
	"fmt"
	"math"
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

// A regime says how moves are credited with what follows them.
type regime struct {
	// lambda is how much of a target comes from what happened later, rather than
	// from the net's next forecast.
	lambda float32
	// gains is the most that the scores so far count, where the result counts 1. They
	// count as far as they foretell the result, or else by leastForesight.
	gains, leastForesight float32
	// patience is what a gain in the scores keeps of its worth with each decision that it takes.
	patience float32
	// doubt draws the chances towards even ones. Unlike a bonus for variety, it brings
	// back a move that was given up too soon.
	doubt float32
}

func regimeOf(s study) regime {
	switch {
	case !s.long && s.keepsScore:
		// The scores make forecasts good. Crediting them too would teach it to bank points where it should take a risk.
		return regime{lambda: 0.7, doubt: 0.01}
	case !s.long:
		return regime{lambda: 0.9, doubt: 0.01}
	case s.scoresOften:
		return regime{lambda: 0.5, gains: 5, leastForesight: 0.5, patience: 0.6}
	}
	// The result of a long game says little of any one move, and doubtful moves make it longer still.
	return regime{lambda: 0.8, gains: 5, leastForesight: 0.3, patience: 0.95, doubt: 0.003}
}

// settle gives a game's lessons their targets by TD(λ), along each seat's own decisions.
func (l *learner) settle(lessons []lesson, end game.State) {
	result, scores := l.goal.Values(end.Outcome()), game.StandingsOf(end).Scores
	for seat := range l.variant.Seats {
		after, leadAfter := model.Forecast{Values: result}, l.goal.Lead(scores, seat)
		for i := range slices.Backward(lessons) {
			if at := &lessons[i]; at.Seat == seat {
				at.target = model.Forecast{Values: after.Values, Gain: leadAfter - at.lead + l.patience*after.Gain}
				for s := range after.Values {
					after.Values[s] = l.lambda*at.target.Values[s] + (1-l.lambda)*at.expected.Values[s]
				}
				after.Gain, leadAfter = l.lambda*at.target.Gain+(1-l.lambda)*at.expected.Gain, at.lead
			}
		}
	}
	if len(lessons) > 0 {
		halfway := &lessons[len(lessons)/2]
		l.foretells.add(halfway.lead, result[halfway.Seat])
	}
	if l.foretells.xx > 0 {
		l.model.Foresight = max(l.leastForesight, l.foretells.value()-0.1)
	}
}

// A correlation weighs recent pairs most.
type correlation struct{ n, x, y, xx, yy, xy float32 }

func (c *correlation) add(x, y float32) {
	const keep = 0.998
	*c = correlation{keep*c.n + 1, keep*c.x + x, keep*c.y + y, keep*c.xx + x*x, keep*c.yy + y*y, keep*c.xy + x*y}
}

func (c *correlation) value() float32 {
	return (c.n*c.xy - c.x*c.y) / portable.Sqrt(max(1e-6, (c.n*c.xx-c.x*c.x)*(c.n*c.yy-c.y*c.y)))
}

const (
	// batchLessons and batchFeatures end a batch, which is shuffled so that one
	// game's lessons do not all push the same way at once.
	batchLessons  = 1500
	batchFeatures = 1 << 20
	// clip stops a move's chance from changing much within one batch, as in PPO.
	clip = 0.25
	// variety weighs a bonus that keeps moves from being given up too soon.
	variety = 0.03
)

func (l *learner) full() bool {
	return len(l.lessons)*l.readings >= batchLessons || len(l.store) >= batchFeatures
}

// update learns the lessons and forgets them.
func (l *learner) update() {
	var values, gains float32 = 1e-9, 1e-9
	for i := range l.lessons {
		value, gain := l.lessons[i].surprise()
		values, gains = values+value*value, gains+gain*gain
	}
	n, gainWeight := float32(len(l.lessons)), l.gains*l.model.Foresight
	valueUnit, gainUnit := 1/portable.Sqrt(values/n), gainWeight/portable.Sqrt(gains/n)
	var pushes []float32
	for _, i := range l.rng.Perm(len(l.lessons) * l.readings) {
		at := &l.lessons[i%len(l.lessons)]
		l.model.Net.LearnForecast(&at.Decision, at.target, l.pace)
		l.model.Net.Choose(&at.Decision, &l.choice)
		value, gain := at.surprise()
		advantage := (value*valueUnit + gain*gainUnit) / portable.Sqrt(1+gainWeight*gainWeight)
		pushes = at.pushes(pushes[:0], l.choice.Chances, min(max(advantage, -4), 4), variety*l.pace, l.doubt)
		l.thin(pushes)
		l.model.Net.LearnChoice(&at.Decision, &l.choice, pushes, l.pace)
	}
	l.lessons, l.store = l.lessons[:0], l.store[:0]
}

// leastPush is the smallest push that is worth a step.
const leastPush = 0.002

// thin rounds small pushes up or down by lot. Leaving them all out would push the
// other moves one way, which among many moves outweighs what there is to learn.
func (l *learner) thin(pushes []float32) {
	lot := leastPush * l.rng.Float32()
	for i, push := range pushes {
		if portable.Abs(push) >= leastPush {
			continue
		}
		if pushes[i], lot = 0, lot-portable.Abs(push); lot < 0 {
			pushes[i], lot = float32(math.Copysign(leastPush, float64(push))), lot+leastPush
		}
	}
}

func (at *lesson) surprise() (value, gain float32) {
	return at.target.Values[at.Seat] - at.expected.Values[at.Seat], at.target.Gain - at.expected.Gain
}

// pushes appends the gradient for each move's preference.
func (at *lesson) pushes(pushes, chances []float32, advantage, bonus, doubt float32) []float32 {
	if at.wanted != nil {
		for i, chance := range chances {
			pushes = append(pushes, at.wanted[i]-chance)
		}
		return pushes
	}
	ratio := chances[at.taken] / at.chance
	if advantage > 0 && ratio > 1+clip || advantage < 0 && ratio < 1-clip {
		advantage = 0
	}
	var entropy float32
	for _, chance := range chances {
		entropy -= chance * portable.Log(chance+1e-9)
	}
	for _, chance := range chances {
		pushes = append(pushes, -chance*(advantage+bonus*(portable.Log(chance+1e-9)+entropy))+doubt*(1/float32(len(chances))-chance))
	}
	pushes[at.taken] += advantage
	return pushes
}
