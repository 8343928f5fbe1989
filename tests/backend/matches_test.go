package backend_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"google.golang.org/grpc/codes"

	"github.com/understudy-games/understudy/internal/rig"
	"github.com/understudy-games/understudy/internal/rig/wait"
	v1 "github.com/understudy-games/understudy/pkg/pb/understudy/v1"
)

const invitation = `{"game":"toy","seats":[{"caller":{}},{"open":{"playerId":%q}}]}`

func TestAroundAMatch(t *testing.T) {
	_, a, b := pair(t, "--keep-finished", "100ms")
	players := func(t *testing.T) (ann, bob, cat *rig.Player) {
		return a.SignIn(t, "Ann"), b.SignIn(t, "Bob"), a.SignIn(t, "Cat")
	}

	t.Run("the list puts first what waits for the caller", func(t *testing.T) {
		ann, bob, _ := players(t)
		var want []string
		for _, state := range []string{"over", "over", "over", "moved", "moved", "to move", "invited"} {
			var id string
			if state == "invited" {
				id = bob.Create(invitation, ann.ID).GetId()
			} else {
				id = duel(ann, bob, `,"settings":{"daysPerMove":3}`)
			}
			switch state {
			case "over":
				ann.Resign(id)
			case "moved":
				ann.Move(id, "")
			}
			want = slices.Insert(want, 0, id)
			letClockPass(id, bob, ann)
		}
		var got []string
		for token := ""; len(got) == 0 || token != ""; {
			res := rig.Must(ann.On(b).Matches.ListMatches(t.Context(), &v1.ListMatchesRequest{PageSize: 2, PageToken: token}))(t)
			for _, m := range res.GetMatches() {
				got = append(got, m.GetId())
			}
			token = res.GetNextPageToken()
		}
		equal(t, "the list", fmt.Sprint(got), fmt.Sprint(want))
		equal(t, "Laska matches", len(rig.Must(ann.Matches.ListMatches(t.Context(), &v1.ListMatchesRequest{Game: "Laska"}))(t).GetMatches()), 0)
		equal(t, "those of a blank game", len(rig.Must(ann.Matches.ListMatches(t.Context(), &v1.ListMatchesRequest{Game: " "}))(t).GetMatches()), len(want))
	})

	t.Run("one stream follows invitations and matches, and is no presence", func(t *testing.T) {
		ann, bob, _ := players(t)
		feed := rig.Must(bob.Matches.WatchMatches(wait.Context(t), &v1.WatchMatchesRequest{}))(t)
		await := func(holds func(*v1.Match) bool) *v1.Match {
			for {
				if news := rig.Must(feed.Recv())(t).GetMatches(); len(news) > 0 && holds(news[0]) {
					return news[0]
				}
			}
		}
		equal(t, "the first message's interval", rig.Must(feed.Recv())(t).GetHeartbeatInterval().AsDuration(), 5*time.Second)
		id := ann.Create(invitation, bob.ID).GetId()
		bob.Join(await(func(m *v1.Match) bool { return m.GetSeats()[1].GetInvited().GetId() == bob.ID }).GetInviteCode())
		ann.Move(id, "")
		equal(t, "Bob is present", await(func(m *v1.Match) bool { return playing(m) && !m.GetSeats()[0].GetToMove() }).GetSeats()[1].GetPresent(), false)
		ann.Resign(id)
		await(rig.Finished)

		open := ann.Create(`{"game":"toy","variant":"three","seats":[{"caller":{}},{"open":{}},{"open":{}}]}`)
		bob.Join(open.GetInviteCode())
		await(func(m *v1.Match) bool { return m.GetId() == open.GetId() })
		rig.Must(bob.On(a).Matches.LeaveMatch(t.Context(), &v1.LeaveMatchRequest{MatchId: open.GetId()}))(t)
		for !slices.Contains(rig.Must(feed.Recv())(t).GetRemoved(), open.GetId()) {
			t.Log("not removed yet")
		}
	})

	t.Run("an invitation can be read first, and blocks keep players apart", func(t *testing.T) {
		ann, bob, cat := players(t)
		code := ann.Create(`{"game":"toy","seats":[{"caller":{}},{"open":{}}],"settings":{"noSpectators":true}}`).GetInviteCode()
		read := func(p *rig.Player) *v1.GetInviteResponse {
			return rig.Must(p.Matches.GetInvite(t.Context(), &v1.GetInviteRequest{InviteCode: code[:4] + " – " + code[4:]}))(t)
		}
		block(t, ann, cat, false)
		seen := read(bob)
		equal(t, "what is read", fmt.Sprint(seen.GetMatch().GetSeats()[0].GetPlayer().GetName(), seen.GetJoinable(), read(cat).GetJoinable()), "Anntrue false")
		rig.Refused(t, rig.Err(cat.Matches.JoinMatch(t.Context(), &v1.JoinMatchRequest{InviteCode: code})), codes.PermissionDenied, "BLOCKED", "")
		status, _ := cat.Post("MatchService/CreateMatch", fmt.Sprintf(`{"requestId":"1",`+invitation[1:], ann.ID))
		equal(t, "an invitation from a blocked player", status, 403)
		id := seen.GetMatch().GetId()
		rig.Refused(t, rig.Err(bob.Matches.GetMatch(t.Context(), &v1.GetMatchRequest{MatchId: id})), codes.PermissionDenied, "NO_SPECTATORS", "")
		equal(t, "the match is playing", playing(bob.Join(code)), true)
		rig.Refused(t, rig.Err(bob.Matches.LeaveMatch(t.Context(), &v1.LeaveMatchRequest{MatchId: id})), codes.FailedPrecondition, "MATCH_STARTED", "")
	})

	t.Run("emotes, a draw and a rematch", func(t *testing.T) {
		ann, bob, cat := players(t)
		id := duel(ann, bob, `,"settings":{"totalTime":"600s","increment":"3600s"}`)
		stream := cat.Watch(id)
		rig.Must(bob.Matches.SendEmote(t.Context(), &v1.SendEmoteRequest{MatchId: id, Emote: v1.Emote_EMOTE_GOOD_LUCK}))(t)
		rig.Refused(t, rig.Err(bob.Matches.SendEmote(t.Context(), &v1.SendEmoteRequest{MatchId: id, Emote: 99})), codes.InvalidArgument, "BAD_REQUEST", "list")
		rig.Refused(t, rig.Err(cat.Matches.SendEmote(t.Context(), &v1.SendEmoteRequest{MatchId: id, Emote: 1})), codes.PermissionDenied, "NOT_YOUR_SEAT", "")
		m := ann.Move(id, "")
		clock := m.GetSeats()[1]
		equal(t, "the increment is added", m.GetSeats()[0].GetTimeLeft().AsDuration() > time.Hour, true)
		equal(t, "the clock's end", clock.GetClockEnds().AsTime().Sub(m.GetServerTime().AsTime()) >= clock.GetTimeLeft().AsDuration(), true)
		for _, p := range []*rig.Player{ann, bob} {
			rig.Must(p.Matches.OfferDraw(t.Context(), &v1.OfferDrawRequest{MatchId: id}))(t)
		}
		equal(t, "the end", stream.Await("the draw", rig.Finished).GetOutcome().GetReason(), "agreed")
		if !slices.ContainsFunc(stream.Events(), func(e *v1.Event) bool { return e.GetEmoted().GetEmote() == v1.Emote_EMOTE_GOOD_LUCK }) {
			t.Error("the spectator saw no emote")
		}

		rematch := func(p *rig.Player) (*v1.RematchResponse, error) {
			return p.Matches.Rematch(t.Context(), &v1.RematchRequest{MatchId: id})
		}
		rig.Refused(t, rig.Err(rematch(cat)), codes.PermissionDenied, "NOT_YOUR_SEAT", "")
		offered := rig.Must(rematch(ann))(t).GetMatch()
		equal(t, "Bob's invitation", list(t, bob)[0].GetRematchOf(), id)
		accepted := rig.Must(rematch(bob))(t).GetMatch()
		equal(t, "the rematch", fmt.Sprint(accepted.GetId(), playing(accepted), accepted.GetSeat(), accepted.GetSettings().GetTotalTime().AsDuration()),
			fmt.Sprint(offered.GetId(), true, 0, 10*time.Minute))
	})

	t.Run("a latecomer takes a bot's seat", func(t *testing.T) {
		ann, bob, _ := players(t)
		m := ann.Create(`{"game":"toy","seats":[{"caller":{}},{"bot":{}}],"settings":{"botPace":"0s"}}`)
		rig.Refused(t, rig.Err(bob.Matches.JoinMatch(t.Context(), &v1.JoinMatchRequest{InviteCode: m.GetInviteCode()})), codes.FailedPrecondition, "MATCH_FULL", "")
		rig.Must(ann.Matches.OfferSeat(t.Context(), &v1.OfferSeatRequest{MatchId: m.GetId(), Seat: 1}))(t)
		equal(t, "the seat's controller", bob.Join(m.GetInviteCode()).GetSeats()[1].GetController(), v1.Controller_CONTROLLER_HUMAN)
		rig.PlayOut(m.GetId(), ann, bob)
		equal(t, "Bob's history", list(t, bob)[0].GetId(), m.GetId())
	})

	t.Run("settings that contradict each other are refused", func(t *testing.T) {
		ann, _, _ := players(t)
		for _, settings := range []string{`"moveClock":"5s","totalTime":"60s"`, `"daysPerMove":1,"moveClock":"5s"`, `"increment":"5s"`, `"daysPerMove":31`, `"grace":"-1s"`} {
			status, _ := ann.Post("MatchService/CreateMatch", `{"requestId":"1","game":"toy","seats":[{"caller":{}},{"bot":{}}],"settings":{`+settings+`}}`)
			equal(t, settings, status, 400)
		}
		equal(t, "Ann's matches", len(list(t, ann)), 0)
	})
}
