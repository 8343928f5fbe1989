// Package seasons rates each game's players afresh, season after season, beside their
// all-time ratings. All that it knows is in SQL, and it counts matches from the archive,
// so it does not matter which replica archived one, or how late.
package seasons

import (
	"context"
	"slices"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	adminv1 "github.com/understudy-games/understudy/pkg/pb/admin/v1"
	understudyv1 "github.com/understudy-games/understudy/pkg/pb/understudy/v1"
	"github.com/understudy-games/understudy/services/match/internal/fault"
	"github.com/understudy-games/understudy/services/match/internal/leaderboard"
	"github.com/understudy-games/understudy/services/match/internal/recurrence"
	"github.com/understudy-games/understudy/services/match/internal/request"
	"github.com/understudy-games/understudy/services/match/internal/sqlstore"
)

// Seasons plans and shows them. It is safe for concurrent use.
type Seasons struct {
	sql *sqlstore.Store
	now func() time.Time
}

// New returns the seasons in a database. All replicas must agree on the time that now gives.
func New(sql *sqlstore.Store, now func() time.Time) *Seasons { return &Seasons{sql, now} }

// Set gives a game a schedule, and returns the seasons that have not ended.
func (s *Seasons) Set(ctx context.Context, game string, asked *adminv1.Schedule) ([]*understudyv1.Season, error) {
	schedule, err := recurrence.Parse(asked)
	if err != nil {
		return nil, err
	}
	return s.replan(ctx, game, func(p *plan) error { return p.set(&schedule) })
}

// Stop starts no more of a game's seasons, and returns the one that is running.
func (s *Seasons) Stop(ctx context.Context, game string) ([]*understudyv1.Season, error) {
	return s.replan(ctx, game, func(p *plan) error { return p.set(nil) })
}

// End ends a season now unless it has ended, and returns those that have not.
func (s *Seasons) End(ctx context.Context, game string, number int32) ([]*understudyv1.Season, error) {
	return s.replan(ctx, game, func(p *plan) error {
		if !p.end(number) {
			return fault.NoSeason.Errorf("%s has no season %d that has started", game, number)
		}
		return nil
	})
}

func (s *Seasons) replan(ctx context.Context, game string, change func(*plan) error) (coming []*understudyv1.Season, err error) {
	var p *plan
	err = s.sql.PlanSeasons(ctx, game, func(c *sqlstore.Calendar) (err error) {
		if p, err = readPlan(game, c, s.now().UnixMilli()); err != nil {
			return err
		}
		return change(p)
	})
	if err != nil {
		return nil, err
	}
	for _, season := range slices.Backward(p.Seasons) {
		if season.Ends > p.now {
			coming = append(coming, show(season, p.now))
		}
	}
	return coming, nil
}

// Schedule returns a game's, or nil.
func (s *Seasons) Schedule(ctx context.Context, game string) (*adminv1.Schedule, error) {
	data, err := s.sql.SeasonSchedule(ctx, game)
	if err != nil {
		return nil, err
	}
	return decodeSchedule(data)
}

// Page returns a page of a game's seasons, and the token of the next.
func (s *Seasons) Page(ctx context.Context, game string, page request.Page) (seasons []*understudyv1.Season, next string, err error) {
	size, before, err := request.ReadPage[int32](page)
	if err != nil {
		return nil, "", err
	}
	found, err := s.sql.Seasons(ctx, game, before, size+1)
	found, next = request.CutPage(found, size, func(last sqlstore.Season) any { return last.Number })
	now := s.now().UnixMilli()
	for _, season := range found {
		seasons = append(seasons, show(season, now))
	}
	return seasons, next, err
}

// A BoardRequest asks for a page of a season's leaderboard.
type BoardRequest interface {
	request.Page
	GetSeason() int32
}

// boardPlace names its season, since the last that has started may change between two pages.
type boardPlace struct {
	Season int32
	sqlstore.Place
}

// Leaderboard returns a page of a season's. A first page is around a player, if one is named.
func (s *Seasons) Leaderboard(ctx context.Context, game, around string, req BoardRequest) (*understudyv1.GetSeasonLeaderboardResponse, error) {
	size, after, err := request.ReadPage[boardPlace](req)
	if err != nil {
		return nil, err
	}
	if after.Season == 0 {
		after = boardPlace{Season: req.GetSeason()}
	}
	now := s.now().UnixMilli()
	season, err := s.sql.Season(ctx, game, after.Season, now)
	switch {
	case err != nil:
	case season.Number == 0 && after.Season == 0:
		err = fault.NoSeason.Errorf("no season of %s has started", game)
	case season.Number == 0:
		err = fault.NoSeason.Errorf("%s has no season %d", game, after.Season)
	case around != "" && after.Rank == 0:
		after.Place, err = s.sql.SeasonAbove(ctx, season, around, size/2)
	}
	if err != nil {
		return nil, err
	}
	leaders, err := s.sql.SeasonLeaders(ctx, season, after.Place, size+1)
	leaders, next := request.CutPage(leaders, size, func(last sqlstore.Leader) any { return boardPlace{season.Number, last.Place} })
	return &understudyv1.GetSeasonLeaderboardResponse{Season: show(season, now), Standings: leaderboard.Standings(leaders), NextPageToken: next}, err
}

// Accounts returns by player the ids that some standings' players have in the studio's own system.
func (s *Seasons) Accounts(ctx context.Context, standings []*understudyv1.Standing) (map[string]string, error) {
	players := make([]string, len(standings))
	for i, standing := range standings {
		players[i] = standing.GetPlayer().GetId()
	}
	accounts, err := s.sql.StudioAccounts(ctx, players...)
	if err != nil {
		return nil, err
	}
	byPlayer := map[string]string{}
	for i, account := range accounts {
		if account != "" {
			byPlayer[players[i]] = account
		}
	}
	return byPlayer, nil
}

func show(s sqlstore.Season, now int64) *understudyv1.Season {
	shown := &understudyv1.Season{Game: s.Game, Number: s.Number, Starts: timestamppb.New(time.UnixMilli(s.Starts)), Ends: timestamppb.New(time.UnixMilli(s.Ends))}
	switch {
	case s.Stage == sqlstore.SeasonFinal:
		shown.Status, shown.Players = understudyv1.SeasonStatus_SEASON_STATUS_FINAL, s.Ranked.Count
	case s.Ends <= now:
		shown.Status = understudyv1.SeasonStatus_SEASON_STATUS_COUNTING
	case s.Starts <= now:
		shown.Status = understudyv1.SeasonStatus_SEASON_STATUS_RUNNING
	default:
		shown.Status = understudyv1.SeasonStatus_SEASON_STATUS_UPCOMING
	}
	return shown
}
