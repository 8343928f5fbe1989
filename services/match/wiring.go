package match

import (
	"context"

	"google.golang.org/protobuf/types/known/durationpb"

	understudyv1 "github.com/understudy-games/understudy/pkg/pb/understudy/v1"
	"github.com/understudy-games/understudy/services/match/internal/accounts"
	"github.com/understudy-games/understudy/services/match/internal/advice"
	"github.com/understudy-games/understudy/services/match/internal/aiclient"
	"github.com/understudy-games/understudy/services/match/internal/api"
	"github.com/understudy-games/understudy/services/match/internal/auth"
	"github.com/understudy-games/understudy/services/match/internal/commit"
	"github.com/understudy-games/understudy/services/match/internal/copies"
	"github.com/understudy-games/understudy/services/match/internal/friends"
	"github.com/understudy-games/understudy/services/match/internal/leaderboard"
	"github.com/understudy-games/understudy/services/match/internal/limits"
	"github.com/understudy-games/understudy/services/match/internal/lists"
	"github.com/understudy-games/understudy/services/match/internal/lobby"
	"github.com/understudy-games/understudy/services/match/internal/moves"
	"github.com/understudy-games/understudy/services/match/internal/notice"
	"github.com/understudy-games/understudy/services/match/internal/online"
	"github.com/understudy-games/understudy/services/match/internal/redisstore"
	"github.com/understudy-games/understudy/services/match/internal/retention"
	"github.com/understudy-games/understudy/services/match/internal/rulesclient"
	"github.com/understudy-games/understudy/services/match/internal/saved"
	"github.com/understudy-games/understudy/services/match/internal/schedule"
	"github.com/understudy-games/understudy/services/match/internal/seasons"
	"github.com/understudy-games/understudy/services/match/internal/seating"
	"github.com/understudy-games/understudy/services/match/internal/styles"
	"github.com/understudy-games/understudy/services/match/internal/tables"
	"github.com/understudy-games/understudy/services/match/internal/tournaments"
	"github.com/understudy-games/understudy/services/match/internal/watch"
)

// start makes the replica's parts, each from those below it, and sets them to work
// until life ends. Channels lists where notices go.
func (s *Service) start(life context.Context, channels []string) {
	c, store, sql := s.config, s.store, s.sql
	rules, ai := rulesclient.Open(life, c.LocalRules, c.Rules...), aiclient.Open(life, c.AI...)
	keys, allowances := auth.NewKeys(c.TokenSecrets...), limits.New(life, store, c.RateLimit)

	s.copies = copies.New(store, sql, c.copyWithin())
	var live commit.Store = store
	if c.EmbeddedRedis {
		live = s.copies.WriteThrough(life)
	}
	matches := commit.New(life, live, s.copies, rules, func(prev, next *saved.Match, change *saved.Change) []redisstore.Notice {
		return notice.Of(channels, prev, next, change)
	})
	matchLists, botStyles := lists.New(store, matches, sql, rules), styles.New(sql, rules, ai)
	streams := watch.NewHub(life, matches, store, matchLists, c.Heartbeat)
	streams.Connected = online.Start(life, store).Note
	quick := lobby.New(matches, store, sql, matchLists, c.QuickMatchWait)

	approver, archive := s.approvals()

	clientMoves := moves.New(matches, rules, store.Now)
	studies := schedule.Studies(matches, botStyles.Likeness)
	botMoves, optionalBotMoves := schedule.Bots(matches, ai, rules, allowances.Think, c.BotPatience, studies)
	var steadiness tournaments.Steadiness
	s.scheduler = schedule.New(life, matches, store,
		schedule.Timers(matches, store, streams.Serves, steadiness.For),
		studies,
		botMoves, optionalBotMoves,
		schedule.Passes(matches, rules, store.Now),
		schedule.Stalls(matches, clientMoves.Probe),
		schedule.Searches(quick.Search),
		schedule.Archiving(archive, store.Retire, c.KeepFinished),
	)
	matches.SetScheduler(s.scheduler)
	go s.scheduler.Sweep()
	go quick.Run(life)
	gameSeasons := seasons.New(sql, store.WallTime)
	go seasons.NewCounter(gameSeasons, store.ArchivedUpTo, s.studio.webhook != nil).Run(life)
	go retention.New(sql, store, matchLists, retention.Lives{History: c.KeepHistory, UnusedGuests: c.KeepUnusedGuests}, c.TokenLife).Run(life)
	go store.Listen(life, func(topic string, news redisstore.News) {
		if player, ok := redisstore.RosterOwner(topic); ok {
			streams.ListChanged(player)
		} else {
			matches.Wake(topic, news)
		}
	})

	players := accounts.Start(life, sql, store, accounts.Matches{
		Live: matchLists.Live, Do: matches.Do, Copy: s.copies.Update, Retire: store.Retire, Expel: streams.Expel,
	}, keys, c.TokenLife)
	s.copies.KeepRestoring(life, players.ReloadRevocations)
	go s.copies.Run(life)
	seats := seating.New(seating.Parts{
		Matches: matches, Games: rules, Bots: ai, Opponents: botStyles, Players: players, Lists: matchLists, Limits: allowances, Keys: keys,
		Approver: approver, Parties: quick,
	}, c.AbandonAfter)
	contests := tournaments.New(sql, matches, seats, store, s.studio.webhook != nil)
	go contests.Run(life, &steadiness)
	go s.settleApprovals(life, matches, contests.Entry)

	s.api = &api.API{
		Accounts: players, Advice: advice.New(sql, store, rules, ai), AI: ai, Keys: keys, Leaderboards: leaderboard.New(sql),
		Seasons: gameSeasons, Tournaments: contests,
		Limits: allowances, Lists: matchLists, Lobby: quick, Matches: matches, Moves: clientMoves,
		Providers: accounts.NewProviders(c.OIDC, store, c.RequireNonce), Apple: s.apple, Rules: rules, Seating: seats, Streams: streams, Now: store.Now,
		Approver: approver, Features: s.studio.features, Tables: tables.New(store, matches, players.Estranged),
		Friends: friends.New(friends.Parts{
			SQL: sql, Keys: keys, Limits: allowances, Find: players.Find, Online: store.Online, Read: matches.Read, Tell: notice.FriendRequests(channels, store),
		}),
		Transfers:   accounts.NewTransfers(players, store),
		LeastClient: api.ReadVersion(c.LeastClientVersion), TrustedProxies: c.proxies(),
		QuickSettings: &understudyv1.Settings{MoveClock: durationpb.New(c.QuickMatchClock)},
	}
}
