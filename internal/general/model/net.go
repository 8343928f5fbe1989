package model

import (
	"github.com/understudy-games/understudy/internal/general/feature"
	"github.com/understudy-games/understudy/internal/general/portable"
	"github.com/understudy-games/understudy/internal/general/search"
)

// A Net is three small nets of one hidden layer. One values a view for each seat, one
// says how likely each move is to be the right one, and one weighs guesses at secrets.
type Net struct {
	// value and context take the features of a view, and move those of a move.
	value, context, move table
	// belief takes the features of the view of a seat that is not to move.
	belief table
	heads  [heads]row
}

// The rows of the last layers. A seat's value has one head by its distance from
// the viewer and one by its number, since hands are read from the viewer on while
// the pieces on a board keep their colours.
const (
	byDistance = 0
	bySeat     = search.MostSeats
	gainHead   = 2 * search.MostSeats
	moveHead   = gainHead + 1
	beliefHead = moveHead + 1
	heads      = beliefHead + 1
)

// NewNet returns a net that knows nothing.
func NewNet() *Net {
	n := &Net{value: newTable(), context: newTable(), move: newTable(), belief: newTable()}
	for i := range n.heads {
		n.heads[i] = row{weights: scatter(uint64(i), 0.18), key: uint32(i), seen: 1}
	}
	return n
}

// A Decision is a seat's view and moves, as features.
type Decision struct {
	Seat, Seats int
	View        []feature.Feature
	// Moves holds the features of all moves, and Ends where those of each end.
	Moves []feature.Feature
	Ends  []int
}

func (d *Decision) move(i int) []feature.Feature {
	if i == 0 {
		return d.Moves[:d.Ends[0]]
	}
	return d.Moves[d.Ends[i-1]:d.Ends[i]]
}

// A Forecast is what a net expects from a view.
type Forecast struct {
	Values search.Values
	// Gain is how much the viewer's lead will soon grow.
	Gain float32
}

func (n *Net) forecast(d *Decision, hidden *vector) (f Forecast) {
	n.value.sum(hidden, d.View)
	hidden.activate()
	for seat := range d.Seats {
		distance := (seat - d.Seat + d.Seats) % d.Seats
		f.Values[seat] = portable.Logistic(hidden.dot(&n.heads[byDistance+distance].weights) + hidden.dot(&n.heads[bySeat+seat].weights))
	}
	f.Gain = hidden.dot(&n.heads[gainHead].weights)
	return f
}

// Forecast values a decision's view.
func (n *Net) Forecast(d *Decision) Forecast { return n.forecast(d, &vector{}) }

// A Choice holds the chance of each move of a decision. It can be used again.
type Choice struct {
	Chances []float32
	context vector
	moves   []vector
}

// fit weighs the product of a view and a move, which lets each move heed its own
// parts of the view. Hidden units that all moves share are slow to learn that.
const fit = 0.2

func (c *Choice) hidden(hidden *vector, i int) {
	*hidden = c.context
	hidden.add(&c.moves[i], 1)
	hidden.activate()
}

// Choose fills in the chances of a decision's moves.
func (n *Net) Choose(d *Decision, c *Choice) {
	var hidden vector
	c.Chances, c.context, c.moves = c.Chances[:0], vector{}, c.moves[:0]
	n.context.sum(&c.context, d.View)
	for i := range d.Ends {
		c.moves = append(c.moves, vector{})
		n.move.sum(&c.moves[i], d.move(i))
		c.hidden(&hidden, i)
		c.Chances = append(c.Chances, hidden.dot(&n.heads[moveHead].weights)+float32(fit*c.context.dot(&c.moves[i])))
	}
	portable.Softmax(c.Chances)
}

// The sizes of the first steps of each part.
const valueRate, contextRate, moveRate, headRate = 0.25, 0.12, 0.05, 0.02

// LearnForecast moves a view's forecast towards a target. Pace scales the step.
func (n *Net) LearnForecast(d *Decision, target Forecast, pace float32) {
	var hidden, gradient vector
	f := n.forecast(d, &hidden)
	teach := func(head int, miss float32) {
		gradient.add(&n.heads[head].weights, miss)
		n.heads[head].learn(&hidden, miss, pace*headRate)
	}
	for seat := range d.Seats {
		miss := target.Values[seat] - f.Values[seat]
		teach(byDistance+(seat-d.Seat+d.Seats)%d.Seats, miss)
		teach(bySeat+seat, miss)
	}
	teach(gainHead, min(max(target.Gain-f.Gain, -1), 1)/4)
	gradient.through(&hidden)
	// The more features a view has, the less each may change.
	n.value.learn(d.View, &gradient, pace*valueRate/portable.Sqrt(float32(len(d.View))), 0.02)
}

// LearnChoice makes each move more likely by its push, after [Net.Choose] has filled c.
func (n *Net) LearnChoice(d *Decision, c *Choice, pushes []float32, pace float32) {
	var context, head, hidden vector
	for i, push := range pushes {
		if push == 0 {
			continue
		}
		var gradient vector
		c.hidden(&hidden, i)
		gradient.add(&n.heads[moveHead].weights, push)
		gradient.through(&hidden)
		context.add(&gradient, 1)
		context.add(&c.moves[i], fit*push)
		gradient.add(&c.context, fit*push)
		n.move.learn(d.move(i), &gradient, pace*moveRate, 0.1)
		head.add(&hidden, push)
	}
	n.heads[moveHead].learn(&head, 1, pace*headRate)
	n.context.learn(d.View, &context, pace*contextRate/portable.Sqrt(float32(len(d.View))), 0.02)
}

// A Belief is how well one seat's secrets go with what it has done. It can be used again.
type Belief struct {
	View   []feature.Feature
	hidden vector
}

// Weigh returns the log of a belief's weight, up to a constant for all that is public.
func (n *Net) Weigh(b *Belief) float32 {
	b.hidden = vector{}
	n.belief.sum(&b.hidden, b.View)
	b.hidden.activate()
	return b.hidden.dot(&n.heads[beliefHead].weights)
}

// LearnBelief adds to a belief's weight by a push, after [Net.Weigh].
func (n *Net) LearnBelief(b *Belief, push, pace float32) {
	var gradient vector
	gradient.add(&n.heads[beliefHead].weights, push)
	gradient.through(&b.hidden)
	n.heads[beliefHead].learn(&b.hidden, push, pace*headRate)
	n.belief.learn(b.View, &gradient, pace*valueRate/portable.Sqrt(float32(len(b.View))), 0.02)
}
