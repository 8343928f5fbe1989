package backend_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"

	"github.com/understudy-games/understudy/internal/rig"
	v1 "github.com/understudy-games/understudy/pkg/pb/understudy/v1"
)

func TestTheBackendIsInCharge(t *testing.T) {
	b := newBackend(t)
	_, s, _ := pair(t, append(b.approvals(), "--no-guests", "--no-player-matches", "--no-demo-site", "--emotes", "Good luck, 👍")...)
	ann, bob, cat := member(t, s, "ann"), member(t, s, "bob"), member(t, s, "cat")
	ctx := t.Context()

	nobody := s.As(t, "")
	features := rig.Must(nobody.Matches.ListGames(ctx, &v1.ListGamesRequest{}))(t).GetFeatures()
	emotes := features.GetEmotes()
	same(t, "the features", fmt.Sprint(features.GetNoGuests(), features.GetNoPlayerMatches(), len(emotes), emotes[0].GetEmote(), emotes[1].GetText()), "true true 2 EMOTE_GOOD_LUCK👍")
	rig.Refused(t, rig.Err(nobody.Players.SignInGuest(ctx, &v1.SignInGuestRequest{})), codes.Unimplemented, "NOT_OFFERED", "guests")
	rig.Refused(t, rig.Err(ann.Matches.CreateMatch(ctx, &v1.CreateMatchRequest{Game: "durak"})), codes.Unimplemented, "NOT_OFFERED", "their own")
	home, _ := rig.Get(t, "http://"+s.HTTP+"/")
	ready, _ := rig.Get(t, "http://"+s.HTTP+"/readyz")
	same(t, "the pages", []int{home, ready}, []int{http.StatusNotFound, http.StatusOK})

	const create = `{"requestId": %q, "game": "durak", "variant": "three", "labels": {"round": %q}, "listed": true,
		"seats": [{"playerId": %q}, {"open": {"playerId": %q}}, {"open": {}}]}`
	code, _ := adminWith(t, s, adminKey, "CreateMatch", fmt.Sprintf(create, "long", strings.Repeat("x", 257), ann.ID, bob.ID))
	same(t, "the status for a long label", code, http.StatusBadRequest)
	made := adminf(t, s, "CreateMatch", create, "final", "финал", ann.ID, bob.ID)
	id := made.Text("match", "id")
	bob.Join(made.Text("match", "inviteCode"))
	m := cat.Join(rig.Must(cat.Lobby.ListTables(ctx, &v1.ListTablesRequest{}))(t).GetMatches()[0].GetInviteCode())
	same(t, "the labels that a player sees", len(m.GetLabels()), 0)
	same(t, "the label in an approval", b.await("approval.requested", "account", "cat").Text("labels", "round"), "финал")

	rig.Refused(t, rig.Err(cat.Matches.SendEmote(ctx, &v1.SendEmoteRequest{MatchId: id, Emote: v1.Emote_EMOTE_OOPS})), codes.InvalidArgument, "BAD_REQUEST", "list")
	rig.Must(cat.Matches.SendEmote(ctx, &v1.SendEmoteRequest{MatchId: id, Text: "👍"}))(t)
	same(t, "an emote", slices.ContainsFunc(ann.Events(id), func(e *v1.Event) bool { return e.GetEmoted().GetText() == "👍" }), true)

	code, _ = adminWith(t, s, adminKey, "EndMatch", fmt.Sprintf(`{"matchId": %q, "requestId": "short", "ranks": [1, 2]}`, id))
	same(t, "the status for too few ranks", code, http.StatusBadRequest)
	adminf(t, s, "EndMatch", `{"matchId": %q, "requestId": "end", "ranks": [2, 3, 1]}`, id)
	finished := b.await("match.finished", "matchId", id)
	same(t, "the notice", fmt.Sprint(finished.At("labels"), finished.At("accounts"), finished.At("options"), finished.At("outcome", "ranks"), finished.At("outcome", "winners")),
		"map[round:финал] [ann bob cat] map[deck:36 transfer:false] [2 3 1] [0 2]")
	same(t, "the label in a list", adminf(t, s, "FindMatches", `{"playerId": %q}`, ann.ID).Text("matches", 0, "labels", "round"), "финал")
	rig.Refused(t, rig.Err(ann.Matches.Rematch(ctx, &v1.RematchRequest{MatchId: id})), codes.Unimplemented, "NOT_OFFERED", "their own")

	id = adminf(t, s, "CreateMatch", create, "declined", "again", ann.ID, bob.ID).Text("match", "id")
	rig.Must(bob.Matches.LeaveMatch(ctx, &v1.LeaveMatchRequest{MatchId: id}))(t)
	same(t, "why it is off", b.await("match.cancelled", "matchId", id).Text("outcome", "reason"), "declined")
	same(t, "the approvals of one whom the backend seated", len(b.story("ann")), 0)
}

// tables reads every page of two.
func tables(t *testing.T, p *rig.Player, game string) (ids []string) {
	t.Helper()
	for req := (&v1.ListTablesRequest{Game: game, PageSize: 2}); ; {
		res := rig.Must(p.Lobby.ListTables(t.Context(), req))(t)
		for _, m := range res.GetMatches() {
			if ids = append(ids, m.GetId()); m.GetInviteCode() == "" || m.GetView() != nil {
				t.Errorf("a table has no invite code, or has a view: %v", m)
			}
		}
		if req.PageToken = res.GetNextPageToken(); req.GetPageToken() == "" {
			return ids
		}
	}
}

func TestOpenTables(t *testing.T) {
	c, s, other := pair(t, "--copy-within", "1s")
	ann, bob, cat := s.SignIn(t, "Ann"), other.SignIn(t, "Bob"), s.SignIn(t, "Cat")
	const listed = `{"game": %q, "listed": true, "seats": [{"caller": {}}, %s], "settings": {"grace": "3600s"}}`
	var open []*v1.Match
	var want []string
	for range 5 {
		open = append(open, ann.Create(listed, "durak", `{"open": {}}`))
	}
	slices.SortFunc(open, func(a, b *v1.Match) int {
		return -strings.Compare(fmt.Sprint(a.GetCreated().AsTime().UnixMilli(), a.GetId()), fmt.Sprint(b.GetCreated().AsTime().UnixMilli(), b.GetId()))
	})
	for _, m := range open {
		want = append(want, m.GetId())
	}
	ann.Create(table)
	ann.Create(listed, "durak", fmt.Sprintf(`{"open": {"playerId": %q}}`, cat.ID))
	letClockPass(want[0], cat, ann)
	late := cat.Create(listed, "laska", `{"bot": {}}`)
	same(t, "the tables, newest first", tables(t, bob, " Durak "), want)
	same(t, "the tables of a full match's game", tables(t, bob, "laska"), nil)

	rig.Must(cat.Matches.OfferSeat(t.Context(), &v1.OfferSeatRequest{MatchId: late.GetId(), Seat: 1}))(t)
	cat.Join(open[1].GetInviteCode())
	rig.Must(ann.Matches.LeaveMatch(t.Context(), &v1.LeaveMatchRequest{MatchId: want[2]}))(t)
	want = []string{late.GetId(), want[0], want[3], want[4]}
	same(t, "the tables of all games", tables(t, bob, ""), want)

	rig.Must(ann.Players.BlockPlayer(t.Context(), &v1.BlockPlayerRequest{PlayerId: bob.ID}))(t)
	same(t, "the tables of one who is blocked", tables(t, bob, ""), want[:1])

	s.Stop() // It brings the database's copies up to date.
	other.Stop()
	if err := c.Redis.Client.FlushAll(t.Context()).Err(); err != nil {
		t.Fatal(err)
	}
	s.Start()
	same(t, "the tables after Redis was lost", tables(t, cat.On(s), ""), want)
}
