package train_test

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/understudy-games/understudy/internal/general"
	"github.com/understudy-games/understudy/internal/general/feature"
	"github.com/understudy-games/understudy/internal/general/model"
	"github.com/understudy-games/understudy/internal/general/search"
	"github.com/understudy-games/understudy/internal/general/testgames"
	"github.com/understudy-games/understudy/internal/general/train"
	"github.com/understudy-games/understudy/pkg/arena"
	"github.com/understudy-games/understudy/pkg/bot"
	"github.com/understudy-games/understudy/pkg/bot/bottest"
	"github.com/understudy-games/understudy/pkg/game"
	"github.com/understudy-games/understudy/pkg/record"
)

// jobOf returns a job whose clock moves on a millisecond each time it is read, so
// that it does the same on every machine.
func jobOf(g game.Game, readings int) train.Job {
	var now time.Duration
	return train.Job{
		Game: g, Variant: g.Info().Variants[0], Time: time.Duration(readings) * time.Millisecond, Seed: game.SeedOf(1),
		Clock:      func() time.Duration { now += time.Millisecond; return now },
		Progress:   func(string, time.Duration, string) {},
		Checkpoint: func(*model.Model) error { return nil },
	}
}

// practise runs a job until its races begin, and returns its last checkpoint.
func practise(t *testing.T, job train.Job) (last *model.Model) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	job.Checkpoint = func(m *model.Model) error { last = m; return nil }
	job.Progress = func(stage string, _ time.Duration, _ string) {
		if stage == "timing" {
			cancel()
		}
	}
	if _, err := train.Run(ctx, job); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	return last
}

func withRecipe(t *testing.T, g game.Game, m model.Model, r model.Recipe) general.Bot {
	t.Helper()
	m.Recipe = &r
	b, err := general.New(g).With(&m)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// alone has the net choose with no search, so that only what it learned counts.
var alone = model.Recipe{Method: search.Method{Judged: true, Shortlist: 1}, Budget: 1}

func top(b bot.Bot) arena.Player {
	return arena.Player{Bot: b, Style: bot.Style{Level: bot.MaxLevel, Personality: bot.Balanced}}
}

func shareAgainstRandom(t *testing.T, g game.Game, b bot.Bot) arena.Estimate {
	t.Helper()
	result, err := arena.Arena{Game: g, Variant: g.Info().Variants[0], Games: 150}.Match(t.Context(), []arena.Player{top(b), top(bot.Random{})})
	if err != nil {
		t.Fatal(err)
	}
	return result.Standings[0].Score
}

func TestSelfPlayTeachesUnlikeGames(t *testing.T) {
	for g, least := range map[game.Game]float64{testgames.FourInARow: 0.7, testgames.Liar: 0.7, testgames.Thanks: 0.5} {
		t.Run(g.Info().ID, func(t *testing.T) {
			m := practise(t, jobOf(g, 1600))
			if share := shareAgainstRandom(t, g, withRecipe(t, g, *m, alone)); share.Low < least {
				t.Errorf("after %d games it takes %+v from random players", m.Games, share)
			}
			for _, method := range []search.Method{
				{Judged: true, Reload: true}, {Judged: true, Reach: 0.9, Greed: 1, Flat: true, Believes: true}, {Horizon: 1, Shortlist: 4},
			} {
				bottest.Run(t, g, withRecipe(t, g, *m, model.Recipe{Method: method, Budget: 300}))
			}
		})
	}
}

func TestItLearnsWhatABidGivesAway(t *testing.T) {
	g := testgames.Liar
	m := practise(t, jobOf(g, 12_000))
	guide := model.NewGuide(m.Net, feature.NewSchema(g.Info().View, m.Layout, 2), 2)
	var honest, bluff float32
	for face := int32(1); face <= 6; face++ {
		weightOf := func(dice ...int32) float32 {
			slices.Sort(dice)
			view := &testgames.LiarView{Cups: []*testgames.LiarCup{{Left: 3, Dice: dice}, {Left: 3}}, Count: 2, Face: face, Turn: 1}
			return guide.Weigh(view, 0, &model.Belief{})
		}
		honest, bluff = honest+weightOf(face, face, 1+face%6)/6, bluff+weightOf(1+face%6, 1+(face+1)%6, 1+(face+2)%6)/6
	}
	if honest < bluff+1 || m.Insight < 0.01 {
		t.Errorf("a bidder with two of the face weighs %.2f, and one with none %.2f; the insight is %.3f", honest, bluff, m.Insight)
	}
}

// firstMove wins nothing, and is easy to recognise.
type firstMove struct{ bot.Random }

func (firstMove) Move(_ context.Context, req bot.Request) (bot.Decision, error) {
	return bot.Decision{Move: req.Legal.List[0]}, nil
}

func TestItStartsFromRecordsOrTheStudiosBot(t *testing.T) {
	g := testgames.Kalah
	recorded, taught := jobOf(g, 9000), jobOf(g, 9000)
	a := arena.Arena{Game: g, Variant: recorded.Variant, Games: 40, Opening: 2, Save: func(r record.Record) error {
		finished, err := r.Finished(g)
		recorded.Records = append(recorded.Records, finished)
		return err
	}}
	if _, err := a.Match(t.Context(), []arena.Player{top(firstMove{})}); err != nil {
		t.Fatal(err)
	}
	taught.Own = firstMove{}
	for name, job := range map[string]train.Job{"records": recorded, "bot": taught} {
		ctx, cancel := context.WithCancel(t.Context())
		var m *model.Model
		job.Checkpoint = func(last *model.Model) error { m = last; return nil }
		// It is stopped before self-play, which would soon find better moves.
		games := 0
		job.Progress = func(string, time.Duration, string) {
			if games++; games == 150 {
				cancel()
			}
		}
		if _, err := train.Run(ctx, job); !errors.Is(err, context.Canceled) {
			t.Fatal(err)
		}
		same, turns := 0, recorded.Records[0].Turns[2:]
		for _, turn := range turns {
			d, err := withRecipe(t, g, *m, alone).Move(t.Context(), bot.Request{Situation: turn.Situation, Style: top(nil).Style})
			if err == nil && d.Move == turn.Move {
				same++
			}
		}
		if 10*same < 8*len(turns) {
			t.Errorf("taught by %s, it makes %d of %d moves alike", name, same, len(turns))
		}
	}
}

func TestATrainingResumesWhereItWasInterrupted(t *testing.T) {
	first := practise(t, jobOf(testgames.Dice, 300))
	games, job := first.Games, jobOf(testgames.Dice, 300)
	job.From = first
	if again := practise(t, job); again.Games != games {
		t.Errorf("with its practice done, it went on from %d to %d games", games, again.Games)
	}
	job = jobOf(testgames.Dice, 900)
	job.From = first
	if longer := practise(t, job); longer.Games <= games {
		t.Errorf("with more time, it stayed at %d games", longer.Games)
	}
}

func TestAModelThatGainedNothingPlaysAsTheUntrainedBot(t *testing.T) {
	g := testgames.Liar
	result, err := train.Run(t.Context(), jobOf(g, 20))
	if err != nil || result.Untrained.Won() || result.Untrained.Games == 0 {
		t.Fatalf("a moment's training gives %+v (%v)", result.Untrained, err)
	}
	trained, err := general.New(g).With(result.Model)
	if err != nil {
		t.Fatal(err)
	}
	var moves [2][]string
	for i, b := range []general.Bot{trained, general.New(g)} {
		a := arena.Arena{Game: g, Variant: g.Info().Variants[0], Games: 4, Save: func(r record.Record) error {
			moves[i] = append(moves[i], r.Moves...)
			return nil
		}}
		if _, err := a.Match(t.Context(), []arena.Player{top(b.AtEffort(0.02))}); err != nil {
			t.Fatal(err)
		}
	}
	if !slices.Equal(moves[0], moves[1]) {
		t.Errorf("it plays %q, not %q", moves[0], moves[1])
	}
}
