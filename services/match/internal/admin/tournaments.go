package admin

import (
	"cmp"
	"context"

	adminv1 "github.com/understudy-games/understudy/pkg/pb/admin/v1"
	"github.com/understudy-games/understudy/services/match/internal/ids"
	"github.com/understudy-games/understudy/services/match/internal/request"
	"github.com/understudy-games/understudy/services/match/internal/tournaments"
)

func (s service) CreateTournament(ctx context.Context, req *adminv1.CreateTournamentRequest) (*adminv1.CreateTournamentResponse, error) {
	req.RequestId = cmp.Or(req.GetRequestId(), ids.New())
	receipt, err := request.Receipt(operator, req.GetRequestId(), request.Content(req))
	if err != nil {
		return nil, err
	}
	t, err := s.Tournaments.Create(ctx, receipt, req)
	return &adminv1.CreateTournamentResponse{Tournament: t}, err
}

func (s service) ListTournaments(ctx context.Context, req *adminv1.ListTournamentsRequest) (*adminv1.ListTournamentsResponse, error) {
	game, err := s.Rules.OptionalGame(req.GetGame())
	if err != nil {
		return nil, err
	}
	filter := tournaments.Filter{Game: game, Over: req.GetFinished()}
	found, next, err := s.Tournaments.List(ctx, filter, req)
	return &adminv1.ListTournamentsResponse{Tournaments: found, NextPageToken: next}, err
}

func (s service) GetTournament(ctx context.Context, req *adminv1.GetTournamentRequest) (*adminv1.GetTournamentResponse, error) {
	return s.Tournaments.Get(ctx, operator.Player, req)
}

func (s service) ListTournamentTables(ctx context.Context, req *adminv1.ListTournamentTablesRequest) (*adminv1.ListTournamentTablesResponse, error) {
	tables, next, err := s.Tournaments.Tables(ctx, req)
	return &adminv1.ListTournamentTablesResponse{Tables: tables, NextPageToken: next}, err
}

func (s service) CancelTournament(ctx context.Context, req *adminv1.CancelTournamentRequest) (*adminv1.CancelTournamentResponse, error) {
	t, err := s.Tournaments.Cancel(ctx, req.GetTournamentId())
	return &adminv1.CancelTournamentResponse{Tournament: t}, err
}
