package general_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	"github.com/understudy-games/understudy/examples/durak/heuristic"
	"github.com/understudy-games/understudy/examples/durak/rules"
	"github.com/understudy-games/understudy/internal/catalog"
	"github.com/understudy-games/understudy/internal/general"
	"github.com/understudy-games/understudy/internal/general/model"
	"github.com/understudy-games/understudy/internal/general/portable"
	"github.com/understudy-games/understudy/internal/general/search"
	"github.com/understudy-games/understudy/internal/general/testgames"
	"github.com/understudy-games/understudy/pkg/bot"
	"github.com/understudy-games/understudy/pkg/game"
	"github.com/understudy-games/understudy/pkg/record"
)

// shippedDurak returns the bot that plays the seats in the Durak example.
func shippedDurak(t *testing.T) general.Bot {
	t.Helper()
	models, err := catalog.ReadFolder(rules.Game{}, os.DirFS("../../examples/durak/models"))
	if err != nil || len(models) != 2 {
		t.Fatalf("%d of Durak's two models suit its rules (%v)", len(models), err)
	}
	b := aroundHeuristic(t)
	for _, m := range models {
		if b, err = b.With(m); err != nil || m.Recipe == nil {
			t.Fatalf("the model for %s is not used (%v)", m.Variant, err)
		}
	}
	return b
}

// A change to the features that stored models depend on would leave this one playing at random.
func TestAStoredModelKeepsItsStrength(t *testing.T) {
	if s := standing(t, arenaOf(rules.Game{}, 0, 200), at(shippedDurak(t).AtEffort(0), 8), at(heuristic.Bot{}, 8)); s.Score.Low < 0.5 {
		t.Errorf("with no search, it takes %+v from the heuristic", s.Score)
	}
}

func TestAReviewWithAModelIsSteady(t *testing.T) {
	state, _, err := rules.Game{}.Start("two", "", game.SeedOf(1).Rand())
	if err != nil {
		t.Fatal(err)
	}
	s := bot.SituationOf("two", state, 0)
	var turns []bot.Turn
	for _, move := range s.Legal.List {
		turns = append(turns, bot.Turn{Situation: s, Move: move})
	}
	review, err := shippedDurak(t).AtEffort(0.2).Review(t.Context(), bot.Finished{Variant: "two", Turns: turns})
	if err != nil {
		t.Fatal(err)
	}
	for i, m := range review.Moves {
		if first := review.Moves[0].Chances[0]; math.Abs(m.Chances[0]-first) > 0.25 {
			t.Errorf("one opening card leaves a chance of %.2f, and %s one of %.2f", first, turns[i].Move, m.Chances[0])
		}
	}
}

// counted counts the states that are sampled.
type counted struct {
	game.Game
	samples int
}

func (c *counted) Sample(variant string, viewer int, view proto.Message, rng *rand.Rand) (game.State, error) {
	c.samples++
	return c.Game.Sample(variant, viewer, view, rng)
}

func TestASearchOfTheNextScoresEndsWhereLuckPlaysNoPart(t *testing.T) {
	g := &counted{Game: testgames.Liar}
	b, err := general.New(g).With(&model.Model{
		Game: "liar", RulesVersion: 1, Variant: "two", View: string(proto.MessageName(g.Info().View)), Net: model.NewNet(),
		Scoring: search.Scoring{Agreed: 1, Pairs: 1, Lead: 1, Leads: 1},
		Recipe:  &model.Recipe{Method: search.Method{Horizon: 1, Shortlist: 4}, Budget: 100_000},
	})
	state, _, startErr := g.Start("two", "", game.SeedOf(1).Rand())
	if err := errors.Join(err, startErr); err != nil {
		t.Fatal(err)
	}
	// No first bid costs a die.
	_, err = b.Move(t.Context(), bot.Request{Situation: bot.SituationOf("two", state, 0), Style: bot.Style{Level: 8}})
	if err != nil || g.samples > 200 {
		t.Errorf("it sampled %d states (%v)", g.samples, err)
	}
}

// The digests are those of one machine, which every other must match. They change
// with the search or the model; scripts/portable checks the arithmetic itself.
func TestEveryMachineMakesTheSameMoves(t *testing.T) {
	for _, c := range []struct {
		game   game.Game
		bot    general.Bot
		digest uint64
	}{
		{testgames.Kalah, general.New(testgames.Kalah), 0x263e7bb1399e4919},
		{testgames.Tricks, general.New(testgames.Tricks), 0xf9f10a5d070ec759},
		{rules.Game{}, shippedDurak(t), 0xad7db18ce5d3a40d},
	} {
		var moves []string
		a := arenaOf(c.game, 0, 2)
		a.Save = func(r record.Record) error {
			moves = append(moves, r.Moves...)
			return nil
		}
		standing(t, a, at(c.bot.AtEffort(0.02), 8), at(c.bot.AtEffort(0.02), 7))
		if digest := portable.Hash(strings.Join(moves, ",")); digest != c.digest {
			t.Errorf("in %s the moves have the digest %#x: %q", c.game.Info().ID, digest, moves)
		}
	}
}
