package search

import (
	"math/rand/v2"

	"github.com/understudy-games/understudy/internal/general/portable"
)

// A stream is a generator that is cheap to restart, and notices being used.
type stream struct {
	*rand.Rand
	source rand.PCG
	used   bool
}

type watched struct{ *stream }

func (w watched) Uint64() uint64 {
	w.used = true
	return w.source.Uint64()
}

func (s *stream) restart(seed, purpose uint64) {
	if s.Rand == nil {
		s.Rand = rand.New(watched{s})
	}
	s.source.Seed(seed, portable.Mix(seed, purpose))
	s.used = false
}

// reseed begins the dice and the choices of a simulation.
func (s *Search) reseed(luck uint64) {
	s.dice.restart(luck, 1)
	s.choices.restart(luck, 2)
}
