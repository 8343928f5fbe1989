// Package friends makes and ends friendships, and shows a player what their friends are doing.
// Friendships are in SQL. Who is online is in Redis, and is read only when a friend asks.
package friends

import (
	"context"
	"slices"

	"github.com/understudy-games/understudy/pkg/game"
	"github.com/understudy-games/understudy/services/match/internal/auth"
	"github.com/understudy-games/understudy/services/match/internal/core"
	"github.com/understudy-games/understudy/services/match/internal/fault"
	"github.com/understudy-games/understudy/services/match/internal/ids"
	"github.com/understudy-games/understudy/services/match/internal/limits"
	"github.com/understudy-games/understudy/services/match/internal/saved"
	"github.com/understudy-games/understudy/services/match/internal/sqlstore"
)

// Parts are all that [Friends] work with.
type Parts struct {
	SQL    *sqlstore.Store
	Keys   *auth.Keys
	Limits *limits.Limits
	// Find returns the player with an id that a caller has sent.
	Find func(ctx context.Context, typed string) (core.Player, error)
	// Online returns those of some players who are connected, with the matches that they follow.
	Online func(ctx context.Context, players []string) (map[string][]string, error)
	Read   func(ctx context.Context, match string) (*saved.Match, error)
	// Tell sends the notices of a request.
	Tell func(ctx context.Context, from, to string)
}

// Friends is safe for concurrent use.
type Friends struct{ parts Parts }

// New returns the friends of all players.
func New(parts Parts) *Friends { return &Friends{parts} }

// Add asks another player to be a player's friend, or accepts their request. The other is
// named by an id or else by a code, as it was typed.
func (f *Friends) Add(ctx context.Context, player, id, code string) (other core.Player, _ sqlstore.Friendship, err error) {
	if id != "" {
		other, err = f.parts.Find(ctx, id)
	} else {
		other, err = f.ownerOf(ctx, player, code)
	}
	switch {
	case err != nil:
	case other.ID == player:
		err = fault.BadRequest.Errorf("you cannot be your own friend")
	case id != "": // A code has been counted, right or wrong.
		err = f.countIfNew(ctx, player, other.ID)
	}
	if err != nil {
		return other, 0, err
	}
	friendship, news, err := f.parts.SQL.AskFriend(ctx, player, other.ID)
	if ctx = context.WithoutCancel(ctx); news && f.parts.Limits.Spend(ctx, limits.FriendNotices, other.ID) == nil {
		f.parts.Tell(ctx, player, other.ID)
	}
	return other, friendship, err
}

// countIfNew leaves out an answer and a repeat.
func (f *Friends) countIfNew(ctx context.Context, player, other string) error {
	if with, err := f.parts.SQL.Friendships(ctx, player, other); err != nil || with[other] != sqlstore.Strangers {
		return err
	}
	return f.parts.Limits.Spend(ctx, limits.FriendRequests, player)
}

// Remove ends a friendship, or declines or withdraws a request. The other player's id is as it
// was typed, and their account may be gone by now.
func (f *Friends) Remove(ctx context.Context, player, typed string) error {
	other, ok := ids.Read(typed)
	if !ok {
		return fault.NoPlayer.Errorf("there is no player %s", game.Quote(typed))
	}
	return f.parts.SQL.RemoveFriend(ctx, player, other)
}

// Named returns the friends of a player whose ids a caller has sent, each once.
func (f *Friends) Named(ctx context.Context, player string, typed []string) (named []core.Player, _ error) {
	if len(typed) >= core.MaxSeats {
		return nil, fault.BadRequest.Errorf("friendIds lists %d players, and no match has seats for more than %d", len(typed), core.MaxSeats-1)
	}
	friends, err := f.parts.SQL.Friends(ctx, player)
	if err != nil {
		return nil, err
	}
	for _, text := range typed {
		id, _ := ids.Read(text)
		i := slices.IndexFunc(friends, func(c sqlstore.Contact) bool { return c.ID == id })
		if i < 0 {
			return nil, fault.NotFriends.Errorf("%s is not one of your friends", game.Quote(text))
		}
		if friend := (core.Player{ID: id, Name: friends[i].Name}); !slices.Contains(named, friend) {
			named = append(named, friend)
		}
	}
	return named, nil
}
