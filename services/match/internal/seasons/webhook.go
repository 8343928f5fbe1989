package seasons

import (
	"fmt"
	"math"
	"time"

	"github.com/understudy-games/understudy/services/match/internal/notice"
	"github.com/understudy-games/understudy/services/match/internal/sqlstore"
)

type standing struct {
	Rank        int32   `json:"rank"`
	PlayerID    string  `json:"playerId"`
	Account     string  `json:"account"`
	Rating      float64 `json:"rating"`
	Proven      float64 `json:"proven"`
	Provisional bool    `json:"provisional"`
	Matches     int32   `json:"matches"`
}

// finalStandings words a part of a season's, if there is a backend to tell.
func (c *Counter) finalStandings(season sqlstore.Season, finalists []sqlstore.Finalist) *sqlstore.Webhook {
	if !c.tell {
		return nil
	}
	data := struct {
		Game      string     `json:"game"`
		Season    int32      `json:"season"`
		Starts    time.Time  `json:"starts"`
		Ends      time.Time  `json:"ends"`
		Part      int32      `json:"part"`
		Last      bool       `json:"last"`
		Standings []standing `json:"standings"`
	}{
		season.Game, season.Number, time.UnixMilli(season.Starts).UTC(), time.UnixMilli(season.Ends).UTC(),
		season.Parts, season.Stage == sqlstore.SeasonFinal, []standing{},
	}
	round := func(value float64) float64 { return math.Round(value*100) / 100 }
	for _, f := range finalists {
		data.Standings = append(data.Standings, standing{f.Place.Rank, f.Player, f.Account, round(f.Value), round(f.Proven()), f.Provisional(), f.Matches})
	}
	return &sqlstore.Webhook{
		ID:   fmt.Sprintf("season_%s_%d_%d_%d", season.Game, season.Number, season.Starts, season.Parts),
		Body: notice.Body("season.finished", c.now(), data),
	}
}
