package match

import (
	"context"
	"fmt"
	"os"

	"github.com/understudy-games/understudy/services/match/internal/admin"
	"github.com/understudy-games/understudy/services/match/internal/audit"
	"github.com/understudy-games/understudy/services/match/internal/livematches"
	"github.com/understudy-games/understudy/services/match/internal/notice"
	"github.com/understudy-games/understudy/services/match/internal/operators"
	"github.com/understudy-games/understudy/services/match/internal/overview"
)

// startAdmin makes what operators work with, from the parts that serve players.
func (s *Service) startAdmin(life context.Context, channels []string, failures *notice.Failures) {
	c, public := s.config, s.api
	s.admin = &admin.API{
		Accounts: public.Accounts, Lists: public.Lists, Matches: public.Matches, Rules: public.Rules, Seating: public.Seating,
		Friends: public.Friends, Seasons: public.Seasons, Limits: public.Limits,
		Audit: audit.New(life, s.sql), Failures: failures, Live: livematches.New(s.store, public.Rules), Samples: s.store,
		Operators: operators.New(s.sql, c.AdminKey, operators.Provider{Issuer: c.AdminIssuer, ClientID: c.AdminClientID, ClientSecret: c.AdminClientSecret}),
		Now:       s.store.Now, TrustedProxies: c.proxies(), Tournaments: public.Tournaments,
	}
	host, _ := os.Hostname() // The process id is then all of the name.
	go overview.Record(life, s.store, overview.Replica{
		Name: fmt.Sprint(host, "/", os.Getpid()), Totals: overview.ProcessTotals,
		Players: public.Streams.Players, Streams: public.Streams.Count, Ready: s.Ready, Channels: channels,
	})
}
