package lists

import (
	"context"
	"time"

	understudyv1 "github.com/understudy-games/understudy/pkg/pb/understudy/v1"
	"github.com/understudy-games/understudy/services/match/internal/render"
	"github.com/understudy-games/understudy/services/match/internal/request"
	"github.com/understudy-games/understudy/services/match/internal/sqlstore"
)

// Records returns a page of the records of matches that finished since a time, oldest
// first, and the token of the next. The game is as it was typed, or "" for all.
func (l *Lists) Records(ctx context.Context, game string, since time.Time, page request.Page) (records []*understudyv1.Record, next string, err error) {
	size, after, err := request.ReadPage[sqlstore.Mark](page)
	if err == nil {
		game, err = l.games.OptionalGame(game)
	}
	if err != nil {
		return nil, "", err
	}
	if after.ID == "" {
		after.Time = since.UnixMilli()
	}
	found, err := l.archive.Export(ctx, game, after, size+1)
	found, next = request.CutPage(found, size, func(last sqlstore.Finished) any { return last.Mark })
	for _, f := range found {
		m, err := f.Match()
		if err != nil {
			return nil, "", err
		}
		if !m.Unplayed() {
			records = append(records, render.Record(m))
		}
	}
	return records, next, err
}
