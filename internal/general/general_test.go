package general_test

import (
	"context"
	"slices"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"github.com/understudy-games/understudy/examples/durak/heuristic"
	"github.com/understudy-games/understudy/examples/durak/rules"
	"github.com/understudy-games/understudy/internal/general"
	"github.com/understudy-games/understudy/internal/general/testgames"
	"github.com/understudy-games/understudy/internal/toybot"
	"github.com/understudy-games/understudy/internal/toygame"
	"github.com/understudy-games/understudy/pkg/arena"
	"github.com/understudy-games/understudy/pkg/bot"
	"github.com/understudy-games/understudy/pkg/bot/bottest"
	"github.com/understudy-games/understudy/pkg/game"
)

func at(b bot.Bot, level int) arena.Player {
	return arena.Player{Name: strconv.Itoa(level), Bot: b, Style: bot.Style{Level: level, Personality: bot.Balanced}}
}

func arenaOf(g game.Game, variant, games int) arena.Arena {
	return arena.Arena{Game: g, Variant: g.Info().Variants[variant], Games: games, Seed: game.SeedOf(1)}
}

func standing(t *testing.T, a arena.Arena, players ...arena.Player) arena.Standing {
	t.Helper()
	result, err := a.Match(t.Context(), players)
	if err != nil {
		t.Fatal(err)
	}
	return result.Standings[0]
}

func aroundHeuristic(t *testing.T) general.Bot {
	t.Helper()
	b, lacking := general.Around(rules.Game{}, heuristic.Bot{})
	if !lacking || !b.BuildsOnOwn() {
		t.Fatal("the heuristic is not taken for a simple bot")
	}
	return b
}

func TestConformance(t *testing.T) {
	for _, g := range testgames.All() {
		t.Run(g.Info().ID, func(t *testing.T) { bottest.Run(t, g, general.New(g).AtEffort(0.03)) })
	}
	t.Run("around a simple bot", func(t *testing.T) { bottest.Run(t, rules.Game{}, aroundHeuristic(t).AtEffort(0.03)) })
}

func TestItFindsOutThatLowScoresWin(t *testing.T) {
	g := testgames.Tricks
	if s := standing(t, arenaOf(g, 0, 300), at(general.New(g).AtEffort(0.02), 8), at(bot.Random{}, 8)); s.Score.Low < 0.4 {
		t.Errorf("its share against two random players is %+v", s.Score)
	}
}

func TestItPlaysNotToBeLastUnderAMatchsOptions(t *testing.T) {
	a := arenaOf(rules.Game{}, 1, 45)
	a.Options = game.Options{"deck": "24", "transfer": "true"}
	if s := standing(t, a, at(general.New(a.Game).AtEffort(0.01), 8), at(bot.Random{}, 8)); s.Last.High > 1.0/3 {
		t.Errorf("among three seats it is last in %+v of the games", s.Last)
	}
}

// fourInARow returns the situation after some moves, each a digit.
func fourInARow(t *testing.T, moves string) bot.Situation {
	t.Helper()
	state, _, err := testgames.FourInARow.Start("two", "", nil)
	for i := 0; err == nil && i < len(moves); i++ {
		_, err = state.Apply(i%2, moves[i:i+1], nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	return bot.SituationOf("two", state, len(moves)%2)
}

func TestItProvesShortWinsAndLosses(t *testing.T) {
	for moves, want := range map[string][]string{"121212": {"1"}, "12121": {"1"}, "3344": {"2", "5"}} {
		for seed := range uint64(3) {
			req := bot.Request{Situation: fourInARow(t, moves), Style: bot.Style{Level: 8}, Seed: game.SeedOf(seed)}
			if d, err := general.New(testgames.FourInARow).AtEffort(0.3).Move(t.Context(), req); err != nil || !slices.Contains(want, d.Move) {
				t.Errorf("after %s it plays %q (%v), not one of %q", moves, d.Move, err, want)
			}
		}
	}
}

func TestAReviewNamesTheWinThatWasMissed(t *testing.T) {
	turns := []bot.Turn{{Situation: fourInARow(t, "121212"), Move: "7"}, {Situation: fourInARow(t, "1212127"), Move: "2"}}
	review, err := general.New(testgames.FourInARow).Review(t.Context(), bot.Finished{Variant: "two", Turns: turns})
	if err != nil {
		t.Fatal(err)
	}
	if m := review.Moves[0]; m.Better != "1" || m.Loss < 0.5 || m.Chances[0] > 0.3 {
		t.Errorf("the missed win is reviewed as %+v", m)
	}
	if m := review.Moves[1]; m.Better != "" || m.Chances[1] < 0.8 {
		t.Errorf("the winning move is reviewed as %+v", m)
	}
}

func TestHigherLevelsBeatLowerOnes(t *testing.T) {
	b := general.New(testgames.Dice).AtEffort(0.2)
	for _, level := range []int{3, 6} {
		if s := standing(t, arenaOf(testgames.Dice, 0, 100), at(b, level), at(b, level-2)); s.Score.Low < 0.5 {
			t.Errorf("level %d takes %+v from level %d", level, s.Score, level-2)
		}
	}
}

func TestAStandInIsAboutAsGoodAsItsOwner(t *testing.T) {
	b := general.New(testgames.Dice).AtEffort(0.5)
	a := arenaOf(testgames.Dice, 0, 40)
	a.StandIn = b
	results, err := a.StandIns(t.Context(), []arena.Player{at(bot.Random{}, 8), at(b, 3), at(b, 5)})
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []float64{1, 3, 5} {
		if got := results[i].MeanLevel; got < want-1 || got > want+1.5 { // The top levels lie close together.
			t.Errorf("the stand-ins of an owner of level %v have a mean level of %.1f", want, got)
		}
	}
}

func TestASimpleBotIsLevelFiveWithSearchAbove(t *testing.T) {
	b, a := aroundHeuristic(t), arenaOf(rules.Game{}, 0, 100)
	a.Options = game.Options{"deck": "24"}
	own := at(heuristic.Bot{}, 8)
	if s := standing(t, a, at(b, 5), own); s.Score.Value != 0.5 {
		t.Errorf("level 5 takes %+v from the bot itself", s.Score)
	}
	if s := standing(t, a, at(b, 2), own); s.Score.High > 0.5 {
		t.Errorf("level 2 takes %+v from the bot itself", s.Score)
	}
	if s := standing(t, a, at(b.AtEffort(0.02), 8), own); s.Score.Low < 0.5 {
		t.Errorf("search takes only %+v from the bot itself", s.Score)
	}
}

// levelled has levels of its own, and nothing else.
type levelled struct{ bot.Bot }

// slow takes too long to play out games with.
type slow struct{ bot.Random }

func (b slow) Move(ctx context.Context, req bot.Request) (bot.Decision, error) {
	time.Sleep(10 * time.Millisecond)
	return b.Random.Move(ctx, req)
}

func TestOtherBotsKeepTheirOwnWays(t *testing.T) {
	g := toygame.Game{}
	if _, lacking := general.Around(g, toybot.New()); lacking {
		t.Error("a whole bot is wrapped")
	}
	synctest.Test(t, func(t *testing.T) {
		if b, _ := general.Around(g, slow{}); b.BuildsOnOwn() {
			t.Error("a slow bot is used for playouts")
		}
	})
	b, _ := general.Around(g, levelled{toybot.New()})
	a := arenaOf(g, 0, 20)
	for level := bot.MinLevel; level <= bot.MaxLevel; level++ {
		wrapped, bare := standing(t, a, at(b, level), at(b, 4)), standing(t, a, at(toybot.New(), level), at(toybot.New(), 4))
		if wrapped.Score != bare.Score || wrapped.Margin != bare.Margin {
			t.Errorf("a bot's own level %d plays differently inside the general bot", level)
		}
	}
	bottest.Run(t, g, b.AtEffort(0.03))
}
