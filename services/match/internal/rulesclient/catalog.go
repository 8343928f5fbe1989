// Package rulesclient is the match service's client of the rules servers. It knows
// which server has which game, and trusts none of them further than it must.
package rulesclient

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/dynamicpb"

	"github.com/understudy-games/understudy/internal/idlist"
	"github.com/understudy-games/understudy/pkg/game"
	rulesv1 "github.com/understudy-games/understudy/pkg/pb/rules/v1"
	understudyv1 "github.com/understudy-games/understudy/pkg/pb/understudy/v1"
	"github.com/understudy-games/understudy/services/match/internal/batch"
	"github.com/understudy-games/understudy/services/match/internal/fault"
)

// A Client reaches all the rules servers.
type Client struct {
	servers []*server
}

type server struct {
	target string
	client rulesv1.RulesServiceClient
	// listing is nil until the server has answered.
	listing atomic.Pointer[listing]
	// unbatched is set for a server without ApplyAll.
	unbatched atomic.Bool
	life      context.Context

	mu sync.Mutex
	// queues holds a queue for each game, so that a slow one holds up no other.
	queues map[string]*batch.Queue[*application]
}

type listing struct {
	reply *rulesv1.ListGamesResponse
	files *protoregistry.Files
	types *dynamicpb.Types
	// descriptors are those of the reply, encoded.
	descriptors []byte
}

// Open returns a client that asks the servers for their games until ctx ends. Local may
// be nil; else it is a server in this process, and comes first.
func Open(ctx context.Context, local rulesv1.RulesServiceServer, conns ...*grpc.ClientConn) *Client {
	var c Client
	add := func(target string, conn grpc.ClientConnInterface) {
		s := &server{target: target, client: rulesv1.NewRulesServiceClient(conn), life: ctx, queues: map[string]*batch.Queue[*application]{}}
		c.servers = append(c.servers, s)
		go s.keepListing(ctx)
	}
	if local != nil {
		add("this process", localConn{server: local})
	}
	for _, conn := range conns {
		add(conn.Target(), conn)
	}
	return &c
}

func (s *server) keepListing(ctx context.Context) {
	const refresh = 5 * time.Second
	for failed := false; ; {
		began := time.Now()
		err := s.list(ctx)
		if err != nil && !failed && ctx.Err() == nil {
			slog.WarnContext(ctx, "a rules server does not list its games. Start it (understudy rules), or correct --rules", "server", s.target, "error", err)
		}
		failed = err != nil
		select {
		case <-time.After(refresh - time.Since(began)):
		case <-ctx.Done():
			return
		}
	}
}

func (s *server) list(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	res, err := s.client.ListGames(ctx, &rulesv1.ListGamesRequest{}, grpc.WaitForReady(true))
	if err != nil {
		return err
	}
	if old := s.listing.Load(); old != nil && proto.Equal(old.reply, res) {
		return nil
	}
	files, err := protodesc.NewFiles(res.GetDescriptors())
	if err != nil {
		return fmt.Errorf("its descriptors: %w", err)
	}
	l := &listing{reply: res, files: files, types: dynamicpb.NewTypes(files)}
	if l.descriptors, err = proto.Marshal(res.GetDescriptors()); err != nil {
		return fmt.Errorf("its descriptors: %w", err)
	}
	for _, info := range l.reply.GetGames() {
		if err := l.check(info); err != nil {
			return fmt.Errorf("game %s: %w", game.Quote(info.GetGame().GetId()), err)
		}
	}
	s.listing.Store(l)
	return nil
}

func (s *server) queue(game string) *batch.Queue[*application] {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.queues[game] == nil {
		s.queues[game] = batch.New(s.life, gatherTime, s.applyAll)
	}
	return s.queues[game]
}

// Ready reports whether any server has listed its games.
func (c *Client) Ready() bool {
	return slices.ContainsFunc(c.servers, func(s *server) bool { return s.listing.Load() != nil })
}

// Games lists the games, each in its newest version.
func (c *Client) Games() ([]*rulesv1.GameInfo, error) {
	var games []*rulesv1.GameInfo
	for _, l := range c.listings {
		for _, info := range l.reply.GetGames() {
			i := slices.IndexFunc(games, func(g *rulesv1.GameInfo) bool { return g.GetGame().GetId() == info.GetGame().GetId() })
			if i < 0 {
				games = append(games, info)
			} else if info.GetGame().GetRulesVersion() > games[i].GetGame().GetRulesVersion() {
				games[i] = info
			}
		}
	}
	if !c.Ready() {
		return nil, errAway
	}
	return games, nil
}

// Descriptors returns an encoded FileDescriptorSet that defines a game's messages.
func (c *Client) Descriptors(info *rulesv1.GameInfo) []byte {
	for _, l := range c.listings {
		if slices.ContainsFunc(l.reply.GetGames(), func(g *rulesv1.GameInfo) bool { return proto.Equal(g, info) }) {
			return l.descriptors
		}
	}
	return nil
}

func (c *Client) listings(yield func(*server, *listing) bool) {
	for _, s := range c.servers {
		if l := s.listing.Load(); l != nil && !yield(s, l) {
			return
		}
	}
}

// Find returns a game and a variant by their ids as a person may type them. An
// empty variant means the game's first.
func (c *Client) Find(gameID, variantID string) (*rulesv1.GameInfo, *understudyv1.Variant, error) {
	games, err := c.Games()
	if err != nil {
		return nil, nil, err
	}
	info, choices := pick(games, gameID, func(g *rulesv1.GameInfo) string { return g.GetGame().GetId() })
	if info == nil {
		return nil, nil, fault.UnknownGame.Errorf("there is no game %s; choose from %s", game.Quote(gameID), choices)
	}
	variants := info.GetGame().GetVariants()
	if strings.TrimSpace(variantID) == "" {
		return info, variants[0], nil
	}
	variant, choices := pick(variants, variantID, (*understudyv1.Variant).GetId)
	if variant == nil {
		return nil, nil, fault.UnknownVariant.Errorf("%s has no variant %s; choose from %s", info.GetGame().GetId(), game.Quote(variantID), choices)
	}
	return info, variant, nil
}

// OptionalGame returns the id of the game in a filter as a person may type it, or "" for a blank.
func (c *Client) OptionalGame(typed string) (string, error) {
	if strings.TrimSpace(typed) == "" {
		return "", nil
	}
	info, _, err := c.Find(typed, "")
	return info.GetGame().GetId(), err
}

func pick[T any](all []*T, typed string, id func(*T) string) (found *T, choices string) {
	var ids []string
	for _, one := range all {
		if game.SameID(typed, id(one)) {
			return one, ""
		}
		ids = append(ids, id(one))
	}
	return nil, idlist.Join(ids)
}

// Serves returns why no server can be asked about some rules, or nil.
func (c *Client) Serves(rules *rulesv1.Rules) error {
	_, err := c.serverOf(rules)
	return err
}

// serverOf returns the server with exactly the rules that a match began under.
func (c *Client) serverOf(rules *rulesv1.Rules) (*server, error) {
	listed := 0
	for s, l := range c.listings {
		listed++
		for _, info := range l.reply.GetGames() {
			if g := info.GetGame(); g.GetId() == rules.GetGame() && g.GetRulesVersion() == rules.GetVersion() {
				return s, nil
			}
		}
	}
	if listed < len(c.servers) {
		return nil, errAway
	}
	return nil, fault.OldRules.Errorf("this match is played under version %d of the rules of %s, which no rules server has",
		rules.GetVersion(), rules.GetGame())
}
