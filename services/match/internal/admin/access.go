package admin

import (
	"context"
	"fmt"
	"log/slog"
	"path"
	"strings"

	"google.golang.org/grpc"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	adminv1 "github.com/understudy-games/understudy/pkg/pb/admin/v1"
	understudyv1 "github.com/understudy-games/understudy/pkg/pb/understudy/v1"
	"github.com/understudy-games/understudy/pkg/telemetry"
	"github.com/understudy-games/understudy/services/match/internal/audit"
	"github.com/understudy-games/understudy/services/match/internal/auth"
	"github.com/understudy-games/understudy/services/match/internal/fault"
	"github.com/understudy-games/understudy/services/match/internal/ids"
	"github.com/understudy-games/understudy/services/match/internal/limits"
	"github.com/understudy-games/understudy/services/match/internal/operators"
	"github.com/understudy-games/understudy/services/match/internal/request"
)

// A trace is what a call leaves behind.
type trace int

const (
	// stored is a line in the process's log, and an entry in the audit log.
	stored trace = iota
	// storedFirst is for what must not happen unless the audit log has it.
	storedFirst
	// logged is the line alone.
	logged
	// untraced leaves a line only if it fails. The console makes such calls all the time.
	untraced
)

type rule struct {
	role  adminv1.Role
	trace trace
}

const (
	anyone  = adminv1.Role_ROLE_UNSPECIFIED
	read    = adminv1.Role_ROLE_READ
	support = adminv1.Role_ROLE_SUPPORT
	admin   = adminv1.Role_ROLE_ADMIN
)

// rules holds the least role of each call. One that is not here is for admins, and stored.
var rules = map[string]rule{
	"GetSignInOptions": {anyone, untraced}, "BeginSignIn": {anyone, untraced}, "FinishSignIn": {anyone, logged},

	"GetOperator": {read, untraced}, "GetOverview": {read, untraced}, "ListGames": {read, untraced}, "SignOut": {read, logged},
	"FindPlayers": {read, logged}, "GetPlayer": {read, logged}, "FindMatches": {read, logged}, "ListReports": {read, logged},
	"ListFriends": {read, logged}, "ListSeasons": {read, logged}, "GetSeasonLeaderboard": {read, logged},
	"ListLiveMatches": {read, logged}, "InspectMatch": {read, logged}, "ListFailedNotices": {read, logged},
	"ListTournaments": {read, untraced}, "GetTournament": {read, untraced}, "ListTournamentTables": {read, untraced},

	"BanPlayer": {support, stored}, "RenamePlayer": {support, stored}, "ExportPlayer": {support, storedFirst},
	"SetController": {support, stored}, "EndMatch": {support, stored}, "ResolveReport": {support, stored}, "ResendNotices": {support, stored},
	"ListAuditEntries": {support, logged},

	"RevealMatch": {admin, storedFirst}, "ListOperators": {admin, logged}, "ExportRecords": {admin, logged},
}

func ruleFor(call string, req any) rule {
	if set, ok := req.(*adminv1.SetControllerRequest); ok && set.GetController() == understudyv1.Controller_CONTROLLER_REMOTE {
		return rule{admin, stored} // A seat token shows that seat's secrets.
	}
	if known, ok := rules[call]; ok {
		return known
	}
	return rule{admin, stored}
}

type callerKey struct{}

// caller returns the operator who makes a call.
func caller(ctx context.Context) *adminv1.Operator {
	operator, _ := ctx.Value(callerKey{}).(*adminv1.Operator)
	return operator
}

func sentKey(ctx context.Context) string {
	key, _ := auth.Bearer(request.Header(ctx, "authorization")) // No key is a wrong one.
	return key
}

// Unary is an interceptor that admits operators by their roles, and logs what they do.
// A key travels only in a header, which no other site can make a browser send.
func (a *API) Unary(ctx context.Context, req any, info *grpc.UnaryServerInfo, next grpc.UnaryHandler) (any, error) {
	entry := audit.Entry{Call: path.Base(info.FullMethod), Address: request.Address(ctx, a.TrustedProxies), Request: loggable(req)}
	rule := ruleFor(entry.Call, req)
	res, err := request.Guarded(ctx, req, func(ctx context.Context, req any) (any, error) {
		if err := a.Operators.Off(); err != nil {
			return nil, err
		}
		if rule.role == anyone {
			return next(ctx, req)
		}
		operator, err := a.identify(ctx, entry.Address)
		if err != nil {
			return nil, err
		}
		entry.Operator = operator.GetName()
		if err := a.admit(ctx, operator, rule, req, &entry); err != nil {
			return nil, err
		}
		res, err := next(context.WithValue(ctx, callerKey{}, operator), req)
		if shown, ok := res.(proto.Message); ok && err == nil && operator.GetRole() == read {
			hideInviteCodes(shown)
		}
		return res, err
	})
	if entry.Result = status.Code(err).String(); entry.ID != "" {
		noteSubjects(&entry, res)
		a.Audit.End(ctx, entry)
	}
	if rule.trace != untraced || err != nil {
		slog.Log(ctx, telemetry.LevelAudit, "admin call", "call", entry.Call, "request", entry.Request, "from", entry.Address, "result", entry.Result, "operator", entry.Operator)
	}
	return res, err
}

// identify returns the holder of a call's key, within the limit on wrong keys from its address.
func (a *API) identify(ctx context.Context, address string) (operator *adminv1.Operator, err error) {
	key := sentKey(ctx)
	refusal := a.Limits.Guess(ctx, limits.WrongKeys, address, func() bool {
		operator, err = a.Operators.Identify(ctx, key)
		return key != "" && fault.BadToken.Is(err)
	})
	if refusal != nil {
		return nil, refusal
	}
	return operator, err
}

// admit begins the audit log's entry if the call has one, and refuses a role that is too low.
func (a *API) admit(ctx context.Context, operator *adminv1.Operator, rule rule, req any, entry *audit.Entry) error {
	allowed := operator.GetRole() >= rule.role
	// A studio's backend mints a token for every player every hour.
	routine := entry.Call == "MintToken" && operator.GetName() == operators.Shared
	if !allowed || rule.trace <= storedFirst && !routine {
		noteSubjects(entry, req)
		if err := a.Audit.Begin(ctx, entry, allowed && rule.trace == storedFirst); err != nil {
			return err
		}
	}
	if !allowed {
		return fault.RoleTooLow.Errorf("this needs the role %s, and yours is %s", roleName(rule.role), roleName(operator.GetRole()))
	}
	return nil
}

func roleName(role adminv1.Role) string {
	return strings.ToLower(strings.TrimPrefix(role.String(), "ROLE_"))
}

// hideInviteCodes keeps one who may only read from taking a seat.
func hideInviteCodes(res proto.Message) {
	var matches []*understudyv1.Match
	switch res := res.(type) {
	case interface{ GetMatches() []*understudyv1.Match }:
		matches = res.GetMatches()
	case *adminv1.InspectMatchResponse:
		matches = append(matches, res.GetMatch(), res.GetPast())
	}
	for _, m := range matches {
		if m != nil {
			m.InviteCode = ""
		}
	}
}

// noteSubjects gives an entry the player and the match that a request or a response names.
func noteSubjects(entry *audit.Entry, message any) {
	note := func(to *string, typed string) {
		if id, ok := ids.Read(typed); ok {
			*to = id
		}
	}
	if m, ok := message.(interface{ GetPlayerId() string }); ok {
		note(&entry.Player, m.GetPlayerId())
	}
	if m, ok := message.(interface{ GetPlayer() *understudyv1.Player }); ok {
		note(&entry.Player, m.GetPlayer().GetId())
	}
	if m, ok := message.(interface{ GetMatchId() string }); ok {
		note(&entry.Match, m.GetMatchId())
	}
	if m, ok := message.(interface{ GetMatch() *understudyv1.Match }); ok {
		note(&entry.Match, m.GetMatch().GetId())
	}
}

func loggable(req any) string {
	message, _ := req.(proto.Message)
	switch clone := proto.Clone(message).(type) {
	case *adminv1.CreateMatchRequest:
		if clone.GetSetup() != "" {
			clone.Setup, message = "(secret)", clone
		}
	case *adminv1.SetFriendsRequest:
		if clone.GetAccount() != "" { // To delete one of those players would not reach this entry.
			clone.Add, clone.Remove = []string{fmt.Sprint(len(clone.GetAdd()), " accounts")}, []string{fmt.Sprint(len(clone.GetRemove()), " accounts")}
			message = clone
		}
	case *adminv1.FinishSignInRequest:
		clone.Code, clone.Verifier, message = "", "", clone
	}
	text, _ := protojson.Marshal(message) // It was just decoded.
	return strings.ToValidUTF8(string(text[:min(len(text), 2048)]), "")
}
