// Package train teaches the general bot a game by self-play, and keeps what it
// learned only if that beats the untrained bot.
package train

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/understudy-games/understudy/internal/general/feature"
	"github.com/understudy-games/understudy/internal/general/model"
	"github.com/understudy-games/understudy/internal/general/search"
	"github.com/understudy-games/understudy/pkg/bot"
	"github.com/understudy-games/understudy/pkg/game"
)

// A Job is one training.
type Job struct {
	Game    game.Game
	Variant game.Variant
	// Options are complete, as from [game.Configure].
	Options game.Options
	// Time is how long the training takes by Clock, with its final races.
	Time time.Duration
	// Clock is [CPUTime], but for tests.
	Clock func() time.Duration
	Seed  game.Seed

	// From, if set, is a checkpoint to resume or a finished model to improve. Run changes it.
	From *model.Model
	// Own, if set, is the studio's quick bot, which a new model starts by imitating.
	Own bot.Bot
	// Records are games of the variant and options to learn from first.
	Records []bot.Finished
	// Ignored names fields of the view that a new model does not read.
	Ignored []string

	// Progress is told often what is being done, and how much of Time is spent.
	Progress func(stage string, spent time.Duration, note string)
	// Checkpoint is given the unfinished model now and then, and when the context ends.
	Checkpoint func(*model.Model) error
}

// A Result is a model, and how it did in games that it had not learned from.
type Result struct {
	Model *model.Model
	// Untrained is its race against the untrained bot.
	Untrained Race
	// Own is its race against the search around the studio's bot, if there is one.
	Own *Race
}

// The ends of the stages, as parts of the time.
const (
	imitated    = 0.08
	recordsRead = 0.24
	practised   = 0.75
	chosen      = 0.83
)

// remoteReadings makes the most of games whose moves cost far more than learning from them.
const remoteReadings = 4

const checkpointEvery = 15 * time.Second

type trainer struct {
	Job
	learner
	study study
	// began is the clock's reading at which this training would have begun, had it
	// never been interrupted.
	began time.Duration
}

func (t *trainer) spent() time.Duration { return t.Clock() - t.began }

func (t *trainer) at(part float64) time.Duration { return time.Duration(part * float64(t.Time)) }

func (t *trainer) report(stage, note string) { t.Progress(stage, min(t.spent(), t.Time), note) }

// Run trains a model on one core.
func Run(ctx context.Context, job Job) (Result, error) {
	t := &trainer{Job: job, began: job.Clock()}
	if err := t.prepare(); err != nil {
		return Result{}, err
	}
	err := t.learn(ctx)
	if err != nil && ctx.Err() == nil {
		return Result{}, err
	}
	if err := cmp.Or(t.checkpoint(), err); err != nil {
		return Result{}, err
	}
	// The races are run with the rounded weights that the file will hold.
	file, err := t.model.Encode()
	if err != nil {
		return Result{}, err
	}
	if t.model, err = model.Read(bytes.NewReader(file)); err != nil {
		return Result{}, err
	}
	result, err := t.judge(ctx)
	t.model.Seconds, t.model.Unfinished = t.model.Seconds+t.spent().Seconds(), 0
	return result, err
}

func (t *trainer) prepare() (err error) {
	if t.rules, _, err = game.Configure(t.Game, t.Options); err != nil {
		return err
	}
	if t.study, err = studyGame(t.rules, t.Variant, t.Seed.Derive("study", 0).Rand(), func() bool { return t.spent() > t.at(0.04) }); err != nil {
		return err
	}
	info := t.Game.Info()
	t.variant, t.goal, t.open, t.model = t.Variant, t.study.goal, !t.study.hides && !t.study.draws, t.From
	if t.From == nil {
		t.model = &model.Model{
			Game: info.ID, RulesVersion: info.RulesVersion, Variant: t.Variant.ID, Options: t.Options, View: string(proto.MessageName(info.View)),
			Layout: feature.Infer(info.View, t.Variant.Seats, t.open, t.study.sightings, t.Ignored), Scoring: t.goal.Scoring, Net: model.NewNet(),
		}
	}
	t.study.sightings, t.regime = nil, regimeOf(t.study)
	if t.model.Insight != 0 {
		t.tries = recentTries
	}
	t.readings, t.pace = 1, 1
	if _, remote := t.rules.(search.Remote); remote {
		t.readings = remoteReadings
	}
	t.goal.Scoring, t.model.Recipe, t.model.BeatsOwn = t.model.Scoring, nil, false
	t.began -= time.Duration(t.model.Unfinished * float64(time.Second))
	t.rng = rand.New(rand.NewPCG(t.Seed.Derive("practice", uint64(t.model.Games)).Rand().Uint64(), 0))
	schema := feature.NewSchema(info.View, t.model.Layout, t.Variant.Seats)
	t.guide, t.ahead = model.NewGuide(t.model.Net, schema, t.Variant.Seats), model.NewGuide(t.model.Net, schema, t.Variant.Seats)
	return nil
}

func (t *trainer) checkpoint() error {
	t.model.Unfinished = t.spent().Seconds()
	return t.Checkpoint(t.model)
}

// learn improves the net until the time for practice is over.
func (t *trainer) learn(ctx context.Context) error {
	if t.Own != nil && t.model.Seconds == 0 {
		if err := t.learnOwn(ctx, t.at(imitated)); err != nil {
			return err
		}
	}
	if t.model.Unfinished < t.at(recordsRead).Seconds() {
		if err := t.learnRecords(ctx, t.at(recordsRead)); err != nil {
			return err
		}
	}
	mayReckon := t.study.hides && t.Variant.Seats > 1 && !t.study.long
	for saved := t.spent(); t.spent() < t.at(practised); {
		for !t.full() && t.spent() < t.at(practised) {
			if err := cmp.Or(ctx.Err(), t.play()); err != nil {
				return err
			}
		}
		// Steps shrink in the second half, so that the net settles.
		done := float64(t.spent()) / float64(t.at(practised))
		t.pace = float32(min(1, 0.1+2*max(0, 1-done)))
		t.update()
		// Beliefs wait until the moves are good, and are given up if they show nothing.
		t.reckons = mayReckon && done > 0.5 && (t.tries < trialOfBeliefs || t.model.Insight > leastInsight/2)
		t.report("practising", fmt.Sprintf("%d games", t.model.Games))
		if t.spent()-saved >= checkpointEvery {
			if err := t.checkpoint(); err != nil {
				return err
			}
			saved = t.spent()
		}
	}
	return nil
}
