package api

import (
	"context"

	understudyv1 "github.com/understudy-games/understudy/pkg/pb/understudy/v1"
	"github.com/understudy-games/understudy/services/match/internal/tournaments"
)

type tournamentService struct {
	understudyv1.UnsafeTournamentServiceServer
	*API
}

func (s tournamentService) ListTournaments(ctx context.Context, req *understudyv1.ListTournamentsRequest) (*understudyv1.ListTournamentsResponse, error) {
	player, err := s.player(ctx)
	if err != nil {
		return nil, err
	}
	game, err := s.Rules.OptionalGame(req.GetGame())
	if err != nil {
		return nil, err
	}
	filter := tournaments.Filter{Player: player.ID, Game: game, Over: req.GetFinished(), Joined: req.GetJoined()}
	found, next, err := s.Tournaments.List(ctx, filter, req)
	return &understudyv1.ListTournamentsResponse{Tournaments: found, NextPageToken: next}, err
}

func (s tournamentService) GetTournament(ctx context.Context, req *understudyv1.GetTournamentRequest) (*understudyv1.GetTournamentResponse, error) {
	player, err := s.player(ctx)
	if err != nil {
		return nil, err
	}
	res, err := s.Tournaments.Get(ctx, player.ID, req)
	return &understudyv1.GetTournamentResponse{Tournament: res.GetTournament(), NextPageToken: res.GetNextPageToken()}, err
}

func (s tournamentService) ListTournamentTables(ctx context.Context, req *understudyv1.ListTournamentTablesRequest) (*understudyv1.ListTournamentTablesResponse, error) {
	if _, err := s.player(ctx); err != nil {
		return nil, err
	}
	tables, next, err := s.Tournaments.Tables(ctx, req)
	return &understudyv1.ListTournamentTablesResponse{Tables: tables, NextPageToken: next}, err
}

func (s tournamentService) JoinTournament(ctx context.Context, req *understudyv1.JoinTournamentRequest) (*understudyv1.JoinTournamentResponse, error) {
	player, err := s.changer(ctx)
	if err != nil {
		return nil, err
	}
	t, err := s.Tournaments.Join(ctx, s.Approver, player, req)
	return &understudyv1.JoinTournamentResponse{Tournament: t}, err
}

func (s tournamentService) WithdrawFromTournament(ctx context.Context, req *understudyv1.WithdrawFromTournamentRequest) (*understudyv1.WithdrawFromTournamentResponse, error) {
	player, err := s.changer(ctx)
	if err != nil {
		return nil, err
	}
	t, err := s.Tournaments.Withdraw(ctx, player, req)
	return &understudyv1.WithdrawFromTournamentResponse{Tournament: t}, err
}
