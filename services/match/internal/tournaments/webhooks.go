package tournaments

import (
	"fmt"
	"strings"
	"time"

	understudyv1 "github.com/understudy-games/understudy/pkg/pb/understudy/v1"
	"github.com/understudy-games/understudy/services/match/internal/notice"
	"github.com/understudy-games/understudy/services/match/internal/sqlstore"
)

// about is what every webhook says of its tournament.
type about struct {
	TournamentID string            `json:"tournamentId"`
	SeriesID     string            `json:"seriesId,omitempty"`
	Name         string            `json:"name"`
	Game         string            `json:"game"`
	Variant      string            `json:"variant"`
	Labels       map[string]string `json:"labels,omitempty"`
	Starts       time.Time         `json:"starts"`
	Players      int               `json:"players"`
}

func (t *tournament) about() about {
	asked := t.plan.GetTournament()
	return about{t.row.ID, asked.GetSeriesId(), asked.GetName(), asked.GetGame(), asked.GetVariant(), asked.GetLabels(), asked.GetStarts().AsTime(), t.row.Players}
}

// callOff makes a tournament a cancelled one, and returns the webhook that tells of it.
func (ts *Tournaments) callOff(t *tournament, reason string) []sqlstore.Webhook {
	now := ts.clock.WallTime()
	if t.row.Status, t.row.Ended = cancelled, now.UnixMilli(); !ts.webhooks {
		return nil
	}
	return []sqlstore.Webhook{{ID: t.row.ID + "_cancelled", Body: notice.Body("tournament.cancelled", now, struct {
		about
		Reason string `json:"reason"`
	}{t.about(), reason})}}
}

// finalPlaces returns the webhooks that hold a finished tournament's standings.
func (ts *Tournaments) finalPlaces(t *tournament, entrants map[string]sqlstore.Entrant) (webhooks []sqlstore.Webhook) {
	if !ts.webhooks {
		return nil
	}
	type place struct {
		Place    int     `json:"place"`
		PlayerID string  `json:"playerId"`
		Account  string  `json:"account"`
		Points   float64 `json:"points"`
		State    string  `json:"state"`
	}
	var places []place
	for _, s := range t.play.Standings() {
		e, state := entrants[t.players[s.Player]], understudyv1.EntrantState(t.play.States[s.Player])
		if !e.Exists() {
			e.ID = ""
		}
		places = append(places, place{s.Place, e.ID, e.Account, s.Points.Wins(), strings.ToLower(strings.TrimPrefix(state.String(), "ENTRANT_STATE_"))})
	}
	for part := 1; len(places) > 0; part++ {
		some := places[:min(notice.PartSize, len(places))]
		places = places[len(some):]
		webhooks = append(webhooks, sqlstore.Webhook{ID: fmt.Sprint(t.row.ID, "_finished_", part), Body: notice.Body("tournament.finished", time.UnixMilli(t.row.Ended), struct {
			about
			Part      int     `json:"part"`
			Last      bool    `json:"last"`
			Standings []place `json:"standings"`
		}{t.about(), part, len(places) == 0, some})})
	}
	return webhooks
}
