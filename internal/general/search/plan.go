package search

import (
	"math/rand/v2"

	"github.com/understudy-games/understudy/pkg/game"
)

// A Guide suggests moves. It serves one search at a time.
type Guide interface {
	// Look shows the guide a decision, which the other methods then speak of.
	Look(state game.State, seat int, legal game.Moves, rng *rand.Rand)
	// Chances returns how likely a good player is to make each move. The next
	// call may overwrite them.
	Chances() []float32
	// Spent returns the work that the guide did since the last call.
	Spent() int
}

// An Expert is a guide that also knows how a game stands.
type Expert interface {
	Guide
	// Values returns what the seats may expect.
	Values() Values
	// Gain returns how much the lead of the seat to move will soon grow. Values comes first.
	Gain() float32
	// Belief returns the log of how well the other seats' secrets in a state go
	// with their moves so far. It ends what Look began.
	Belief(state game.State, viewer int) float32
}

// A Plan says how to search. Its zero value is the plain search, which knows only the rules.
type Plan struct {
	// Guide may be nil. It must be an [Expert] if the method is judged or believes.
	Guide Guide
	Method
}

// A Method is the part of a plan that a model keeps.
type Method struct {
	// Judged ends simulations early with the guide's values.
	Judged bool `json:"judged,omitempty"`
	// Reach is the share of a judged value that comes from playing on to the next
	// decision, and so on from there.
	Reach float32 `json:"reach,omitempty"`
	// Greed is what the seat's lead in the scores, with its next gains, adds to a judged value.
	Greed float32 `json:"greed,omitempty"`
	// Flat grows no graph, even where nothing is hidden.
	Flat bool `json:"flat,omitempty"`
	// Believes favours the deals that go with the others' moves.
	Believes bool `json:"believes,omitempty"`
	// Trust is the value that a move must gain to make up for being e times less
	// likely in the guide's eyes.
	Trust float32 `json:"trust,omitempty"`
	// Bold adds no trust while there are few simulations, so that a small effort
	// leaves the guide's favourites as often as a large one does.
	Bold bool `json:"-"`
	// Horizon, if set, ends plain playouts after so many moves with the scores so far.
	Horizon int `json:"horizon,omitempty"`
	// Reload copies a sampled state by saving it, where that is quicker than
	// sampling it again.
	Reload bool `json:"reload,omitempty"`
	// Shortlist, if set, is how many of the guide's favourites are tried where parts are
	// hidden. At 1, the guide alone chooses in any game.
	Shortlist int `json:"shortlist,omitempty"`
}

// Sound reports whether the method's numbers are in range.
func (m Method) Sound() bool {
	return min(m.Horizon, m.Shortlist) >= 0 && min(m.Reach, m.Greed, m.Trust) >= 0 && max(m.Reach, m.Greed, m.Trust) <= 1
}
