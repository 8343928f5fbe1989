package search_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"google.golang.org/protobuf/proto"

	"github.com/understudy-games/understudy/internal/general/search"
	"github.com/understudy-games/understudy/internal/general/testgames"
	"github.com/understudy-games/understudy/pkg/bot"
	"github.com/understudy-games/understudy/pkg/game"
)

func searchOf(t *testing.T, g game.Game, plan search.Plan, state game.State, seed uint64) *search.Search {
	t.Helper()
	variant := g.Info().Variants[0]
	s, err := search.New(g, search.NewGoal(g.Info(), variant), plan, bot.SituationOf(variant.ID, state, state.ToMove()[0]), game.SeedOf(seed).Rand())
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func best(t *testing.T, s *search.Search, work int) string {
	t.Helper()
	move, err := s.Best(t.Context(), s.Legal.List, work)
	if err != nil {
		t.Fatal(err)
	}
	return move
}

func after(t *testing.T, g game.Game, state game.State, move string) game.State {
	t.Helper()
	next, err := g.Load("two", state.Save())
	if err == nil {
		_, err = next.Apply(next.ToMove()[0], move, nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	return next
}

// Nine lines can be drawn in 362,880 orders, but lead to only a few thousand positions.
func TestLinesThatMeetAreSolvedOnce(t *testing.T) {
	g, winners := testgames.Boxes, map[string]int{}
	var winner func(game.State) int
	winner = func(state game.State) int {
		if outcome := state.Outcome(); outcome != nil {
			return outcome.Winners[0]
		}
		seat, key := state.ToMove()[0], string(state.Save())
		if _, known := winners[key]; !known {
			winners[key] = 1 - seat
			if slices.ContainsFunc(state.Legal(seat).List, func(move string) bool { return winner(after(t, g, state, move)) == seat }) {
				winners[key] = seat
			}
		}
		return winners[key]
	}
	for seed := range uint64(12) {
		rng := game.SeedOf(seed).Rand()
		state, _, _ := g.Start("two", "", rng)
		for range 15 {
			moves := state.Legal(state.ToMove()[0]).List
			state = after(t, g, state, moves[rng.IntN(len(moves))])
		}
		if move := best(t, searchOf(t, g, search.Plan{}, state, seed), 60_000); winner(after(t, g, state, move)) != winner(state) {
			t.Errorf("%s throws away the win in %v", move, state.View(0))
		}
	}
}

// suspicious believes that the other seat holds what it has bid, and doubts any bid.
type suspicious struct{ chances []float32 }

func (e *suspicious) Look(_ game.State, _ int, legal game.Moves, _ *rand.Rand) {
	e.chances = make([]float32, len(legal.List))
	e.chances[0] = 1
}
func (e *suspicious) Chances() []float32  { return e.chances }
func (*suspicious) Spent() int            { return 0 }
func (*suspicious) Values() search.Values { return search.Values{0.5, 0.5} }
func (*suspicious) Gain() float32         { return 0 }

func (*suspicious) Belief(state game.State, viewer int) float32 {
	if view := state.View(1 - viewer).(*testgames.LiarView); slices.Contains(view.GetCups()[1-viewer].GetDice(), view.GetFace()) {
		return 6
	}
	return 0
}

func TestDealsFollowTheGuidesBeliefs(t *testing.T) {
	g := testgames.Liar
	saved, _ := proto.Marshal(&testgames.LiarView{Cups: []*testgames.LiarCup{{Left: 1, Dice: []int32{2}}, {Left: 1, Dice: []int32{5}}}, Count: 1, Face: 5})
	state, err := g.Load("two", saved)
	if err != nil {
		t.Fatal(err)
	}
	for believes, want := range map[bool][2]float32{false: {0.6, 1}, true: {0, 0.25}} {
		plan := search.Plan{Guide: &suspicious{}, Method: search.Method{Judged: true, Believes: believes}}
		values, err := searchOf(t, g, plan, state, 1).Compare(t.Context(), []string{"doubt"}, 5000)
		if err != nil || values[0][0] < want[0] || values[0][0] > want[1] {
			t.Errorf("with beliefs %t, doubting is worth %v (%v)", believes, values, err)
		}
	}
}

// sealed is four in a row in which no move is shown. It counts the states that are loaded.
type sealed struct {
	game.Game
	loads *int
}

type sealedState struct{ game.State }

func (g sealed) Sample(variant string, viewer int, view proto.Message, rng *rand.Rand) (game.State, error) {
	state, err := g.Game.Sample(variant, viewer, view, rng)
	return sealedState{state}, err
}

func (g sealed) Load(variant string, data []byte) (game.State, error) {
	*g.loads++
	return g.Game.Load(variant, data)
}

func (s sealedState) Apply(seat int, move string, chance game.Chance) (game.Played, error) {
	played, err := s.State.Apply(seat, move, chance)
	played.Secret = true
	return played, err
}

// In a graph of states, the other seat would answer a move that it cannot see.
func TestASecretMoveGrowsNoGraph(t *testing.T) {
	g := sealed{testgames.FourInARow, new(0)}
	state, _, _ := g.Start("two", "", nil)
	if best(t, searchOf(t, g, search.Plan{}, state, 1), 2000); *g.loads > 0 {
		t.Errorf("it went back to %d saved states", *g.loads)
	}
}
