// Package limits keeps any one player or address from using up the servers.
// docs/limits.md lists the figures.
package limits

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"math"
	"math/rand/v2"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/understudy-games/understudy/services/match/internal/background"
	"github.com/understudy-games/understudy/services/match/internal/fault"
)

// An Allowance is a rate that all replicas count together.
type Allowance struct {
	name, what string
	burst      float64
	gap        time.Duration
}

// The allowances. SignUps and WrongKeys are for an address, and the rest are for a player.
var (
	SignUps    = Allowance{"sign-ups", "sign-ins from your address", 200, time.Second}
	WrongKeys  = Allowance{"wrong-keys", "wrong keys from your address", 200, time.Second}
	NewMatches = Allowance{"matches", "new matches", 100, 2 * time.Second}
	Advice     = Allowance{"advice", "hints, explanations and reviews", 60, time.Second}
	Changes    = Allowance{"changes", "changes to your account", 60, 2 * time.Second}

	FriendRequests = Allowance{"friends", "friend requests", 50, time.Minute}
	// FriendNotices is for the player who is asked.
	FriendNotices = Allowance{"friend-notices", "notices of friend requests", 10, time.Hour}
)

// What each replica counts by itself, for one player, since Redis would cost every
// move a round trip.
const (
	callsPerSecond, callBurst = 100, 1000
	mostStreams               = 64
	// The bots in one host's matches think about this many moves at once, and for
	// this many milliseconds a second.
	mostThoughts              = 2
	thoughtRate, thoughtBurst = 500, 30_000
)

const mostLive = 200

// suspectFor is how long one who has used up their wrong guesses must go without another.
const suspectFor = time.Minute

// A Store counts allowances for all replicas. It returns how long to wait if one is used up.
type Store interface {
	Spend(ctx context.Context, name string, gap time.Duration, burst int) (time.Duration, error)
}

// Limits is safe for concurrent use.
type Limits struct {
	store Store
	// scale multiplies every figure, and 0 lifts them all.
	scale float64

	mu    sync.Mutex
	users map[string]*user
	// suspects holds until when every guess of somebody counts.
	suspects map[guesser]time.Time
}

type guesser struct{ allowance, key string }

type user struct {
	calls, thought *rate.Limiter
	// streams and thoughts are guarded by the mutex.
	streams, thoughts int
}

// New returns limits that last until ctx ends.
func New(ctx context.Context, store Store, scale float64) *Limits {
	l := &Limits{store: store, scale: scale, users: map[string]*user{}, suspects: map[guesser]time.Time{}}
	go background.Every(ctx, time.Minute, l.forgetIdle)
	return l
}

func (l *Limits) forgetIdle(context.Context) {
	full := func(bucket *rate.Limiter) bool { return bucket.Tokens() >= float64(bucket.Burst()) }
	l.mu.Lock()
	defer l.mu.Unlock()
	maps.DeleteFunc(l.users, func(_ string, u *user) bool { return u.streams+u.thoughts == 0 && full(u.calls) && full(u.thought) })
	maps.DeleteFunc(l.suspects, func(_ guesser, until time.Time) bool { return time.Now().After(until) })
}

func (l *Limits) scaled(n float64) int { return int(min(math.Ceil(n*l.scale), math.MaxInt32)) }

// with runs a function on a user, under the mutex.
func (l *Limits) with(key string, use func(*user)) *user {
	l.mu.Lock()
	defer l.mu.Unlock()
	u := l.users[key]
	if u == nil {
		u = &user{
			calls:   rate.NewLimiter(rate.Limit(callsPerSecond*l.scale), l.scaled(callBurst)),
			thought: rate.NewLimiter(rate.Limit(thoughtRate*l.scale), l.scaled(thoughtBurst)),
		}
		l.users[key] = u
	}
	use(u)
	return u
}

func tooFast(what string, wait time.Duration) error {
	wait = wait.Truncate(time.Millisecond) + time.Millisecond
	return fault.RateLimited.Errorf("too many %s; try again in %v", what, wait).After(wait)
}

// Call counts one call or move of a caller.
func (l *Limits) Call(key string) error {
	if l.scale == 0 {
		return nil
	}
	calls := l.with(key, func(*user) {}).calls
	if calls.Allow() {
		return nil
	}
	return tooFast("calls", time.Duration(float64(time.Second)/float64(calls.Limit())))
}

// Spend takes one from somebody's allowance. While Redis is away, all is allowed.
func (l *Limits) Spend(ctx context.Context, a Allowance, key string) error {
	if l.scale == 0 {
		return nil
	}
	wait, err := l.store.Spend(ctx, a.name+":"+key, time.Duration(float64(a.gap)/l.scale), l.scaled(a.burst))
	if err != nil && ctx.Err() == nil {
		slog.WarnContext(ctx, "the limits that replicas share are off, since Redis did not count a call", "error", errors.Unwrap(err))
	}
	if wait > 0 {
		return tooFast(a.what, wait)
	}
	return nil
}

// Guess runs a check of a secret, and takes one from an allowance if that was wrong. Once
// the allowance is used up, every guess must be paid for before it is checked, or the
// answers would still tell the right one. Until then a right one costs no call to Redis.
func (l *Limits) Guess(ctx context.Context, a Allowance, key string, check func() (wrong bool)) error {
	ctx = context.WithoutCancel(ctx) // A guess counts even if its caller has gone.
	who := guesser{a.name, key}
	l.mu.Lock()
	suspect := time.Now().Before(l.suspects[who])
	l.mu.Unlock()
	if suspect {
		if err := l.Spend(ctx, a, key); err != nil {
			return err
		}
	}
	if !check() {
		return nil
	}
	var err error
	if !suspect {
		err = l.Spend(ctx, a, key)
	}
	if suspect || err != nil {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.suspects[who] = time.Now().Add(suspectFor)
	}
	return err
}

// Stream counts one of a caller's streams until it is closed.
func (l *Limits) Stream(key string) (closed func(), err error) {
	if l.scale == 0 {
		return func() {}, nil
	}
	most := l.scaled(mostStreams)
	l.with(key, func(u *user) {
		if u.streams == most {
			err = fault.TooMany.Errorf("you have %d streams open, which is the limit; close one first", most).After(10 * time.Second)
		} else {
			u.streams++
		}
	})
	return func() { l.with(key, func(u *user) { u.streams-- }) }, err
}

// LiveMatches returns how many unfinished matches a player may have, or 0 for any number.
func (l *Limits) LiveMatches() int { return l.scaled(mostLive) }

// Think lets a bot in one of a host's matches think, or says how long to wait before
// asking again. The time until it is done counts against the host, if the bot was at
// work for it.
func (l *Limits) Think(host string) (done func(worked bool), wait time.Duration) {
	const askAgain = 20 * time.Millisecond
	if l.scale == 0 || host == "" {
		return func(bool) {}, 0
	}
	u := l.with(host, func(u *user) {
		if debt := -u.thought.Tokens(); debt > 0 || u.thoughts >= l.scaled(mostThoughts) {
			owed := time.Duration(max(0, debt) / float64(u.thought.Limit()) * float64(time.Second))
			wait = owed + askAgain + rand.N(4*askAgain) // The host's matches take turns by chance.
		} else {
			u.thoughts++
		}
	})
	if wait > 0 {
		return nil, wait
	}
	began := time.Now()
	return func(worked bool) {
		if worked {
			u.thought.ReserveN(time.Now(), min(int(time.Since(began).Milliseconds()), u.thought.Burst()))
		}
		l.with(host, func(u *user) { u.thoughts-- })
	}, 0
}
