package train

import (
	"slices"

	"github.com/understudy-games/understudy/internal/general/model"
	"github.com/understudy-games/understudy/internal/general/portable"
	"github.com/understudy-games/understudy/pkg/game"
)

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
