package backend_test

import (
	"fmt"
	"net/http"
	"testing"

	"google.golang.org/grpc/codes"

	"github.com/understudy-games/understudy/internal/rig"
	"github.com/understudy-games/understudy/pkg/client"
	v1 "github.com/understudy-games/understudy/pkg/pb/understudy/v1"
)

func hint(reply rig.JSON) string {
	return reply.Text("details", 0, "debug", "reason") + " " + reply.Text("details", 1, "type")
}

// At a fiftieth of the limits, an address has 4 sign-ins and a player 20 calls, 2
// new matches and 2 streams.
func TestRateLimits(t *testing.T) {
	_, a, b := pair(t, "--rate-limit", "0.02", "--trusted-proxies", "127.0.0.1")
	signIn := func(s *rig.Server, from string) (int, rig.JSON) {
		return s.As(t, "").Post("PlayerService/SignInGuest", `{}`, "X-Forwarded-For: "+from)
	}
	accepted := 0
	for i := range 8 { // What the client writes before the proxy's entry counts for nothing.
		switch code, reply := signIn([]*rig.Server{a, b}[i%2], fmt.Sprintf("203.0.113.%d, 198.51.100.7", i)); code {
		case http.StatusOK:
			accepted++
		default:
			equal(t, "the refusal", fmt.Sprint(code, " ", hint(reply)), "429 RATE_LIMITED google.rpc.RetryInfo")
		}
	}
	equal(t, "sign-ins from one address", accepted, 4)
	code, _ := signIn(a, "198.51.100.8")
	equal(t, "a sign-in from another", code, http.StatusOK)

	ann, bob := a.SignIn(t, "Ann"), a.SignIn(t, "Bob")
	const request = `{"requestId":"%d","game":"toy","seats":[{"caller":{}},{"open":{}}]}`
	id := ann.Create(request, 1).GetId()
	ann.On(b).Create(request, 2)
	_, reply := ann.Post("MatchService/CreateMatch", fmt.Sprintf(request, 3))
	equal(t, "a third new match", hint(reply), "RATE_LIMITED google.rpc.RetryInfo")
	equal(t, "a repeat of the first", ann.Create(request, 1).GetId(), id)

	ann.Watch(id)
	ann.Watch(id)
	_, err := rig.Must(ann.Matches.WatchMatch(t.Context(), &v1.WatchMatchRequest{MatchId: id}))(t).Recv()
	rig.Refused(t, err, codes.ResourceExhausted, "TOO_MANY", "2 streams")

	calls := 0
	for err = nil; err == nil && calls < 1000; calls++ {
		_, err = ann.Matches.GetMatch(t.Context(), &v1.GetMatchRequest{MatchId: id})
	}
	equal(t, "the end of a flood", client.Reason(err), "RATE_LIMITED")
	bob.Get(id)

	// Matches that the operator makes fill a player's 4 places too.
	for i := range 4 {
		admin(t, a, "CreateMatch", fmt.Sprintf(`{"requestId":"%d","game":"toy","seats":[{"playerId":%q},{"bot":{}}]}`, i, bob.ID))
	}
	_, reply = bob.Post("MatchService/CreateMatch", fmt.Sprintf(request, 1))
	equal(t, "a fifth live match", hint(reply), "TOO_MANY google.rpc.RetryInfo")
	bob.Resign(list(t, bob)[0].GetId())
	bob.Create(request, 1)
}

// At a hundredth of the limits, an address has 2 wrong keys, and another after 100 s.
func TestWrongAdminKeysAreLimited(t *testing.T) {
	_, a, b := pair(t, "--rate-limit", "0.01")
	try := func(s *rig.Server, key string) int {
		code, _ := adminWith(t, s, key, "GetOperator", `{}`)
		return code
	}
	for range 3 {
		equal(t, "the right key", try(a, adminKey), http.StatusOK)
		equal(t, "no key", try(a, ""), http.StatusUnauthorized)
	}
	equal(t, "a wrong key", try(a, "wrong"), http.StatusUnauthorized)
	equal(t, "one on the other replica", try(b, "understudy_operator_wrong"), http.StatusUnauthorized)
	_, reply := adminWith(t, a, "wrong", "GetOperator", `{}`)
	equal(t, "a third", hint(reply), "RATE_LIMITED google.rpc.RetryInfo")
	equal(t, "the right key after it", try(a, adminKey), http.StatusTooManyRequests)
	a.SignIn(t, "Ann")
}

func TestOldClientsAreToldToUpdate(t *testing.T) {
	t.Parallel()
	anyone := rig.Dev(t, "--least-client-version", "1.10").As(t, "")
	for version, want := range map[string]string{"": "1.10.0", "nonsense": "1.10.0", "1.9.9": "1.10.0", "1.10.0-beta": "1.10.0", "1.10.0": "", "V2": "", "bundled": ""} {
		_, reply := anyone.Post("MatchService/ListGames", `{}`, "Understudy-Client-Version: "+version)
		equal(t, "the version asked of "+version, reply.Text("details", 0, "debug", "metadata", "leastVersion"), want)
	}
	_, err := rig.Must(anyone.Matches.WatchMatches(t.Context(), &v1.WatchMatchesRequest{}))(t).Recv()
	rig.Refused(t, err, codes.FailedPrecondition, "CLIENT_TOO_OLD", "please update")
}
