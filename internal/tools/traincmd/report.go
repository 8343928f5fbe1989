package traincmd

import (
	"fmt"
	"io"

	"github.com/understudy-games/understudy/internal/cli"
	"github.com/understudy-games/understudy/internal/general/train"
	"github.com/understudy-games/understudy/pkg/game"
)

// A report is what a training ends with.
type report struct {
	Game    string       `json:"game"`
	Variant string       `json:"variant"`
	Options game.Options `json:"options,omitempty"`
	File    string       `json:"file"`
	// Minutes and Games count all of the model's trainings.
	Minutes     float64     `json:"minutes"`
	Games       int         `json:"games"`
	Untrained   train.Race  `json:"againstUntrained"`
	Own         *train.Race `json:"againstOwn,omitempty"`
	Gained      bool        `json:"gained"`
	KeptEarlier bool        `json:"keptEarlier,omitempty"`
}

func (r report) print(out io.Writer) {
	fmt.Fprintf(out, "Trained %s (%s) for %.1f CPU minutes, with %d games of self-play.\n\n", r.Game, cli.Rules(r.Variant, r.Options), r.Minutes, r.Games)
	row := func(against string, race train.Race) string {
		return fmt.Sprintf("%s\t%d\t%.1f%% (%.1f to %.1f)\t%.1f%%\t%.2g of level 8",
			against, race.Games, 100*race.Share.Value, 100*race.Share.Low, 100*race.Share.High, 100*race.Par, race.Effort)
	}
	rows := []string{row("the untrained bot", r.Untrained)}
	if r.Own != nil {
		rows = append(rows, row("search on the game's own bot", *r.Own))
	}
	cli.PrintColumns(out, "Against\tGames\tShare of the points (95% interval)\tEqual would be\tEffort of both", rows)
	switch {
	case r.KeptEarlier:
		fmt.Fprintf(out, "\nThe model in %s had shown a gain that this one has not, so it stays. The same command trains this one further.\n", r.File)
	case !r.Gained:
		fmt.Fprintf(out, "\nNo gain was shown, so the model in %s plays as the untrained bot does. The same command trains it further.\n", r.File)
	case r.Own != nil && !r.Own.Won():
		fmt.Fprintf(out, "\nWrote %s. It plays as general:LEVEL in the arena. Seats keep the search on the game's own bot, which it has not yet beaten.\n", r.File)
	default:
		fmt.Fprintf(out, "\nWrote %s. Use it with --model %[1]s.\n", r.File)
	}
	if r.Gained && !r.KeptEarlier && r.Untrained.Effort < 1 {
		fmt.Fprintf(out, "The lead is usually smaller at the full effort of level 8. The arena measures that, with --model %s --bots general:8,untrained:8.\n", r.File)
	}
}
