package lists

import (
	"cmp"
	"context"
	"slices"

	understudyv1 "github.com/understudy-games/understudy/pkg/pb/understudy/v1"
	"github.com/understudy-games/understudy/services/match/internal/core"
	"github.com/understudy-games/understudy/services/match/internal/fault"
	"github.com/understudy-games/understudy/services/match/internal/leaderboard"
	"github.com/understudy-games/understudy/services/match/internal/render"
	"github.com/understudy-games/understudy/services/match/internal/request"
	"github.com/understudy-games/understudy/services/match/internal/saved"
	"github.com/understudy-games/understudy/services/match/internal/sqlstore"
)

// The parts of a player's list, in order. Each has its newest match first.
const (
	awaiting = iota + 1
	running
	over
)

// A listPlace is where a match stands in a player's list.
type listPlace struct {
	Part int
	sqlstore.Mark
}

func (p listPlace) compare(other listPlace) int {
	return cmp.Or(cmp.Compare(p.Part, other.Part), cmp.Compare(other.Time, p.Time), cmp.Compare(other.ID, p.ID))
}

type listed struct {
	listPlace
	match *saved.Match
	// change is set for a match that SQL has.
	change *sqlstore.RatingChange
}

func placeOf(m *saved.Match, player string) listPlace {
	place := listPlace{running, sqlstore.Mark{Time: m.Origin.GetCreated(), ID: m.ID}}
	if m.Status == core.Finished {
		place.Part, place.Time = over, m.Summarize().Finished.UnixMilli()
	} else if m.Invites(player) || slices.ContainsFunc(m.Seats, func(s core.Seat) bool {
		return s.Owner.ID == player && s.Turn != 0 && s.Choice == core.Human
	}) {
		place.Part = awaiting
	}
	return place
}

// Page returns a page of a player's matches as a viewer may see them, and the token of
// the next. The zero viewer is the operator. The game is as it was typed, or "" for all.
func (l *Lists) Page(ctx context.Context, player, game string, viewer core.Caller, req request.Page) ([]*understudyv1.Match, string, error) {
	game, err := l.games.OptionalGame(game)
	if err != nil {
		return nil, "", err
	}
	size, after, err := request.ReadPage[listPlace](req)
	if err != nil {
		return nil, "", err
	}
	// A match goes from the roster to SQL, so read in this order none is missed.
	live, err := l.Live(ctx, player)
	if err != nil {
		return nil, "", err
	}
	var items []listed
	for _, m := range live {
		unplayed := m.Status == core.Finished && (m.Unplayed() || !m.Seated(core.Caller{Player: player}))
		if place := placeOf(m, player); place.compare(after) > 0 && !unplayed && (game == "" || game == m.Origin.GetRules().GetGame()) {
			items = append(items, listed{listPlace: place, match: m})
		}
	}
	history, err := l.finished(ctx, player, game, after, size+1)
	items = append(history, items...)
	slices.SortStableFunc(items, func(x, y listed) int { return x.compare(y.listPlace) })
	items = slices.CompactFunc(items, func(x, y listed) bool { return x.ID == y.ID })
	items, next := request.CutPage(items, size, func(last listed) any { return last.listPlace })
	if fault.DatabaseAway.Is(err) && len(items) > 0 && items[0].Part != over {
		// Live matches can be played without it. The rest waits for the next page.
		items = slices.DeleteFunc(items, func(item listed) bool { return item.Part == over })
		next, err = request.PageToken(items[len(items)-1].listPlace), nil
	}
	var matches []*understudyv1.Match
	for _, item := range items {
		shown := render.MatchFor(item.match, viewer, core.NoSeat, l.rosters.Now(item.match.ID))
		if viewer == (core.Caller{}) {
			shown = render.ForOperator(item.match, l.rosters.Now(item.match.ID))
		}
		if item.change != nil {
			leaderboard.ShowChange(shown, *item.change)
		}
		matches = append(matches, shown)
	}
	return matches, next, err
}

func (l *Lists) finished(ctx context.Context, player, game string, after listPlace, most int) ([]listed, error) {
	if after.Part != over {
		after.Mark = sqlstore.Mark{}
	}
	found, err := l.archive.History(ctx, player, game, after.Mark, most)
	items := make([]listed, len(found))
	for i, f := range found {
		if items[i].match, err = f.Match(); err != nil {
			return nil, err
		}
		items[i].listPlace, items[i].change = listPlace{over, f.Mark}, &f.RatingChange
	}
	return items, err
}
