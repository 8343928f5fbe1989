package feature_test

import (
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/understudy-games/understudy/internal/general/feature"
	"github.com/understudy-games/understudy/internal/general/portable"
	"github.com/understudy-games/understudy/internal/general/testgames"
	"github.com/understudy-games/understudy/pkg/game"
	"github.com/understudy-games/understudy/pkg/game/battleship"
	"github.com/understudy-games/understudy/pkg/game/jackal"
	"github.com/understudy-games/understudy/pkg/game/laska"
)

func layoutOf(t *testing.T, g game.Game, variant string, ignored ...string) feature.Layout {
	t.Helper()
	rng := game.SeedOf(1).Rand()
	v, _ := g.Info().Variant(variant)
	var sightings []feature.Sighting
	for len(sightings) < 800 {
		state, _, err := g.Start(variant, "", rng)
		for err == nil && state.Outcome() == nil {
			seat := state.ToMove()[0]
			moves := state.Legal(seat).List
			s := feature.Sighting{Seat: seat, Move: moves[rng.IntN(len(moves))], Before: state.View(seat)}
			_, err = state.Apply(seat, s.Move, rng)
			s.After = state.View(seat)
			sightings = append(sightings, s)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return feature.Infer(g.Info().View, v.Seats, false, sightings, ignored)
}

func TestRandomGamesShowGridsAndTheNamesOfTheirCells(t *testing.T) {
	if b := layoutOf(t, testgames.FourInARow, "two")["1"].Board; b.Width != 7 || len(b.Symbols) != 3 || b.Naming != nil {
		t.Errorf("four in a row has the board %+v", b)
	}
	if b := layoutOf(t, battleship.Game{}, "classic")["2.4"].Board; b.Width != 10 || *b.Naming != (feature.Naming{LetterIsRow: true, FirstNumber: 1, Owner: 1}) {
		t.Errorf("Battleship has the board %+v, named %+v", b, b.Naming)
	}
	if b := layoutOf(t, jackal.Game{}, "duel")["1"].Board; b.Width != 13 || *b.Naming != (feature.Naming{LastRowTop: true, FirstNumber: 1}) {
		t.Errorf("Jackal has the board %+v, named %+v", b, b.Naming)
	}
}

func TestRandomGamesShowThePlacesOfABoardThatIsNoGrid(t *testing.T) {
	b := layoutOf(t, laska.Game{}, "standard")["2"].Board
	for name, want := range map[string]int{"b2": 4, "c3": 8, "d4": 12, "f6": 20} {
		if place, ok := b.Places[uint32(portable.Hash(name))]; !ok || place != want {
			t.Errorf("%s is taken for place %d (%t), not %d", name, place, ok, want)
		}
	}
}

func TestFieldsAreIgnoredByNamesAsTyped(t *testing.T) {
	view := testgames.Tricks.Info().View
	names, err := feature.FindFields(view, []string{" Players.POINTS", "gone"})
	if err != nil {
		t.Fatal(err)
	}
	if layout := layoutOf(t, testgames.Tricks, "three", names...); layout["1.3"] != nil || layout["3"] != nil || !layout["1"].PerSeat || !layout["4"].Seat {
		t.Errorf("the layout is %v", layout)
	}
	for typed, cause := range map[string]string{"players.name": "choose from hand, held, points", "turn.x": "no fields of its own"} {
		if _, err := feature.FindFields(view, []string{typed}); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s gives %v", typed, err)
		}
	}
}

func TestAMoveMayNameACardByItsPlace(t *testing.T) {
	viewOf := func(hand ...string) *testgames.TricksPlayer { return &testgames.TricksPlayer{Hand: hand} }
	sightings := []feature.Sighting{{Before: viewOf("7H", "8H"), After: viewOf("7H")}, {Before: viewOf("9S"), After: viewOf()}}
	r := feature.NewSchema(viewOf(), feature.Infer(viewOf(), 2, false, sightings, nil), 2).NewReader()
	second := func(hand ...string) []feature.Feature {
		r.Read(viewOf(hand...), 0)
		r.View(nil)
		return r.Move(nil, game.Moves{List: []string{"play 1"}}, 0)
	}
	if usual := second("7H", "8H", "9S"); slices.Equal(usual, second("7H", "QS", "9S")) || !slices.Equal(usual, second("7H", "8H", "QS")) {
		t.Error("the move's features do not follow the card that it names")
	}
}

func TestAWordLooksItselfUpInAMap(t *testing.T) {
	view := testgames.Auction.Info().View
	r := feature.NewSchema(view, layoutOf(t, testgames.Auction, "three"), 3).NewReader()
	read := func(good string, tip int64) []feature.Feature {
		traders := []*testgames.AuctionTrader{{Tips: map[string]int64{good: tip}}, {}, {}}
		r.Read(&testgames.AuctionView{OnSale: &testgames.AuctionLot{Good: good}, Traders: traders}, 0)
		return r.View(nil)
	}
	// What sets a high tip for tea apart from a low one must in part do so for salt.
	if !slices.ContainsFunc(read("tea", 4), func(f feature.Feature) bool {
		return slices.Contains(read("salt", 4), f) && !slices.Contains(read("tea", 1), f)
	}) {
		t.Error("no feature gives the tip for the good on sale")
	}
}

func TestMapsAndRecursiveViewsReadTheSameEachTime(t *testing.T) {
	viewOf := func(gold float64) *structpb.Struct {
		view, _ := structpb.NewStruct(map[string]any{"gold": gold, "wood": 2, "hand": []any{"7H", "QS"}, "town": map[string]any{"walls": true}})
		return view
	}
	sightings := []feature.Sighting{{Before: viewOf(1), After: viewOf(2)}, {Before: viewOf(2), After: viewOf(3)}}
	r := feature.NewSchema(viewOf(0), feature.Infer(viewOf(0), 2, false, sightings, nil), 2).NewReader()
	read := func(gold float64) []feature.Feature {
		r.Read(viewOf(gold), 0)
		return r.View(nil)
	}
	for range 20 {
		if !slices.Equal(read(1), read(1)) || slices.Equal(read(1), read(2)) {
			t.Fatal("the features do not follow from the view")
		}
	}
}
