package friends

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
	"google.golang.org/protobuf/types/known/timestamppb"

	understudyv1 "github.com/understudy-games/understudy/pkg/pb/understudy/v1"
	"github.com/understudy-games/understudy/services/match/internal/core"
	"github.com/understudy-games/understudy/services/match/internal/request"
	"github.com/understudy-games/understudy/services/match/internal/sqlstore"
)

const (
	recentMatches, recentOpponents = 100, 20
	readsAtOnce                    = 32
)

// A place is a point in a list of friends, just after one of them.
type place struct{ Name, ID string }

func placeOf(c sqlstore.Contact) place { return place{strings.ToLower(c.Name), c.ID} }

func (p place) compare(q place) int {
	return cmp.Or(cmp.Compare(p.Name, q.Name), cmp.Compare(p.ID, q.ID))
}

func show(c sqlstore.Contact) (*understudyv1.Player, *timestamppb.Timestamp) {
	return &understudyv1.Player{Id: c.ID, Name: c.Name}, timestamppb.New(time.UnixMilli(c.Time))
}

// Page returns a page of a player's friends with what they are doing, and the token of the next.
func (f *Friends) Page(ctx context.Context, player string, onlineOnly bool, page request.Page) (shown []*understudyv1.Friend, next string, _ error) {
	size, after, err := request.ReadPage[place](page)
	if err != nil {
		return nil, "", err
	}
	friends, err := f.parts.SQL.Friends(ctx, player)
	if err != nil {
		return nil, "", err
	}
	friends = slices.DeleteFunc(friends, func(c sqlstore.Contact) bool { return placeOf(c).compare(after) <= 0 })
	slices.SortFunc(friends, func(a, b sqlstore.Contact) int { return placeOf(a).compare(placeOf(b)) })
	if !onlineOnly {
		friends = friends[:min(len(friends), size+1)]
	}
	online, err := f.parts.Online(ctx, idsOf(friends))
	if err != nil {
		return nil, "", err
	}
	isOnline := func(c sqlstore.Contact) bool { _, is := online[c.ID]; return is }
	friends = slices.DeleteFunc(friends, func(c sqlstore.Contact) bool { return onlineOnly && !isOnline(c) })
	friends, next = request.CutPage(friends, size, func(last sqlstore.Contact) any { return placeOf(last) })

	var reads errgroup.Group
	reads.SetLimit(readsAtOnce)
	for _, c := range friends {
		friend := &understudyv1.Friend{Online: isOnline(c)}
		friend.Player, friend.Since = show(c)
		if shown = append(shown, friend); len(online[c.ID]) > 0 {
			reads.Go(func() error { f.addMatch(ctx, player, friend, online[c.ID]); return nil })
		}
	}
	return shown, next, reads.Wait()
}

func idsOf(contacts []sqlstore.Contact) []string {
	ids := make([]string, len(contacts))
	for i, c := range contacts {
		ids[i] = c.ID
	}
	return ids
}

// addMatch tells a viewer of the first of some matches that a friend is playing in.
func (f *Friends) addMatch(ctx context.Context, viewer string, friend *understudyv1.Friend, followed []string) {
	for _, id := range followed {
		m, err := f.parts.Read(ctx, id) // One that cannot be read is not worth the list.
		if err != nil || m.Status != core.Playing || !m.Seated(core.Caller{Player: friend.GetPlayer().GetId()}) {
			continue
		}
		if friend.Playing, friend.Game = true, m.Origin.GetRules().GetGame(); m.Admit(core.Caller{Player: viewer}) == nil {
			friend.MatchId = m.ID
		}
		return
	}
}

// Requests returns a page of the requests that a player has received or sent.
func (f *Friends) Requests(ctx context.Context, player string, req *understudyv1.ListFriendRequestsRequest) (*understudyv1.ListFriendRequestsResponse, error) {
	size, before, err := request.ReadPage[sqlstore.Mark](req)
	if err != nil {
		return nil, err
	}
	found, err := f.parts.SQL.FriendRequests(ctx, player, req.GetSent(), before, size+1)
	var res understudyv1.ListFriendRequestsResponse
	found, res.NextPageToken = request.CutPage(found, size, func(last sqlstore.Contact) any { return sqlstore.Mark{Time: last.Time, ID: last.ID} })
	for _, c := range found {
		other, created := show(c)
		res.Requests = append(res.Requests, &understudyv1.FriendRequest{Player: other, Created: created})
	}
	return &res, err
}

// RecentOpponents lists those whom a player has played with lately.
func (f *Friends) RecentOpponents(ctx context.Context, player string) (shown []*understudyv1.RecentOpponent, _ error) {
	opponents, err := f.parts.SQL.Opponents(ctx, player, recentMatches)
	if err != nil {
		return nil, err
	}
	var listed []string
	for _, o := range opponents {
		if len(listed) < recentOpponents && !slices.Contains(listed, o.ID) {
			other, finished := show(o.Contact)
			listed, shown = append(listed, o.ID), append(shown, &understudyv1.RecentOpponent{Player: other, Game: o.Game, Finished: finished})
		}
	}
	friendships, err := f.parts.SQL.Friendships(ctx, player, listed...)
	for i, other := range listed {
		shown[i].Friendship = understudyv1.Friendship(friendships[other])
	}
	return shown, err
}
