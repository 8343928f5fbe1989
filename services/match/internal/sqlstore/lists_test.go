package sqlstore_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/understudy-games/understudy/internal/rig/local"
	"github.com/understudy-games/understudy/services/match/internal/sqlstore"
)

func TestManyPlayersAreLookedUpAtOnce(t *testing.T) {
	ctx := t.Context()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	db, err := sqlstore.Open(ctx, local.NewDatabase(t).URL)
	must(err)
	defer db.Close()
	players := []string{"ann", "friend", "asked", "asking", "declined", "stranger"}
	for _, id := range append([]string{"unlisted"}, players...) {
		_, err := db.AddPlayer(ctx, id, id)
		must(err)
	}
	for _, pair := range [][2]string{{"ann", "friend"}, {"friend", "ann"}, {"ann", "asked"}, {"asking", "ann"}, {"declined", "ann"}, {"unlisted", "ann"}, {"stranger", "friend"}} {
		_, _, err := db.AskFriend(ctx, pair[0], pair[1])
		must(err)
	}
	must(db.RemoveFriend(ctx, "ann", "declined"))
	with, err := db.Friendships(ctx, "ann", players...)
	if err != nil || !maps.Equal(with, map[string]sqlstore.Friendship{"friend": sqlstore.Mutual, "asked": sqlstore.Sent, "asking": sqlstore.Received}) {
		t.Errorf("the friendships are %v, %v", with, err)
	}
	if with, err := db.Friendships(ctx, "ann"); err != nil || len(with) > 0 {
		t.Errorf("the friendships with nobody are %v, %v", with, err)
	}

	for id, issuer := range map[string]string{"ann": sqlstore.Studio, "friend": sqlstore.Studio, "unlisted": sqlstore.Studio, "asked": "another"} {
		_, err := db.Link(ctx, id, sqlstore.Identity{Issuer: issuer, Subject: id + "'s"})
		must(err)
	}
	accounts, err := db.StudioAccounts(ctx, "friend", "", "asked", "ann", "friend")
	if err != nil || !slices.Equal(accounts, []string{"friend's", "", "", "ann's", "friend's"}) {
		t.Errorf("the accounts are %q, %v", accounts, err)
	}
}
