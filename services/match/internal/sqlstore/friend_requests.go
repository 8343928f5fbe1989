package sqlstore

import (
	"context"
	"time"

	"github.com/understudy-games/understudy/services/match/internal/fault"
)

const (
	friendRequestLife = 30 * 24 * time.Hour
	// MostFriendRequests is how many of a player's requests may wait for an answer.
	MostFriendRequests = 100
)

func oldestFriendRequest() int64 { return time.Now().Add(-friendRequestLife).UnixMilli() }

// A Friendship is how a player stands with another. The values are those of the API.
type Friendship int32

// The friendships. One who was declined is not told, so their request stays Sent.
const (
	Strangers Friendship = iota
	Sent
	Received
	Mutual
)

// Friendships returns how a player stands with some others. It leaves out strangers.
func (s *Store) Friendships(ctx context.Context, player string, others ...string) (with map[string]Friendship, err error) {
	err = s.do(ctx, func(ctx context.Context, q querier) error {
		with, err = s.friendships(ctx, q, player, others...)
		return err
	})
	return with, err
}

func (s *Store) friendships(ctx context.Context, q querier, player string, others ...string) (map[string]Friendship, error) {
	type tie struct {
		other      string
		friendship Friendship
	}
	// Adding 0 keeps SQLite on the primary key, or it would read every request to the player.
	found, err := scan(ctx, q, func(t *tie) []any { return []any{&t.other, &t.friendship} }, `
		SELECT friend_id, 3 FROM friends WHERE player_id = $1 AND `+s.oneOf(`friend_id`, `$2`)+` UNION ALL
		SELECT player_id, 2 FROM friend_requests WHERE asked_id = $1 AND `+s.oneOf(`player_id`, `$2`)+` AND created + 0 > $3 AND withdrawn = 0 AND declined = 0 UNION ALL
		SELECT asked_id, 1 FROM friend_requests WHERE player_id = $1 AND `+s.oneOf(`asked_id`, `$2`)+` AND created > $3 AND withdrawn = 0`,
		player, s.list(others), oldestFriendRequest())
	with := map[string]Friendship{}
	for _, t := range found {
		with[t.other] = max(with[t.other], t.friendship)
	}
	return with, err
}

// AskFriend stores a player's request to another. If the other's own stands, even one that
// was declined, the two become friends. It also reports whether the request is news.
func (s *Store) AskFriend(ctx context.Context, player, other string) (f Friendship, news bool, err error) {
	err = s.withPlayers(ctx, player, []string{other}, func(ctx context.Context, q querier, standings map[string]string) error {
		standing := standings[other]
		if standing == banned { // A ban is nobody else's business.
			standing = deleted
		}
		if refusal, err := mayMeet(ctx, q, player, other, standing); refusal != nil || err != nil {
			return either(refusal, err)
		}
		theirs, err := s.friendships(ctx, q, other, player)
		if err != nil {
			return err
		}
		if theirs[player] == Sent || theirs[player] == Mutual {
			f = Mutual
			return either(befriend(ctx, q, player, other))
		}
		f = Sent
		news, err = addFriendRequest(ctx, q, player, other)
		return err
	})
	return f, news && err == nil, err
}

func either(refusal *fault.Error, err error) error {
	if refusal == nil || err != nil {
		return err
	}
	return refusal
}

func addFriendRequest(ctx context.Context, q querier, player, other string) (news bool, _ error) {
	if n, err := count(ctx, q, `friends WHERE player_id = $1`, player); err != nil || n >= MostFriends {
		return false, either(errOwnFriendsFull, err)
	}
	oldest := oldestFriendRequest()
	n, err := count(ctx, q, `friend_requests WHERE player_id = $1 AND asked_id <> $2 AND created > $3 AND withdrawn = 0`, player, other, oldest)
	if err != nil || n >= MostFriendRequests {
		return false, either(fault.TooMany.Errorf("%d of your requests wait for an answer, which is the limit; take one back first", MostFriendRequests), err)
	}
	known, err := changes(q.ExecContext(ctx, `UPDATE friend_requests SET withdrawn = 0 WHERE player_id = $1 AND asked_id = $2 AND created > $3`, player, other, oldest))
	if known || err != nil {
		return false, err
	}
	return changes(q.ExecContext(ctx, `
		INSERT INTO friend_requests (player_id, asked_id, created, declined, withdrawn) VALUES ($1, $2, $3, 0, 0)
		ON CONFLICT (player_id, asked_id) DO UPDATE SET created = $3, declined = 0, withdrawn = 0`, player, other, time.Now().UnixMilli()))
}

// RemoveFriend ends a player's friendship with another, declines their request, and
// withdraws the player's own.
func (s *Store) RemoveFriend(ctx context.Context, player, other string) error {
	return s.changePlayer(ctx, player,
		statement{deleteFriendship, []any{other}},
		statement{`UPDATE friend_requests SET declined = 1 WHERE player_id = $2 AND asked_id = $1 AND withdrawn = 0`, []any{other}},
		statement{withdrawRequest, []any{other}})
}

// FriendRequests lists the requests that a player has received, or sent, before a mark. The
// newest come first.
func (s *Store) FriendRequests(ctx context.Context, player string, sent bool, before Mark, most int) ([]Contact, error) {
	whose := `p.id = r.player_id WHERE r.asked_id = $1 AND r.declined = 0`
	if sent {
		whose = `p.id = r.asked_id WHERE r.player_id = $1`
	}
	return all(ctx, s, contactFields, `
		SELECT p.id, p.name, r.created FROM friend_requests r JOIN players p ON `+whose+` AND r.withdrawn = 0
		AND r.created > $2 AND r.created <= $3 AND (r.created < $3 OR p.id < $4) AND`+reachable+`
		ORDER BY r.created DESC, p.id DESC LIMIT $5`, player, oldestFriendRequest(), before.orLatest(), before.ID, most)
}
