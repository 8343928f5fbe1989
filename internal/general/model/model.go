// Package model holds what the general bot has learned of one game: the nets, how
// to search with them, and the file that keeps both.
package model

import (
	"fmt"
	"maps"
	"math/rand/v2"

	"google.golang.org/protobuf/proto"

	"github.com/understudy-games/understudy/internal/general/feature"
	"github.com/understudy-games/understudy/internal/general/search"
	"github.com/understudy-games/understudy/pkg/game"
)

// A Model is for one variant of a game, under one set of options.
type Model struct {
	Game         string       `json:"game"`
	RulesVersion int          `json:"rulesVersion"`
	Variant      string       `json:"variant"`
	Options      game.Options `json:"options,omitempty"`
	// View is the full name of the view's message.
	View string `json:"view"`

	// Seconds and Games say how much training went into it.
	Seconds float64 `json:"seconds"`
	Games   int     `json:"games"`
	// Unfinished is, in a checkpoint, the seconds spent on the training at hand.
	Unfinished float64 `json:"unfinished,omitempty"`
	// Recipe is nil if the model did not beat the untrained bot, and is then not used.
	Recipe *Recipe `json:"recipe,omitempty"`
	// BeatsOwn says that it also beat the search around the studio's own bot.
	BeatsOwn bool `json:"beatsOwn,omitempty"`

	// Foresight is how well the scores halfway through a game foretell its result, from 0 to 1.
	Foresight float32 `json:"foresight,omitempty"`
	// Insight is how well it tells a seat's true secrets from sampled ones, as the gain in the Brier score.
	Insight float32 `json:"insight,omitempty"`

	Layout  feature.Layout `json:"layout"`
	Scoring search.Scoring `json:"scoring"`
	Net     *Net           `json:"-"`
}

// A Recipe says how to search with a model.
type Recipe struct {
	search.Method
	// Budget is the work of the top level.
	Budget int `json:"budget"`
}

// Check says why a model cannot be for a game, if it cannot.
func (m *Model) Check(g game.Game) error {
	info := g.Info()
	switch view := string(info.View.ProtoReflect().Descriptor().FullName()); {
	case m.Game != info.ID:
		return fmt.Errorf("the model is for the game %s, not %s", game.Quote(m.Game), info.ID)
	case m.RulesVersion != info.RulesVersion:
		return fmt.Errorf("the model is for version %d of the rules of %s, and these are version %d; train it again", m.RulesVersion, info.ID, info.RulesVersion)
	case m.View != view:
		return fmt.Errorf("the model is for a game whose view is %s, not %s; train it again", game.Quote(m.View), view)
	}
	if _, err := info.Variant(m.Variant); err != nil {
		return fmt.Errorf("the model's variant: %w", err)
	}
	if _, err := info.CheckOptions(m.Options); err != nil {
		return fmt.Errorf("the model's options: %w", err)
	}
	return nil
}

// IsFor reports whether the model was trained for a variant under these options,
// which are complete. An option that the game has gained since counts as its default.
func (m *Model) IsFor(info game.Info, variant string, options game.Options) bool {
	trained, err := info.CheckOptions(m.Options)
	return err == nil && m.Variant == variant && maps.Equal(trained, options)
}

// A Guide shows a search what a net thinks. It is not safe for concurrent use.
type Guide struct {
	net      *Net
	reader   *feature.Reader
	legal    game.Moves
	choice   Choice
	belief   Belief
	forecast Forecast
	// Decision holds the features that the last calls made.
	Decision
	// rows counts the features that were summed.
	rows int
}

// NewGuide returns a guide that reads views by a schema of the net's layout.
func NewGuide(net *Net, schema *feature.Schema, seats int) *Guide {
	return &Guide{net: net, reader: schema.NewReader(), Decision: Decision{Seats: seats}}
}

// rowsPerWork is how many features take about as long as a move of the rules.
const rowsPerWork = 40

// Look is that of [search.Guide].
func (g *Guide) Look(state game.State, seat int, legal game.Moves, _ *rand.Rand) {
	g.Read(state.View(seat), seat, legal)
}

// Read is [Guide.Look] for a view.
func (g *Guide) Read(view proto.Message, seat int, legal game.Moves) {
	g.reader.Read(view, seat)
	g.Seat, g.legal, g.View = seat, legal, g.reader.Offers(g.reader.View(g.View[:0]), legal.List)
	g.rows += 2*rowsPerWork + len(g.View)
}

// Chances is that of [search.Guide].
func (g *Guide) Chances() []float32 {
	g.Moves, g.Ends = g.Moves[:0], g.Ends[:0]
	for i := range g.legal.List {
		g.Moves = g.reader.Move(g.Moves, g.legal, i)
		g.Ends = append(g.Ends, len(g.Moves))
	}
	g.rows += len(g.View) + 2*len(g.Moves)
	g.net.Choose(&g.Decision, &g.choice)
	return g.choice.Chances
}

// Belief is that of [search.Expert].
func (g *Guide) Belief(state game.State, viewer int) (weight float32) {
	for seat := range g.Seats {
		if seat != viewer {
			weight += g.Weigh(state.View(seat), seat, &g.belief)
		}
	}
	return weight
}

// Weigh reads a seat's view into a belief, and returns what [Net.Weigh] does.
func (g *Guide) Weigh(view proto.Message, seat int, b *Belief) float32 {
	g.reader.Read(view, seat)
	b.View = g.reader.View(b.View[:0])
	g.rows += 2 * (rowsPerWork + len(b.View))
	return g.net.Weigh(b)
}

// Values is that of [search.Expert].
func (g *Guide) Values() search.Values {
	g.rows += len(g.View)
	g.forecast = g.net.Forecast(&g.Decision)
	return g.forecast.Values
}

// Gain is that of [search.Expert].
func (g *Guide) Gain() float32 { return g.forecast.Gain }

// Spent is that of [search.Guide].
func (g *Guide) Spent() int {
	work := g.rows / rowsPerWork
	g.rows %= rowsPerWork
	return work
}
