// Package admin holds the handlers of the admin service. Each checks what a caller
// sends, hands it to the package whose job it is, and renders the result.
package admin

import (
	"strings"

	"google.golang.org/grpc"

	adminv1 "github.com/understudy-games/understudy/pkg/pb/admin/v1"
	"github.com/understudy-games/understudy/services/match/internal/accounts"
	"github.com/understudy-games/understudy/services/match/internal/audit"
	"github.com/understudy-games/understudy/services/match/internal/commit"
	"github.com/understudy-games/understudy/services/match/internal/fault"
	"github.com/understudy-games/understudy/services/match/internal/friends"
	"github.com/understudy-games/understudy/services/match/internal/ids"
	"github.com/understudy-games/understudy/services/match/internal/limits"
	"github.com/understudy-games/understudy/services/match/internal/lists"
	"github.com/understudy-games/understudy/services/match/internal/livematches"
	"github.com/understudy-games/understudy/services/match/internal/notice"
	"github.com/understudy-games/understudy/services/match/internal/operators"
	"github.com/understudy-games/understudy/services/match/internal/overview"
	"github.com/understudy-games/understudy/services/match/internal/rulesclient"
	"github.com/understudy-games/understudy/services/match/internal/saved"
	"github.com/understudy-games/understudy/services/match/internal/seasons"
	"github.com/understudy-games/understudy/services/match/internal/seating"
	"github.com/understudy-games/understudy/services/match/internal/tournaments"
)

// API is all that the handlers work with. No store is among it.
type API struct {
	Accounts  *accounts.Accounts
	Audit     *audit.Log
	Failures  *notice.Failures
	Friends   *friends.Friends
	Limits    *limits.Limits
	Lists     *lists.Lists
	Live      *livematches.List
	Matches   *commit.Matches
	Operators *operators.Operators
	Rules     *rulesclient.Client
	Samples   overview.Store
	Seasons   *seasons.Seasons
	Seating   *seating.Seating
	// Now returns the time for a match.
	Now func(match string) saved.Time

	Tournaments    *tournaments.Tournaments
	TrustedProxies limits.Proxies
}

type service struct {
	adminv1.UnsafeAdminServiceServer
	*API
}

// Register adds the admin service to a server, which must use [API.Unary].
func (a *API) Register(server grpc.ServiceRegistrar) {
	adminv1.RegisterAdminServiceServer(server, service{API: a})
}

// longestNote bounds what an operator writes: a reason, or a note.
const longestNote = 500

// optionalID reads the id in a filter.
func optionalID(field, typed string) (string, error) {
	if strings.TrimSpace(typed) == "" {
		return "", nil
	}
	id, ok := ids.Read(typed)
	if !ok {
		return "", fault.BadRequest.Errorf("%s must be an id of 24 letters and digits", field)
	}
	return id, nil
}
