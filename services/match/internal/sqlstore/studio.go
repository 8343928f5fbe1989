package sqlstore

import (
	"context"
	"slices"
)

// Studio is the issuer of the identities that the admin API vouches for.
const Studio = "studio"

// StudioAccounts returns each player's id in the studio's own system, or "" for one who has none.
func (s *Store) StudioAccounts(ctx context.Context, players ...string) ([]string, error) {
	type identity struct{ player, issuer, subject string }
	// With the issuer in the condition, SQLite would read all of the studio's identities.
	found, err := allAmong(ctx, s, func(i *identity) []any { return []any{&i.player, &i.issuer, &i.subject} },
		`SELECT player_id, issuer, subject FROM identities WHERE `, `player_id`, players)
	accounts := make([]string, len(players))
	for i, player := range players {
		if at := slices.IndexFunc(found, func(one identity) bool { return one.player == player && one.issuer == Studio }); at >= 0 {
			accounts[i] = found[at].subject
		}
	}
	return accounts, err
}
