package limits_test

import (
	"context"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	"github.com/understudy-games/understudy/services/match/internal/limits"
)

func TestAddress(t *testing.T) {
	trusted := []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")}
	for _, c := range []struct {
		peer      string
		forwarded []string
		want      string
	}{
		{"192.0.2.1:5", nil, "192.0.2.1"},
		{"192.0.2.1:5", []string{"198.51.100.7"}, "192.0.2.1"},
		{"10.0.0.1:5", []string{"198.51.100.7"}, "198.51.100.7"},
		{"10.0.0.1:5", []string{"203.0.113.9, 198.51.100.7 ,10.0.0.2"}, "198.51.100.7"},
		{"10.0.0.1:5", []string{"203.0.113.9", "198.51.100.7:4711"}, "198.51.100.7"},
		{"10.0.0.1:5", []string{"unknown"}, "10.0.0.1"},
		{"[::ffff:10.0.0.1]:5", []string{"[2001:db8::1:2]"}, "2001:db8::/64"},
	} {
		if got := (limits.Proxies{Trusted: trusted}).Address(c.peer, c.forwarded); got != c.want {
			t.Errorf("from %s for %q: got %s, want %s", c.peer, c.forwarded, got, c.want)
		}
	}
}

func TestAddressBehindABalancerThatAddsItself(t *testing.T) {
	const header = "203.0.113.9, 198.51.100.7,192.0.2.80"
	for _, trusted := range [][]string{{"10.0.0.0/8"}, {"10.0.0.0/8", "192.0.2.80/32"}} {
		proxies := limits.Proxies{Hops: 2}
		for _, text := range trusted {
			proxies.Trusted = append(proxies.Trusted, netip.MustParsePrefix(text))
		}
		for peer, want := range map[string]string{"10.0.0.1:5": "198.51.100.7", "192.0.2.1:5": "192.0.2.1"} {
			if got := proxies.Address(peer, []string{header}); got != want {
				t.Errorf("from %s, trusting %v: got %s, want %s", peer, trusted, got, want)
			}
		}
	}
}

func TestOneHostCannotUseUpTheBots(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := limits.New(t.Context(), nil, 1)
		think := func(host string) time.Duration {
			asked := time.Now()
			done, wait := l.Think(host)
			for ; wait > 0; done, wait = l.Think(host) {
				time.Sleep(wait)
			}
			waited := time.Since(asked)
			time.Sleep(200 * time.Millisecond)
			done(true)
			return waited
		}
		began := time.Now()
		for range 3000 { // Ten minutes of thought, less a burst of 30 s, at half a core.
			think("greedy")
		}
		if took := time.Since(began).Round(time.Minute); took != 19*time.Minute {
			t.Errorf("the greedy host's bots took %v", took)
		}
		if waited := think("modest"); waited != 0 {
			t.Errorf("another host's bot waited %v", waited)
		}
	})
}

// counts is a store whose allowances never grow back.
type counts map[string]int

func (c counts) Spend(_ context.Context, name string, gap time.Duration, burst int) (time.Duration, error) {
	if c[name]++; c[name] > burst {
		return gap, nil
	}
	return 0, nil
}

func TestRightGuessesCountOnlyAfterTooManyWrongOnes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		spent := counts{}
		l := limits.New(t.Context(), spent, 0.005) // One wrong guess.
		const right, wrong = false, true
		expect := func(what, from string, guess bool, want string) {
			t.Helper()
			got := "unchecked"
			if l.Guess(t.Context(), limits.WrongKeys, from, func() bool { got = "checked"; return guess }) != nil {
				got += ", refused"
			}
			if got != want {
				t.Errorf("%s is %s, want %s", what, got, want)
			}
		}
		expect("a right guess", "here", right, "checked")
		expect("a wrong one", "here", wrong, "checked")
		expect("a second", "here", wrong, "checked, refused")
		expect("a right one after it", "here", right, "unchecked, refused")
		expect("one from elsewhere", "there", right, "checked")

		time.Sleep(50 * time.Second)
		clear(spent)
		expect("a wrong one that is paid for", "here", wrong, "checked")
		time.Sleep(50 * time.Second)
		expect("a right one within a minute of it", "here", right, "unchecked, refused")
		time.Sleep(11 * time.Second)
		expect("a right one after that minute", "here", right, "checked")
	})
}
