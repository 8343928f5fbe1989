// Package traincmd is the train command, which teaches the general bot a game.
package traincmd

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/understudy-games/understudy/internal/atomicfile"
	"github.com/understudy-games/understudy/internal/catalog"
	"github.com/understudy-games/understudy/internal/cli"
	"github.com/understudy-games/understudy/internal/gcpace"
	"github.com/understudy-games/understudy/internal/general/feature"
	"github.com/understudy-games/understudy/internal/general/model"
	"github.com/understudy-games/understudy/internal/general/train"
	"github.com/understudy-games/understudy/internal/tools"
	"github.com/understudy-games/understudy/pkg/game"
)

// Command holds the flags.
type Command struct {
	Game    string `required:"" help:"The game."`
	Variant string `help:"The variant. Default: the game's first."`
	cli.OptionFlag
	tools.RulesFlag
	Minutes float64  `default:"5" help:"Minutes of this program's CPU time, on one core, with the final races."`
	Out     string   `placeholder:"FILE" help:"Where to write the model. If it holds one already, that one is trained further. Default: GAME-VARIANT.model."`
	Records []string `placeholder:"FILE" help:"Records of games to learn from before self-play."`
	Ignore  []string `placeholder:"FIELD" help:"Fields of the view that say nothing about who will win, such as players.nickname."`
	Fresh   bool     `help:"Start from nothing, and replace any model and checkpoint."`
	cli.SeedFlag
	JSON bool `help:"Print one line of JSON."`
}

const leastMinutes, mostMinutes = 0.01, 7 * 24 * 60

// Validate is called by the flag parser.
func (c *Command) Validate() error {
	if !(c.Minutes >= leastMinutes && c.Minutes <= mostMinutes) {
		return fmt.Errorf("--minutes must be from %v to %v", leastMinutes, mostMinutes)
	}
	if c.Out == "-" {
		return errors.New("--out must name a file")
	}
	return nil
}

func (c *Command) checkpoint() string { return c.Out + ".checkpoint" }

// Run is called by the flag parser.
func (c *Command) Run(ctx context.Context, env *tools.Env) error {
	env, err := c.Env(ctx, env)
	if err != nil {
		return err
	}
	job, err := c.job(ctx, env)
	if err != nil {
		return cli.InterruptedAs(err, "interrupted")
	}
	earlier, err := c.resume(env, &job)
	if err != nil {
		return err
	}
	go gcpace.Run(ctx)
	bar := env.NewProgressBar(c.JSON)
	job.Progress = func(stage string, spent time.Duration, note string) {
		bar.Show("CPU seconds", int(spent.Seconds()), max(1, int(job.Time.Seconds())), strings.TrimSuffix(stage+", "+note, ", "))
	}
	job.Checkpoint = func(m *model.Model) error { return save(c.checkpoint(), m) }
	result, err := train.Run(ctx, job)
	bar.Erase()
	if err != nil {
		return cli.InterruptedAs(err, "interrupted; the same command goes on from "+c.checkpoint())
	}

	r := report{Game: result.Model.Game, Variant: job.Variant.ID, Options: job.Options, File: c.Out, Untrained: result.Untrained, Own: result.Own}
	r.Minutes, r.Games, r.Gained = result.Model.Seconds/60, result.Model.Games, result.Model.Recipe != nil
	// A model that has proved itself is not given up for one that has not.
	r.KeptEarlier = earlier != nil && (earlier.Recipe != nil && !r.Gained || earlier.BeatsOwn && result.Own != nil && !result.Model.BeatsOwn)
	if r.KeptEarlier {
		err = save(c.checkpoint(), result.Model)
	} else if err = save(c.Out, result.Model); err == nil {
		err = os.Remove(c.checkpoint())
	}
	switch {
	case err != nil:
		return err
	case c.JSON:
		return env.PrintJSONLine(r)
	}
	r.print(env.Out)
	return nil
}

func save(path string, m *model.Model) error {
	file, err := m.Encode()
	if err != nil {
		return err
	}
	return atomicfile.Write(path, file)
}

func (c *Command) job(ctx context.Context, env *tools.Env) (job train.Job, err error) {
	job = train.Job{Time: time.Duration(c.Minutes * float64(time.Minute)), Clock: train.CPUTime, Seed: c.GameSeed()}
	if job.Game, err = env.Find(c.Game); err != nil {
		return job, err
	}
	if err := catalog.CheckSearchable(job.Game); err != nil {
		return job, err
	}
	info := job.Game.Info()
	if job.Variant, err = info.Variant(c.Variant); err != nil {
		return job, err
	}
	if _, job.Options, err = game.Configure(job.Game, c.Option); err != nil {
		return job, err
	}
	if job.Ignored, err = feature.FindFields(info.View, c.Ignore); err != nil {
		return job, fmt.Errorf("--ignore: %w", err)
	}
	if c.Out == "" {
		c.Out = info.ID + "-" + job.Variant.ID + ".model"
	}
	for _, path := range []string{c.Out, c.checkpoint()} {
		if err := cli.CheckWritable(path); err != nil {
			return job, fmt.Errorf("--out: %w", err)
		}
		if file, err := os.Stat(path); err == nil && !file.Mode().IsRegular() {
			return job, fmt.Errorf("--out must name a file, which %s is not", path)
		}
	}
	job.Own = env.QuickBot(job.Game)
	for _, path := range c.Records {
		if err := addRecords(ctx, env, &job, path); err != nil {
			return job, err
		}
	}
	if len(c.Records) > 0 && len(job.Records) == 0 {
		return job, fmt.Errorf("--records holds no game of %s (%s) to learn from", info.ID, cli.Rules(job.Variant.ID, job.Options))
	}
	return job, nil
}

// resume sets the model that a job starts from, and returns the one that it will replace.
func (c *Command) resume(env *tools.Env, job *train.Job) (earlier *model.Model, err error) {
	if c.Fresh {
		return nil, nil
	}
	for _, path := range []string{c.Out, c.checkpoint()} {
		if file, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) || err == nil && file.Size() == 0 {
			continue
		}
		m, err := catalog.ReadModel(env.Streams, path)
		if err == nil {
			if err = m.Check(job.Game); err == nil && !m.IsFor(job.Game.Info(), job.Variant.ID, job.Options) {
				err = fmt.Errorf("the model is for other rules (%s)", game.Quote(cli.Rules(m.Variant, m.Options)))
			}
			if err != nil {
				err = fmt.Errorf("%s: %w", path, err)
			}
		}
		if err != nil {
			return nil, fmt.Errorf("%w\nChoose another --out, or add --fresh to replace it", err)
		}
		if job.From = m; path == c.Out {
			earlier = new(*m)
		}
	}
	if job.From != nil {
		if len(c.Ignore) > 0 && job.From.Unfinished == 0 {
			return nil, errors.New("--ignore is for a new model; add --fresh")
		}
		fmt.Fprintf(env.Err, "Going on from %.1f minutes of training.\n", (job.From.Seconds+job.From.Unfinished)/60)
	}
	return earlier, nil
}
