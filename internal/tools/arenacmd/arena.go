// Package arenacmd is the arena command, which
// has bots play each other, and prints how they did.
package arenacmd

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"

	"github.com/understudy-games/understudy/internal/catalog"
	"github.com/understudy-games/understudy/internal/cli"
	"github.com/understudy-games/understudy/internal/gcpace"
	"github.com/understudy-games/understudy/internal/tools"
	"github.com/understudy-games/understudy/pkg/arena"
	"github.com/understudy-games/understudy/pkg/bot"
	"github.com/understudy-games/understudy/pkg/game"
	"github.com/understudy-games/understudy/pkg/record"
)

// Command holds the flags.
type Command struct {
	Game    string `required:"" help:"The game."`
	Variant string `help:"The variant. Default: the game's first."`
	cli.OptionFlag
	tools.RulesFlag
	Bots  []string `placeholder:"BOT" help:"The bots: LEVEL, LEVEL:PERSONALITY, general:LEVEL, untrained:LEVEL, baseline:LEVEL, own, random or yardstick; BOT~20 makes 20% of its moves at random. The last also plays the sides left over. Default: 8,yardstick; 8 with --fleets; otherwise all levels."`
	Games *int     `placeholder:"100" help:"Games for each measurement."`
	cli.SeedFlag
	catalog.ModelFlag
	Weights []string `placeholder:"FILE" help:"Weights for each of --bots in turn: a file, hand-set or shipped. With --ladder, --stand-in or --adaptive, one for all."`
	Opening int      `default:"4" help:"Least number of random first moves in a game with no deal. Openings all differ; 0 turns them off."`
	Workers int      `help:"Games played at once. Default: one for each core."`
	JSON    bool     `help:"Print one line of JSON."`

	Records  string    `xor:"mode" placeholder:"FILE" help:"Save the games' records, for replay and tune."`
	Fleets   string    `xor:"mode" placeholder:"FILE|N" help:"Battleship: one bot shoots at each fleet in a file, or at N fresh uniform fleets."`
	Ladder   bool      `xor:"mode" help:"Have each bot play the one before it, and rate them all in Elo."`
	StandIn  bool      `xor:"mode" help:"Measure what changes for each bot when a stand-in plays its second half."`
	Adaptive bool      `xor:"mode" help:"Rate all levels, then simulate players of each against the adaptive bot."`
	Elo      []float64 `help:"With --adaptive: the ratings of levels 1 to 8, if they are known already."`
}

const (
	defaultGames = 100
	mostGames    = 10_000_000
	mostOpening  = 1000
)

// Validate is called by the flag parser.
func (c *Command) Validate() error {
	unusable := func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) }
	switch {
	case c.Games != nil && (*c.Games < 1 || *c.Games > mostGames):
		return fmt.Errorf("--games must be from 1 to %d", mostGames)
	case c.Opening < 0 || c.Opening > mostOpening:
		return fmt.Errorf("--opening must be from 0 to %d", mostOpening)
	case c.Workers < 0 || c.Workers > cli.MostWorkers:
		return fmt.Errorf("--workers must be from 1 to %d", cli.MostWorkers)
	case c.Elo != nil && (!c.Adaptive || len(c.Elo) != bot.MaxLevel || slices.ContainsFunc(c.Elo, unusable)):
		return fmt.Errorf("--elo goes with --adaptive, and takes %d numbers", bot.MaxLevel)
	case c.Adaptive && c.Bots != nil:
		return errors.New("--adaptive uses all levels, so it takes no --bots")
	}
	return nil
}

// allLevels reports whether the command measures a list of bots, not a match between them.
func (c *Command) allLevels() bool { return c.Ladder || c.StandIn || c.Adaptive }

// Run is called by the flag parser.
func (c *Command) Run(ctx context.Context, env *tools.Env) error {
	env, err := c.Env(ctx, env)
	if err != nil {
		return err
	}
	go gcpace.Run(ctx)
	g, err := env.Find(c.Game)
	if err != nil {
		return err
	}
	variant, err := g.Info().Variant(c.Variant)
	if err != nil {
		return err
	}
	_, options, err := game.Configure(g, c.Option)
	if err != nil {
		return err
	}
	if env, err = c.withModels(env, g, variant, options); err != nil {
		return err
	}
	players, err := c.players(env, g)
	if err != nil {
		return err
	}
	bar := env.NewProgressBar(c.JSON)
	a := arena.Arena{
		Game: g, Variant: variant, Options: options, Games: *cmp.Or(c.Games, new(defaultGames)), Seed: c.GameSeed(), Opening: c.Opening, Workers: c.Workers,
		Progress: func(done, total int) { bar.Show("games", done, total, "") },
	}

	if c.StandIn {
		a.StandIn = c.standIn(env, g)
	}

	report, err := c.measure(ctx, env, a, players)
	bar.Erase()
	switch {
	case report == nil:
		return cli.InterruptedAs(err, "interrupted")
	case c.JSON:
		err = errors.Join(err, env.PrintJSONLine(report))
	default:
		fmt.Fprintf(env.Out, "%s (%s), seed %d\n\n", g.Info().Name, cli.Rules(variant.ID, options), c.Seed)
		report.print(env.Out)
	}
	return cli.InterruptedAs(err, "interrupted; the figures are those of the finished games")
}

// measure returns a report of what was finished, also beside an error.
func (c *Command) measure(ctx context.Context, env *tools.Env, a arena.Arena, players []arena.Player) (arenaReport, error) {
	switch {
	case c.Fleets != "":
		return c.shoot(ctx, env, a, players)
	case c.Ladder:
		rungs, err := a.Ladder(ctx, players)
		return reportIf(len(rungs) > 0, ladderReport{a.Games, rungs}), err
	case c.StandIn:
		owners, err := a.StandIns(ctx, players)
		return reportIf(len(owners) > 0, standInReport{owners}), err
	case c.Adaptive:
		return c.adapt(ctx, a, players)
	}
	return c.match(ctx, a, players)
}

func reportIf(anything bool, report arenaReport) arenaReport {
	if !anything {
		return nil
	}
	return report
}

func (c *Command) match(ctx context.Context, a arena.Arena, players []arena.Player) (arenaReport, error) {
	// The file is made with the first record, so that a refused command leaves it alone.
	var file *os.File
	if c.Records != "" {
		if err := cli.CheckWritable(c.Records); err != nil {
			return nil, fmt.Errorf("--records: %w", err)
		}
		a.Save = func(r record.Record) (err error) {
			if file == nil {
				if file, err = os.Create(c.Records); err != nil {
					return err
				}
			}
			return json.NewEncoder(file).Encode(r)
		}
	}
	result, err := a.Match(ctx, players)
	if file != nil {
		err = errors.Join(err, file.Close())
	}
	return reportIf(result.Games > 0, matchReport(result)), err
}

func (c *Command) adapt(ctx context.Context, a arena.Arena, levels []arena.Player) (arenaReport, error) {
	ratings := c.Elo
	if ratings == nil {
		rungs, err := a.Ladder(ctx, levels)
		if err != nil {
			return nil, err
		}
		for _, rung := range rungs {
			ratings = append(ratings, rung.Elo.Value)
		}
	}
	return adaptiveReport{ratings, arena.Adaptive([bot.MaxLevel]float64(ratings), a.Seed)}, nil
}

func (c *Command) botNames(b bot.Bot) []string {
	top := strconv.Itoa(bot.MaxLevel)
	_, measured := b.(bot.Measured)
	switch {
	case len(c.Bots) > 0:
		return c.Bots
	case c.Fleets != "":
		return []string{top}
	case !c.allLevels() && measured:
		return []string{top, "yardstick"}
	case !c.allLevels():
		return []string{top, "random"}
	}
	var levels []string
	for level := bot.MinLevel; level <= bot.MaxLevel; level++ {
		levels = append(levels, strconv.Itoa(level))
	}
	return levels
}

func (c *Command) players(env *tools.Env, g game.Game) ([]arena.Player, error) {
	names := c.botNames(env.Bot(g))
	if len(c.Weights) > len(names) || len(c.Weights) > 1 && c.allLevels() {
		return nil, fmt.Errorf("--weights names %d sets of weights, which is more than this command can use", len(c.Weights))
	}
	for i, source := range c.Weights {
		users := names[i : i+1]
		if c.allLevels() {
			users = names
		}
		if !catalog.IsShipped(source) && !slices.ContainsFunc(users, takesWeights) {
			return nil, fmt.Errorf("--weights gives %s to %s, which has no weights; they go to --bots in turn, and shipped skips one", source, users[0])
		}
	}
	var players []arena.Player
	b := env.Bot(g)
	for i, name := range names {
		var err error
		if i < len(c.Weights) {
			if b, err = env.BotWith(env.Streams, g, c.Weights[i]); err != nil {
				return nil, err
			}
		} else if !c.allLevels() {
			b = env.Bot(g)
		}
		player, err := parsePlayer(env, g, b, name)
		if err != nil {
			return nil, err
		}
		if i < len(c.Weights) && !c.allLevels() && takesWeights(name) {
			player.Name += " (" + cmp.Or(c.Weights[i], "shipped") + ")"
		}
		players = append(players, player)
	}
	return players, nil
}
