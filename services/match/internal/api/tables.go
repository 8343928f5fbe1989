package api

import (
	"context"

	understudyv1 "github.com/understudy-games/understudy/pkg/pb/understudy/v1"
	"github.com/understudy-games/understudy/services/match/internal/core"
)

func (s lobbyService) ListTables(ctx context.Context, req *understudyv1.ListTablesRequest) (*understudyv1.ListTablesResponse, error) {
	player, err := s.player(ctx)
	if err != nil {
		return nil, err
	}
	game, err := s.Rules.OptionalGame(req.GetGame())
	if err != nil {
		return nil, err
	}
	tables, next, err := s.Tables.Page(ctx, player.ID, game, req)
	res := &understudyv1.ListTablesResponse{NextPageToken: next}
	for _, m := range tables {
		shown := s.show(m, core.Caller{Player: player.ID}, core.NoSeat)
		shown.View, shown.InviteCode = nil, m.Origin.GetInviteCode()
		res.Matches = append(res.Matches, shown)
	}
	return res, err
}
